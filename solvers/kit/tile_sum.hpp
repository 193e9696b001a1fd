#pragma once

#include <functional>
#include <vector>

#include "tilebench/solvers/heuristic.hpp"

namespace tilebench {

/// A heuristic that adds up a value for each tile, which depends on that tile's cell alone.
/// Searches read its table directly, with vector code where the values are small enough.
class TileSum final : public Heuristic {
 public:
  /// Asks `value` for every tile on every cell. The blank counts nothing, and is not asked for.
  /// Throws std::invalid_argument if a value is negative, or the sum could overflow.
  TileSum(Shape shape, const std::function<Cost(Tile, Cell)>& value);

  /// Each tile counts its move cost for every step from home.
  static TileSum manhattan(const Board& goal, CostModel model);

  friend bool operator==(const TileSum& a, const TileSum& b) { return a.values_ == b.values_; }

  Cost value_of(Tile tile, Cell cell) const { return values_[tile * cells_ + cell]; }

  Cost change(Slide slide) const {
    return value_of(slide.tile, slide.to) - value_of(slide.tile, slide.from);
  }

  HeuristicAbilities abilities() const override { return {.tile_sum = this}; }

  Cost evaluate(Tiles tiles, Memo memo) const override;

  Cost update(Tiles /*tiles*/, Slide slide, Cost before, Memo /*memo*/) const override {
    return before + change(slide);
  }

 private:
  std::size_t cells_;
  std::vector<Cost> values_;
};

}  // namespace tilebench
