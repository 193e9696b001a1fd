#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "tilebench/solvers/kit/memory.hpp"
#include "tilebench/solvers/kit/tile_sum.hpp"

// Applies any heuristic to packed states, in the fastest way that the heuristic offers. A TileSum
// is read directly. A heuristic that evaluates batches gets all the updates since the last
// `finish` as one. Any other is called for each state. The test for these always goes the same way,
// so a search is not compiled once for each heuristic.
//
// Each thread needs an estimator of its own.

namespace tilebench::kit {

class Estimator {
 public:
  /// `heuristic` must outlive the estimator.
  Estimator(const Heuristic& heuristic, Run& run);

  std::size_t memo_size() const { return memo_size_; }

  /// Null for any other heuristic.
  const TileSum* tile_sum() const { return abilities_.tile_sum; }

  /// Whether `update` leaves its work to `finish`.
  bool waits() const { return abilities_.batches && tile_sum() == nullptr; }

  bool has_fractions() const { return abilities_.fractions; }

  /// What a value, which came with this memo, was before rounding.
  double exact_value(Cost value, const Byte* memo) const {
    return has_fractions() ? heuristic_.exact_value(value, memo) : value;
  }

  /// The value from scratch. Fills the memo.
  Cost evaluate(const Board& board, Memo memo) const {
    return heuristic_.evaluate(board.tiles(), memo);
  }

  /// `slide` has just made `state` from a parent, whose value and memo are given. Sets `value` and
  /// `memo` to the state's own, now or by the next `finish`. Until then, leave those two alone.
  template <class Space>
  void update(const Space& space, const typename Space::State& state, Slide slide,
              Cost parent_value, const Byte* parent_memo, Cost& value, Memo memo) {
    if (tile_sum() != nullptr) {
      value = parent_value + tile_sum()->change(slide);
    } else if (abilities_.batches) {
      if (waiting_ == values_.size()) grow(space.cells());
      space.unpack(state, &tiles_[waiting_ * space.cells()]);
      copy_record(memos_.data() + waiting_ * memo_size_, parent_memo, memo_size_);
      slides_[waiting_] = slide;
      values_[waiting_] = parent_value;
      targets_[waiting_++] = {&value, memo};
    } else {
      std::array<Tile, Space::most_cells> buffer;
      copy_record(memo, parent_memo, memo_size_);
      value = heuristic_.update(space.unpack(state, buffer.data()), slide, parent_value, memo);
    }
  }

  void finish() {
    if (waiting_ > 0) update_waiting();
  }

 private:
  struct Target {
    Cost* value;
    Memo memo;
  };

  void grow(std::size_t cells);
  void update_waiting();

  const Heuristic& heuristic_;
  HeuristicAbilities abilities_;
  std::size_t memo_size_;
  std::size_t waiting_ = 0;  ///< The states in the batch.
  std::size_t cells_ = 0;
  MemoryCharge charge_;
  std::vector<Tile> tiles_;
  std::vector<Slide> slides_;
  std::vector<Cost> values_;
  std::vector<Byte> memos_;
  std::vector<Target> targets_;
};

}  // namespace tilebench::kit
