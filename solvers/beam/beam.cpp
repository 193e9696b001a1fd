#include <algorithm>
#include <array>
#include <vector>

#include "tilebench/solvers/beam/textbook_beam.hpp"
#include "tilebench/solvers/kit/estimator.hpp"
#include "tilebench/solvers/kit/open_list.hpp"
#include "tilebench/solvers/kit/state_table.hpp"

// Breadth-first search that keeps, at each depth, only the `width` new states of least g + h, where
// g is 0 unless `rank=f`. Every child is a candidate; only those that are kept enter the table, so
// one that is dropped may be kept at a later depth, and one that is kept never returns.
//
// Candidates are taken a group at a time, so that the reads of the table, and then those of the
// heuristic, overlap. That changes nothing but the speed.

namespace tilebench::beam {
namespace {

/// A candidate's record is a node, then its memo.
template <class Space>
class Beam {
 public:
  Beam(const Space& space, const BeamRule& rule, Run& run)
      : space_(space),
        rule_(rule),
        estimator_(rule.heuristic, run),
        run_(run),
        format_{space.node_bytes() + estimator_.memo_size(), rule.has_many_costs},
        table_(space, run),
        candidates_{{{format_, kit::Tie::HighG, run}, {format_, kit::Tie::HighG, run}}},
        child_records_(child_values_.size() * format_.record_bytes) {}

  std::optional<Moves> solve(const Board& start) {
    const Node root = space_.root(start);
    kit::count_roots(run_.counters, 1);
    if (root.state == space_.goal()) return Moves{};
    space_.write_node(child_record(0), root);
    child_values_[0] = estimator_.evaluate(start, child_record(0) + space_.node_bytes());
    offer_children(1, candidates_[0]);
    for (std::uint64_t depth = 0; !candidates_[depth % 2].empty(); ++depth) {
      run_.begin_iteration();
      if (search_layer(depth)) return table_.path(root.state, space_.goal());
    }
    return std::nullopt;
  }

 private:
  using Node = typename Space::Node;

  struct Candidate {
    Node node;
    kit::Hash hash;
    Cost g;
    Cost h;
    const kit::Byte* memo;
  };

  static constexpr std::uint64_t group_size = 32;

  kit::Byte* child_record(std::size_t i) { return &child_records_[i * format_.record_bytes]; }

  /// Keeps and expands the best candidates of one depth. Returns true on generating the goal.
  bool search_layer(std::uint64_t depth) {
    kit::OpenList& open = candidates_[depth % 2];
    for (std::uint64_t kept = 0; kept < rule_.width && !open.empty();) {
      std::size_t children = 0;
      for (const Candidate& candidate :
           take_group(open, std::min(group_size, rule_.width - kept))) {
        if (!keep(candidate.node, candidate.hash)) continue;
        kit::raise(run_.counters.max_frontier, ++kept);
        kit::raise(run_.counters.max_depth, depth);
        if (!expand(candidate, children)) continue;
        run_.counters.max_depth = depth + 1;
        return true;
      }
      offer_children(children, candidates_[(depth + 1) % 2]);
    }
    open.clear();
    return false;
  }

  /// The candidates' memos stay valid, since nothing is pushed to this list until the next depth.
  std::span<const Candidate> take_group(kit::OpenList& open, std::size_t most) {
    std::size_t count = 0;
    for (; count < most && !open.empty(); ++count) {
      const kit::Rank rank = open.best();
      const kit::Byte* record = open.pop();
      const Node node = space_.read_node(record);
      group_[count] = {node, space_.hash(node.state), rank.g, rank.h, record + space_.node_bytes()};
      table_.prefetch(group_[count].hash);
    }
    return {group_.data(), count};
  }

  /// Returns false if the state has been kept before.
  bool keep(const Node& node, kit::Hash hash) {
    // The root's move is never read, so any will do.
    const auto move = static_cast<Move>(node.last % kit::no_move);
    return table_.insert({.state = node.state, .hash = hash, .move = move}).is_new;
  }

  /// Adds to the children. Returns true on generating the goal.
  [[gnu::flatten]] bool expand(const Candidate& parent, std::size_t& children) {
    run_.count_expansion();
    bool found = false;
    space_.for_each_move(parent.node, [&](const auto& state, Slide slide, Move move) {
      if (found) return;
      ++run_.counters.generated;
      const Node child{state, static_cast<kit::LastMove>(move)};
      found = state == space_.goal() && keep(child, space_.hash(state));
      kit::Byte* record = child_record(children);
      space_.write_node(record, child);
      child_gs_[children] = rule_.g_after(parent.g, slide);
      estimator_.update(space_, state, slide, parent.h, parent.memo, child_values_[children++],
                        record + space_.node_bytes());
    });
    return found;
  }

  void offer_children(std::size_t count, kit::OpenList& next) {
    estimator_.finish();
    for (std::size_t i = 0; i < count; ++i) {
      const Cost h = child_values_[i];
      const double exact_h = estimator_.exact_value(h, child_record(i) + space_.node_bytes());
      next.push({.priority = child_gs_[i] + exact_h, .g = child_gs_[i], .h = h}, child_record(i));
    }
  }

  const Space& space_;
  BeamRule rule_;
  kit::Estimator estimator_;
  Run& run_;
  kit::ListFormat format_;
  kit::StateTable<Space> table_;
  std::array<kit::OpenList, 2> candidates_;  ///< Of an even depth and of an odd one.
  std::array<Candidate, group_size> group_;
  std::array<Cost, group_size * all_moves.size()> child_values_;
  std::array<Cost, group_size * all_moves.size()> child_gs_{};
  std::vector<kit::Byte> child_records_;
};

}  // namespace

Algorithm beam_algorithm() {
  return {.name = "beam",
          .summary = "breadth-first search that keeps only the most promising states; may give up",
          .options = textbook_options(),
          .plan = plan_textbook<Beam>};
}

}  // namespace tilebench::beam
