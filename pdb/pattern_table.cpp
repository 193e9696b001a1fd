#include "tilebench/pdb/pattern_table.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "tilebench/pdb/multi_tile/distance_table.hpp"

namespace tilebench {
namespace {

[[noreturn]] void refuse_unsolvable_placement() {
  throw std::invalid_argument("a pattern table was asked about an unsolvable board");
}

int tiles_below(const Placement& placement, Cell cell) {
  return static_cast<int>(std::ranges::count_if(placement.set(), [=](Cell c) { return c < cell; }));
}

}  // namespace

PatternTable::PatternTable(TableKey key, std::shared_ptr<const OwnTable> own)
    : key_(std::move(key)),
      own_(std::move(own)),
      index_(TableIndex::shared(IndexKey::of(key_))),
      is_one_bit_(key_.is_one_bit()),
      entry_bits_(key_.bits_per_entry()),
      stride_(is_one_bit_ ? (index_->blocks() + 63ULL) / 64 * 64 : index_->orders().count()),
      size_(own_ ? 0 : count_bytes()),
      data_(size_ + sizeof(std::uint64_t)),
      distances_(key_.shape.cells()),
      neighbours_(key_.shape.cells()) {
  for (int cell = 0; cell < key_.shape.cells(); ++cell) {
    for (int digit = 0; digit < key_.tiles(); ++digit) {
      distances_[cell][digit] = key_.costs[digit] * key_.shape.distance(cell, key_.homes[digit]);
    }
    for (const Move move : all_moves) {
      if (const auto next = key_.shape.neighbour(cell, move)) neighbours_[cell].push_back(*next);
    }
  }
}

std::size_t PatternTable::count_bytes() const {
  if (!key_.picture.empty()) return multi_tile::table_bytes({key_.shape, key_.picture});
  if (is_one_bit_) return index_->orders().count() * stride_ / 8 * entry_bits_;
  const std::uint64_t rows = key_.kind == TableKind::Classic ? index_->sets() : index_->blocks();
  return (rows * stride_ + key_.compression.factor - 1) / key_.compression.factor;
}

PatternValues PatternTable::values(const Placement& placement, Cell blank) const {
  if (has_totals(key_.kind)) return walk_total(placement, blank);
  if (is_one_bit_) return {.own = walk_own_value(placement, blank)};
  return {.own = manhattan(placement) + 2 * detour(entry(placement, blank))};
}

// A value has the parity of the Manhattan distance, so with its stored bit it is known modulo 4.
Cost PatternTable::walk_own_value(Placement placement, Cell blank) const {
  // Most downhill moves bring a tile nearer home; trying those first saves cache misses.
  const auto step = [&](bool homewards) {
    const std::uint32_t set = index_->set_rank(placement.set());
    const unsigned here =
        2 * own_bit(entry(set, placement.order, blank)) + manhattan(placement) % 2;
    const int region = index_->region(set, blank);
    for (int place = 0; place < placement.tiles; ++place) {
      const Cell from = placement.cells[place];
      const int digit = digit_at(placement.order, place);
      if (homewards && manhattan(digit, from) == 0) continue;
      for (const Cell to : neighbours_[from]) {
        if (index_->region(set, to) != region) continue;
        if ((manhattan(digit, to) < manhattan(digit, from)) != homewards) continue;
        Placement next = placement;
        next.move(place, to);
        if (downhill(here, own_bit(entry(next, from))) == 0) continue;
        placement = next;
        blank = from;
        return true;
      }
    }
    return false;
  };
  const std::uint64_t goal = index_->block(index_->set_rank(key_.homes), key_.blank_home);
  Cost steps = 0;
  for (; entry(placement, blank) != goal; ++steps) {
    if (steps >= std::ssize(histogram) || !(step(true) || step(false)))
      refuse_unsolvable_placement();
  }
  return steps;
}

// A total has the parity of the blank's distance from home. The walk that lowers it also takes the
// own value to 0, so adding up the changes gives that value too, for no more reads. Only the low
// two bits of `own` and `total` are known at first, and they are all that the walk needs.
PatternValues PatternTable::walk_total(Placement placement, Cell blank) const {
  // Entries are found without the index's records, whose reads would miss the cache as well.
  const auto first_entry = [&](const Placement& now) {
    const std::uint64_t set = index_->set_rank(now.set());
    return index_->orders().rank(now.order) * stride_ + set * (key_.shape.cells() - now.tiles);
  };
  const std::uint64_t goal = index_->block(index_->set_rank(key_.homes), key_.blank_home);
  std::uint64_t first = first_entry(placement);
  std::uint64_t here = first + blank - tiles_below(placement, blank);
  const Cost first_total = 2 * total_bit(here) + key_.shape.distance(blank, key_.blank_home) % 2;
  const Cost first_own = 2 * own_bit(here) + manhattan(placement) % 2;
  Cost total = first_total;
  Cost own = first_own;
  Cell came_from = blank;
  // A move of the blank alone finds its entry in the cache, so those are tried first.
  const auto step = [&](bool slides_tile) {
    for (const Cell cell : neighbours_[blank]) {
      const int place = tiles_below(placement, cell);
      const bool has_tile = place < placement.tiles && placement.cells[place] == cell;
      if (cell == came_from || has_tile != slides_tile) continue;
      Placement next = placement;
      if (slides_tile) next.move(place, blank);
      if (slides_tile) first = first_entry(next);
      here = first + cell - place - (slides_tile && blank < cell ? 1 : 0);
      if (downhill(total, total_bit(here)) == 0) continue;
      if (slides_tile) own += 1 - 2 * downhill(own, own_bit(here));
      placement = next;
      came_from = std::exchange(blank, cell);
      return true;
    }
    return false;
  };
  while (here != goal) {
    if (first_total - total >= std::ssize(histogram) || !(step(false) || step(true)))
      refuse_unsolvable_placement();
    --total;
  }
  return {.own = has_sums(key_.kind) ? first_own - own : 0, .total = first_total - total};
}

}  // namespace tilebench
