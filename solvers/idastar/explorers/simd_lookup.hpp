#pragma once

#include <array>

#include "tilebench/solvers/idastar/explorers/simd_tables.hpp"
#include "tilebench/solvers/idastar/explorers/simd_vector.hpp"

// A move in one partition, on eight boards at once: what Lookup does for one.

namespace tilebench::idastar::simd {

/// One partition's view of eight boards. Which partition may differ from lane to lane.
template <int slots>
struct View {
  static constexpr std::int32_t f_mask = 0xfff;
  static constexpr int partition_shift = 12;
  static constexpr int values_shift = 16;
  static constexpr int known_bits_shift = 16;
  static constexpr int total_shift = 24;

  /// The f of the partition's sum, its index, and the two lowest bits of each slot's own value.
  Vector summary;
  /// As masks of the table's cells. With totals, the *known bits* stand above: the placement's
  /// stored bit for each free cell. So a move of the blank alone reads no table.
  Vector sets[slots];
  Vector orders[slots];  ///< With totals, each has its total above it.
};

/// Eight placements of patterns, each just after one of its tiles has moved.
struct Placements {
  Vector ids;
  Vector sets;  ///< With the blank's cell above 16 bits.
  Vector orders;
};

/// Eight entries of tables.
struct Entries {
  Vector ids;
  Vector offsets;  ///< Of the byte in which the entry begins; with totals, the placement's first.
  Vector shifts;   ///< The bit in that byte. With totals, the blank's region is in the byte above.
};

/// Replaces each byte, which must be below 16, by the table's.
[[TILEBENCH_VECTOR_CODE]] inline Vector translate(const std::array<Cell, 16>& table, Vector bytes) {
  return shuffle_blocks(broadcast(table), bytes);
}

[[TILEBENCH_VECTOR_CODE]] inline Vector bit_at(Vector place) { return (Vector{} + 1) << place; }
[[TILEBENCH_VECTOR_CODE]] inline Vector bits_below(Vector place) { return bit_at(place) - 1; }

/// `factor` times the number of a set's cells below `cell`, on a board of up to 16 or 32 cells.
template <int most_cells, int factor = 1>
[[TILEBENCH_VECTOR_CODE]] inline Vector count_below(Vector set, Vector cell) {
  static constexpr std::array<Cell, 16> bit_counts{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  constexpr std::int32_t nibbles = 0x0f0f0f0f;
  const Vector earlier = set & bits_below(cell);
  const Vector counts = most_cells <= 16
                            ? translate(bit_counts, (earlier | earlier << 12) & nibbles)
                            : translate(bit_counts, earlier & nibbles) +
                                  translate(bit_counts, earlier >> 4 & nibbles);
  return Vector(Unsigned(counts) * (0x01010101 * factor) >> 24);
}

/// Where a cell's digit begins in the order of a set.
template <int most_cells>
[[TILEBENCH_VECTOR_CODE]] inline Vector digit_shift(Vector set, Vector cell) {
  return count_below<most_cells, short_digit_bits>(set, cell);
}

[[TILEBENCH_VECTOR_CODE]] inline Vector move_digit(Vector order, Vector from_shift,
                                                   Vector to_shift) {
  const Vector digit = order >> from_shift & 7;
  const Vector before_gap = bits_below(from_shift);
  const Vector others = (order & before_gap) | (order >> short_digit_bits & ~before_gap);
  const Vector before_digit = bits_below(to_shift);
  return (others & before_digit) | digit << to_shift | (others & ~before_digit) << short_digit_bits;
}

/// OrderRanking::short_rank, from the part of `ranks` that `append_ranks` began at `firsts`.
[[TILEBENCH_VECTOR_CODE]] inline Vector rank_orders(const std::uint16_t* ranks, Vector firsts,
                                                    Vector orders) {
  constexpr int halves = OrderRanking::half_range;
  return gather(ranks, firsts + (orders & (halves - 1))) +
         gather(ranks + halves, firsts + (orders >> OrderRanking::half_bits));
}

/// OrderRanking::rank_by_digits. It is quicker than reading ranks where the entries are far apart,
/// since those drive small tables out of the TLB. Places beyond the tiles hold 0, and add nothing.
[[TILEBENCH_VECTOR_CODE]] inline Vector rank_by_digits(Vector orders, Vector tiles) {
  Unsigned unused_below = Unsigned{} + 0x76543210;
  Vector rank{};
#pragma GCC unroll 8
  for (int place = 0; place + 1 < most_short_digits; ++place) {
    const auto shift = Unsigned(orders << 2 >> (short_digit_bits * place) & 28);
    rank = rank * larger(tiles - place, Vector{} + 1) + Vector(unused_below >> shift & 15);
    unused_below -= (Unsigned{} + 0x11111110) << shift;
  }
  return rank;
}

/// The sets' records are 64 bits wide, so the even lanes and the odd ones are read apart.
[[TILEBENCH_VECTOR_CODE]] inline Vector find_blocks(const FlatTables& tables, Vector set,
                                                    Vector blank) {
  const auto region_shift = LanePairs(FlatTables::block_bits + FlatTables::region_bits * blank);
  LanePairs blocks{};
#pragma GCC unroll 2
  for (int half = 0; half < 64; half += 32) {
    const LanePairs record = gather(tables.sets.data(), LanePairs(set) >> half & 0xffff);
    const LanePairs region =
        record >> (region_shift >> half & 63) & ((1 << FlatTables::region_bits) - 1);
    blocks |= ((record & ((1 << FlatTables::block_bits) - 1)) + region) << half;
  }
  return Vector(blocks);
}

template <int slots>
[[TILEBENCH_VECTOR_CODE]] inline Vector is_second_partition(const View<slots>& view) {
  return (view.summary >> View<slots>::partition_shift & 1) == 1;
}

/// Cells, one to a byte, in the terms of a slot's table.
[[TILEBENCH_VECTOR_CODE]] inline Vector to_table_cells(const FlatTables& tables, Vector is_second,
                                                       int slot, Vector cells) {
  return is_second ? translate(tables.table_cells[FlatTables::ids_per_partition + slot], cells)
                   : translate(tables.table_cells[slot], cells);
}

/// Slides a tile, in whichever pattern has it, and returns its placement. `cells` is the tile's
/// cell, with the blank's in the byte above. Lanes outside `is_used` get the very first entry's.
template <bool totals, int slots>
[[TILEBENCH_VECTOR_CODE]] inline Placements slide_tile(const FlatTables& tables, View<slots>& view,
                                                       Vector cells, Vector is_used) {
  const Vector is_second = is_second_partition(view) & is_used;
  Vector has_tile[slots];
  Vector ids = is_second & FlatTables::ids_per_partition;
  Vector table_cells{};
  Vector set{};
  Vector order{};
#pragma GCC unroll 4
  for (int slot = 0; slot < slots; ++slot) {
    const Vector mapped = to_table_cells(tables, is_second, slot, cells);
    has_tile[slot] = ((view.sets[slot] >> (mapped & 15) & 1) == 1) & is_used;
    ids |= has_tile[slot] & slot;
    table_cells |= has_tile[slot] & mapped;
    set |= has_tile[slot] & view.sets[slot];
    order |= has_tile[slot] & view.orders[slot];
  }
  if constexpr (totals) order &= (1 << View<slots>::total_shift) - 1;

  const Vector from = table_cells & 15;
  const Vector to = table_cells >> 8 & 15;
  const Vector new_set = set ^ bit_at(from) ^ bit_at(to);
  const Vector new_order =
      move_digit(order, digit_shift<16>(set, from), digit_shift<16>(new_set, to));
#pragma GCC unroll 4
  for (int slot = 0; slot < slots; ++slot) {
    view.sets[slot] ^= has_tile[slot] & (set ^ new_set);
    view.orders[slot] ^= has_tile[slot] & (order ^ new_order);
  }
  return {ids, (new_set & 0xffff) | from << 16, new_order};
}

template <bool totals>
[[TILEBENCH_VECTOR_CODE]] inline Entries find_entries(const FlatTables& tables, Placements moved) {
  const auto [ids, set, order] = moved;
  const Vector blank = set >> 16;
  const Vector tiles = pick(tables.tiles.data(), ids);
  const Vector rank =
      totals ? rank_by_digits(order, tiles)
             : rank_orders(tables.ranks.data(), pick(tables.first_ranks.data(), ids), order);
  const Vector block = totals ? gather(tables.low_blocks.data(), (set & 255) | tiles << 8) +
                                    gather(tables.high_blocks.data(), (set >> 8 & 255) | tiles << 8)
                              : find_blocks(tables, set, blank);
  const Unsigned number =
      Unsigned(rank) * Unsigned(pick(tables.strides.data(), ids)) + Unsigned(block);
  const int doubling = totals && tables.kind == TableKind::Both ? 1 : 0;
  const Vector region = totals ? blank - count_below<16>(set, blank) : Vector{};
  return {ids, Vector(number >> (3 - doubling)), Vector(number << doubling & 7) | region << 8};
}

/// Completes the move in the sum, given words whose lowest bits are the entries' own. The value's
/// parity flips, and the entry is its next bit; f rises by 2 unless the value fell.
template <int slots>
[[TILEBENCH_VECTOR_CODE]] inline void apply_own_bits(View<slots>& view, Vector ids, Vector bits) {
  const Vector slot = ids & (FlatTables::ids_per_partition - 1);
  const Vector shift = View<slots>::values_shift + 2 * slot;
  const Vector before = view.summary >> shift & 3;
  const Vector after = (bits & 1) << 1 | (~before & 1);
  const Vector rise = (before ^ after ^ before << 1 ^ 2) & 2;
  view.summary = (view.summary ^ (before ^ after) << shift) + rise;
}

}  // namespace tilebench::idastar::simd
