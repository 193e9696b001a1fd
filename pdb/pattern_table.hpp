#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "tilebench/pdb/own_table.hpp"
#include "tilebench/pdb/table_index.hpp"
#include "tilebench/pdb/table_key.hpp"
#include "tilebench/support/page_buffer.hpp"

// A table holds, for each placement of a pattern's tiles, the least that it costs to bring them
// home: its *own* value, which counts their moves alone, or its total, or both. It has one of two
// encodings.
//
// One bit a value, for totals and for zero-aware tables of unit cost (Clausecker and Reinefeld,
// SoCS 2019). A move changes the value by exactly 1, so bit 1 of a child's value and its parent's
// value give the child's. Entries lie order by order, and by block within an order. Most moves keep
// the order, so a search stays on few pages of memory. An entry with both values has the total's
// bit first. A placement's entries lie side by side, so a move of the blank alone finds its entry
// in the cache.
//
// One byte an entry, for the rest: the *detour*, half of what the value exceeds the tiles'
// Manhattan distance by. The excess is even because each step that a tile takes away from home is
// taken back. Entries lie block by block (set by set in a classic table), and by order within.

namespace tilebench {

/// The byte of an entry that cannot reach the goal. Larger detours are stored as the byte below.
inline constexpr std::uint8_t unreachable_detour = 255;

/// 1 if an entry that is next to one of value `parent`, and whose stored bit is the lowest of
/// `bits`, is 1 less; 0 if it is 1 more.
constexpr int downhill(unsigned parent, unsigned bits) { return ((parent + 1) >> 1 ^ bits) & 1; }

/// How many entries have each value, from 0: each total, if there are totals. Unreachable entries
/// are not counted.
using Histogram = std::vector<std::uint64_t>;

/// What a table says of one position. A value that its kind lacks is 0.
struct PatternValues {
  Cost own = 0;
  Cost total = 0;
};

class PatternTable {
 public:
  /// A table of zeros, for a builder or a reader to fill. Given `own`, it has no bytes and reads
  /// its detours there.
  explicit PatternTable(TableKey key, std::shared_ptr<const OwnTable> own = nullptr);

  Histogram histogram;
  std::uint64_t checksum = 0;  ///< As in the table's file.

  const TableKey& key() const { return key_; }
  const TableIndex& index() const { return *index_; }
  bool is_one_bit() const { return is_one_bit_; }
  /// The entries set aside for each order of a one-bit table, and for each block or set of another.
  std::uint64_t stride() const { return stride_; }
  /// A whole word may be read from any of them.
  std::span<std::uint8_t> bytes() { return {data_.as<std::uint8_t>(), size_}; }
  std::span<const std::uint8_t> bytes() const { return {data_.as<std::uint8_t>(), size_}; }

  std::uint64_t entry(std::uint32_t set, TileOrder order, Cell blank) const {
    const std::uint64_t row = key_.kind == TableKind::Classic ? set : index_->block(set, blank);
    const std::uint64_t rank = index_->orders().rank(order);
    return is_one_bit_ ? rank * stride_ + row : row * stride_ + rank;
  }

  std::uint64_t entry(const Placement& placement, Cell blank) const {
    return entry(index_->set_rank(placement.set()), placement.order, blank);
  }

  /// Null if the entries are in `bytes`.
  const OwnTable* own() const { return own_.get(); }

  /// Where an entry is among the bytes.
  std::uint64_t place_of(std::uint64_t entry) const {
    if (key_.compression.is_none()) return entry * entry_bits_ / 8;
    const bool is_div = key_.compression.method == Compression::Method::Div;
    return is_div ? entry / key_.compression.factor : entry % size_;
  }

  void prefetch(std::uint64_t entry) const {
    own_ ? own_->prefetch(entry) : __builtin_prefetch(&bytes()[place_of(entry)]);
  }

  std::uint8_t detour(std::uint64_t entry) const {
    return own_ ? own_->detour(entry) : bytes()[place_of(entry)];
  }

  unsigned total_bit(std::uint64_t entry) const { return bit(entry * entry_bits_); }
  unsigned own_bit(std::uint64_t entry) const { return bit((entry + 1) * entry_bits_ - 1); }

  /// The tiles' Manhattan distance, each step at its tile's cost.
  Cost manhattan(const Placement& placement) const {
    Cost sum = 0;
    for (int place = 0; place < placement.tiles; ++place) {
      sum += distances_[placement.cells[place]][digit_at(placement.order, place)];
    }
    return sum;
  }

  /// The same for one tile.
  Cost manhattan(int digit, Cell cell) const { return distances_[cell][digit]; }

  /// Calls `visit(entry, value)` for each entry of a set that can reach the goal, in a table with a
  /// byte an entry. `orders` is from `list_orders`.
  template <class Visit>
  void for_each_value(std::uint32_t set, std::span<const TileOrder> orders, Visit visit) const {
    const bool by_set = key_.kind == TableKind::Classic;
    const std::uint64_t first = (by_set ? set : index_->first_block(set)) * stride_;
    const std::uint64_t end = (by_set ? set + 1 : index_->first_block(set + 1)) * stride_;
    Placement placement = index_->placement(set);
    for (std::size_t rank = 0; rank < orders.size(); ++rank) {
      placement.order = orders[rank];
      const Cost distance = manhattan(placement);
      for (std::uint64_t entry = first + rank; entry < end; entry += stride_) {
        const std::uint8_t half = detour(entry);
        if (half != unreachable_detour) visit(entry, distance + 2 * half);
      }
    }
  }

  /// The whole values of a placement that can reach the goal. In a one-bit table this walks there.
  PatternValues values(const Placement& placement, Cell blank) const;

 private:
  std::size_t count_bytes() const;
  unsigned bit(std::uint64_t number) const { return bytes()[number / 8] >> (number % 8) & 1; }
  Cost walk_own_value(Placement placement, Cell blank) const;
  PatternValues walk_total(Placement placement, Cell blank) const;

  TableKey key_;
  std::shared_ptr<const OwnTable> own_;
  std::shared_ptr<const TableIndex> index_;
  bool is_one_bit_;
  unsigned entry_bits_;
  std::uint64_t stride_;
  std::size_t size_;
  PageBuffer data_;
  std::vector<std::array<std::int16_t, max_pattern_tiles>> distances_;
  std::vector<std::vector<Cell>> neighbours_;
};

}  // namespace tilebench
