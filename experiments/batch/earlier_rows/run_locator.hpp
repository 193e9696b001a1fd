#pragma once

#include "tilebench/instances/ids.hpp"
#include "tilebench/records/experiment.hpp"
#include "tilebench/records/record.hpp"

namespace tilebench {

/// Finds which run of an experiment a row is. An instance is known by its id, board and goal. Where
/// ids are positions, added boards shift them, so failing that a board that is unique will do.
class RunLocator {
 public:
  /// `at_any_threads` is as for find_variant.
  explicit RunLocator(const Experiment& experiment, bool at_any_threads = false)
      : experiment_(experiment), at_any_threads_(at_any_threads) {}

  /// Throws InputError, saying what differs, if it is none of them.
  std::size_t operator()(const Record& row);

 private:
  std::size_t find_instance(const Record& row);
  std::optional<std::size_t> find_shifted_instance(const Record& row);

  const Experiment& experiment_;
  bool at_any_threads_;
  // Each is built when first needed.
  std::optional<IdIndex> by_id_;
  std::unordered_multimap<std::size_t, std::size_t> by_board_;  ///< By the hash of the tiles.
};

}  // namespace tilebench
