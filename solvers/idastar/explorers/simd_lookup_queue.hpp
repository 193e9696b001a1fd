#pragma once

#include <array>
#include <cstdint>

#include "tilebench/solvers/idastar/explorers/lookup_queue.hpp"
#include "tilebench/solvers/idastar/explorers/simd_lookup.hpp"
#include "tilebench/solvers/idastar/explorers/simd_set_indexes.hpp"

namespace tilebench::idastar::simd {

/// Moves in one-bit tables, made in vectors: what LookupQueue does one at a time. The lookups
/// have nothing in common but their indexes.
template <std::size_t capacity>
class VectorLookupQueue {
 public:
  /// A *request* has a byte for each of these, from the lowest: the cell that the tile leaves and
  /// the cell that it enters, both in the table's terms, the number of the index, and that of the
  /// table.
  static constexpr int to_shift = 8;
  static constexpr int index_shift = 16;
  static constexpr int table_shift = 24;

  VectorLookupQueue(const SetIndexes& indexes, const PatternDatabase& database)
      : indexes_(indexes) {
    for (std::size_t number = 0; const auto& table : database.tables()) {
      entries_[number++] = table->bytes().data();
    }
  }

  template <class T>
  using ByLookup = std::array<T, capacity + 16>;

  /// The caller fills these two.
  alignas(64) ByLookup<std::uint32_t> requests;
  alignas(64) ByLookup<PatternState> states;

  /// 2 if the pattern's value rose, so that f did, and 0 if it fell.
  alignas(64) ByLookup<std::uint8_t> rises;

  /// Makes the first `count` moves, in `states`, and fills in `rises`.
  [[TILEBENCH_VECTOR_CODE]] void look_up(std::size_t count) {
    if (count == 0) return;
    for (std::size_t i = count; i < count + width; ++i) {  // Spare lanes repeat a valid lookup.
      requests[i] = requests[0];
      states[i] = states[0];
    }
    for (std::size_t i = 0; i < count; i += width) start(i);
    for (std::size_t i = 0; i < count; i += width) locate(i);
    for (std::size_t i = 0; i < count; i += width) read(i);
  }

 private:
  static constexpr int value_shift = 24;

  /// One half of the PatternStates: the sets (0), or the orders with their values (1).
  template <int half>
  [[TILEBENCH_VECTOR_CODE]] Vector load_states(std::size_t first) const {
    const Vector a = load_blocks([&](int lane) { return &states[first + lane]; });
    const Vector b = load_blocks([&](int lane) { return &states[first + lane + 2]; });
    return interleave(interleave(a, b, 0), interleave(a, b, 1), half);
  }

  [[TILEBENCH_VECTOR_CODE]] void store_states(std::size_t first, Vector sets, Vector rest) {
    store_blocks(interleave(sets, rest, 0), [&](int lane) { return &states[first + lane]; });
    store_blocks(interleave(sets, rest, 1), [&](int lane) { return &states[first + lane + 2]; });
  }

  /// Moves the tiles, and prefetches the records of the new sets.
  [[TILEBENCH_VECTOR_CODE]] void start(std::size_t first) {
    const Vector request = load(&requests[first]);
    const Vector from = request & 0xff;
    const Vector to = request >> to_shift & 0xff;
    const Vector index = request >> index_shift;
    const Vector before = load_states<0>(first);
    const Vector order_and_value = load_states<1>(first);
    const Vector set = before ^ bit_at(from) ^ bit_at(to);
    const Vector order = move_digit(order_and_value & ((1 << value_shift) - 1),
                                    digit_shift<32>(before, from), digit_shift<32>(set, to));
    store(&sets_[first], set);
    store(&orders_and_values_[first], order | order_and_value >> value_shift << value_shift);

    const Vector run =
        2 * (pick(indexes_.first_runs.data(), index) + (set >> SetIndexes::low_bits));
    const Vector place =
        gather(indexes_.places_in_run.data(), set & ((1 << SetIndexes::low_bits) - 1));
    store(&records_[first], gather(&indexes_.runs[0].first_record, run) + place);
    const Vector rank =
        rank_orders(indexes_.ranks.data(), pick(indexes_.first_ranks.data(), index), order);
    const Vector stride = pick(indexes_.strides.data(), index);
    const Vector run_block = gather(&indexes_.runs[0].first_block, run);
    store(&numbers_[first], Vector(Unsigned(rank) * Unsigned(stride) + Unsigned(run_block)));
    const auto* records = indexes_.records.as<std::int32_t>();
#pragma GCC unroll 8
    for (std::size_t i = first; i < first + width; ++i) __builtin_prefetch(records + records_[i]);
  }

  /// Finds the entries, and prefetches them.
  [[TILEBENCH_VECTOR_CODE]] void locate(std::size_t first) {
    const auto record =
        Unsigned(gather(indexes_.records.as<std::int32_t>(), load(&records_[first])));
    const auto map = Vector(record >> SetIndexes::block_bits) * int{sizeof(SetIndexes::RegionMap)};
    const Vector region =
        gather(indexes_.maps.data()->data(), map + (load(&requests[first]) & 0xff));
    const Unsigned block = (record & ((1U << SetIndexes::block_bits) - 1)) + Unsigned(region);
    const Unsigned number = Unsigned(load(&numbers_[first])) + block;
    store(&numbers_[first], Vector(number));
    store(&bytes_[first], Vector(number >> 3));
#pragma GCC unroll 8
    for (std::size_t i = first; i < first + width; ++i) {
      addresses_[i] = entries_[requests[i] >> table_shift] + bytes_[i];
      __builtin_prefetch(addresses_[i]);
    }
  }

  /// What `downhill` does for one entry.
  [[TILEBENCH_VECTOR_CODE]] void read(std::size_t first) {
    const Vector bytes = from_items([&](int lane) { return int{*addresses_[first + lane]}; });
    const Vector bits = bytes >> (load(&numbers_[first]) & 7);
    const Vector before = load(&orders_and_values_[first]);
    const Vector rise = ~(((before >> value_shift) + 1) ^ bits << 1) & 2;
    store_states(first, load(&sets_[first]),
                 Vector(Unsigned(before) + (Unsigned(rise - 1) << value_shift)));
    const Vector lowest_bytes = shuffle_blocks(rise, Vector{} + 0x0c080400);
    store_blocks(lowest_bytes, [&](std::size_t lane) { return &rises[first + lane]; });
  }

  const SetIndexes& indexes_;
  std::array<const std::uint8_t*, 256> entries_{};  ///< By table.
  alignas(64) ByLookup<std::int32_t> sets_;
  alignas(64) ByLookup<std::int32_t> orders_and_values_;
  alignas(64) ByLookup<std::int32_t> records_;  ///< The place of each set's.
  alignas(64) ByLookup<std::int32_t> numbers_;  ///< Of the entries, unsigned.
  alignas(64) ByLookup<std::int32_t> bytes_;    ///< Where the entries are in their tables.
  alignas(64) ByLookup<const std::uint8_t*> addresses_;
};

}  // namespace tilebench::idastar::simd
