#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tilebench/solvers/algorithm.hpp"
#include "tilebench/solvers/heuristic.hpp"

// The options that algorithms share: for each, its declaration and its reader. The order of reading
// is the order in the resolved spec, by convention cost, heuristic, weight, order, then the rest.

namespace tilebench {

/// `cost`, with every model.
Option any_cost_option();
MoveCosts read_move_costs(Request& request);

Option order_option();
MoveOrder read_move_order(Spec& spec);

/// The W of f = g + W h, as an exact fraction in lowest terms.
struct Weight {
  int numerator = 1;
  int denominator = 1;

  bool is_one() const { return numerator == denominator; }
  double value() const { return static_cast<double>(numerator) / denominator; }

  /// f, scaled by the denominator to keep it whole.
  std::int64_t scaled_f(Cost g, Cost h) const {
    return std::int64_t{g} * denominator + std::int64_t{h} * numerator;
  }

  /// The same for an h that may have a fraction.
  double priority(double g, double h) const { return g * denominator + h * numerator; }
};

Option weight_option();
Weight read_weight(Spec& spec);

/// `h`, `pdb` and the keys of tables, followed by `others`.
std::vector<Option> heuristic_options(const std::vector<Option>& others = {});

/// The maximum of the heuristics that `h` names and the tables that `pdb` names.
/// With neither in the spec, uses `default_partition`, or Manhattan if that is empty.
HeuristicPlan read_heuristic(Request& request, CostModel model,
                             const std::string& default_partition = {});

/// The same, with tables by default on the sizes that have quick ones.
HeuristicPlan read_heuristic_or_tables(Request& request, CostModel model);

/// The heuristics that `h=A+B` names. Throws InputError for an unknown name.
std::vector<const NamedHeuristic*> named_heuristics(const Request& request);

/// Zero-aware pattern databases for a partition as `pdb=` takes it, reflected where the goal and
/// the costs allow, for a heuristic of your own to build on. If it calls `evaluate` for every
/// board, ask for bytes.
HeuristicPlan plan_pattern_databases(const std::string& partition, const Board& goal,
                                     CostModel model, EntrySize entry = EntrySize::Bit);

}  // namespace tilebench
