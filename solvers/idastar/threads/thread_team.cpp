#include "tilebench/solvers/idastar/threads/thread_team.hpp"

#include <algorithm>
#include <bit>
#include <exception>
#include <iterator>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "tilebench/solvers/idastar/threads/shares.hpp"
#include "tilebench/support/checksum.hpp"

namespace tilebench::idastar {
namespace {

int moves_in(Trail trail) { return static_cast<int>(std::bit_width(trail)) / 2; }

/// The part of a trail that every explorer for this shape has room for.
Trail shared_part(Trail trail, Shape shape) {
  constexpr int most_moves = 15;
  return shape.cells() > 16 ? trail : trail >> 2 * std::max(moves_in(trail) - most_moves, 0);
}

/// Whether the exception in flight left every node where it can be found. A limit or an
/// interruption is noticed between batches, but memory runs out in the middle of one.
bool has_kept_nodes() {
  try {
    throw;
  } catch (const SearchStopped& stopped) {
    return stopped.status != Status::OutOfMemory;
  } catch (...) {
    return false;
  }
}

}  // namespace

ThreadTeam::ThreadTeam(PreparedDeepening& prepared, const Board& start, Run& run)
    : prepared_(prepared),
      start_(start),
      run_(run),
      threads_(run.options().threads),
      seconds_before_(run.seconds()),
      totals_(threads_) {
  totals_[0].generated = run.counters.generated == 1 ? 1 : 0;  // The start, unless it is resumed.
  use_tree(prepared.tree);
}

Explorer& ThreadTeam::explorer(int worker) {
  if (!explorers_[worker]) explorers_[worker] = tree_->explorers.make(run_);
  return *explorers_[worker];
}

void ThreadTeam::use_tree(std::shared_ptr<const Tree> tree) {
  if (tree == tree_) return;
  explorers_.clear();
  explorers_.resize(threads_);
  tree_ = std::move(tree);
  root_.resize(explorer(0).node_size());
  explorer(0).make_node(start_.tiles(), {.state = MoveAutomaton::start(start_.blank())},
                        root_.data());
  split_.emplace(root_.size(), run_);
  split_drawn_ = 0;
}

std::uint64_t ThreadTeam::automaton_checksum() {
  if (!prepared_.automaton) {
    prepared_.automaton = checksum_of(std::as_bytes(tree_->automaton->rows()));
  }
  return *prepared_.automaton;
}

void ThreadTeam::begin(const Pass& pass) {
  pass_ = pass;
  findings_ = {};
  has_short_trails_ = false;
  arrivals_.clear();
  split_drawn_ = split_->size();
  for (const auto& stack : explorers_) {
    if (stack) stack->clear();
  }
}

void ThreadTeam::add(Progress progress) {
  if (progress.automaton != automaton_checksum()) {
    throw std::runtime_error("the search was begun by a version that prunes other moves");
  }
  findings_.add(progress.findings);
  arrivals_.insert(arrivals_.begin(), std::make_move_iterator(progress.remaining.begin()),
                   std::make_move_iterator(progress.remaining.end()));
}

void ThreadTeam::choose_tree() {
  if (tree_bound_ == pass_.bound.cost) return;
  use_tree(tree_for_iteration(prepared_.tree, start_, pass_.bound.cost, pass_.previous_expansions,
                              run_));
  tree_bound_ = pass_.bound.cost;
}

void ThreadTeam::split_root(int ranks) {
  const std::uint64_t previous = pass_.previous_expansions;
  if (arrivals_.empty() || arrivals_.front().head.trail != empty_trail) return;
  arrivals_.clear();
  explorer(0).push(root_.data());
  if (!is_worth_threads(previous)) return;

  std::size_t wanted = std::min<std::uint64_t>(
      subtrees_per_split(previous, threads_, is_worth_ranks(previous) ? ranks : 1),
      run_.memory_left() / (4 * root_.size()));
  // An explorer that sorts finds a solution sooner than a split's order would. So the root alone
  // waits, and the first thread to come shares its stack. Ranks cannot share so quickly.
  if (tree_->explorers.sort_children && ranks == 1) wanted = 1;
  IterationBudget budget(run_, threads_, prepared_.last == LastIteration::Finish);
  split_drawn_ = 0;
  try {
    IterationBudget::Account account(budget, 0, explorer(0), pass_.bound, totals_[0]);
    split_->make(wanted, explorer(0), [&] { return account.expand_batch(); });
  } catch (...) {
    end_work(budget);
    throw;
  }
  end_work(budget);
}

void ThreadTeam::work(std::uint64_t most, const std::function<bool()>& should_pause) {
  IterationBudget budget(run_, threads_, prepared_.last == LastIteration::Finish, most,
                         should_pause);
  WorkSharing sharing(run_);
  std::mutex mutex;
  std::exception_ptr failure;
  // Of several exceptions, one that lost nodes must win, or the rest would be saved as if whole.
  const auto task = [&](int worker) {
    try {
      work_as(worker, budget, sharing);
    } catch (...) {
      budget.end();
      const std::scoped_lock lock(mutex);
      if (!failure || !has_kept_nodes()) failure = std::current_exception();
    }
  };
  if (is_worth_threads(pass_.previous_expansions)) {
    if (!prepared_.workers || prepared_.workers->count() != threads_) {
      prepared_.workers.reset();
      prepared_.workers = std::make_unique<Workers>(threads_);
    }
    prepared_.workers->run_each(task);
  } else {
    task(0);
  }
  end_work(budget);
  sharing.return_parcels(explorer(0));
  if (failure) std::rethrow_exception(failure);
}

void ThreadTeam::work_as(int worker, IterationBudget& budget, WorkSharing& sharing) {
  Explorer& own = explorer(worker);
  WorkSharing::Member member(sharing, own);
  // A search dives to its solution a whole batch wide. With tables, that is much of a short
  // iteration, and costs more than a narrower batch loses by overlapping fewer reads.
  const bool is_short = tree_->abilities.pattern_sum != nullptr && pass_.previous_expansions < 4096;
  const std::size_t usual = std::min<std::size_t>(own.batch_size(), is_short ? 32 : SIZE_MAX);
  std::size_t batches = 0;
  bool may_draw = true;
  do {
    // The account is closed before each wait, since others may need its part of the node limit.
    IterationBudget::Account account(budget, worker, own, pass_.bound, totals_[worker]);
    while (true) {
      // With sorted children the first dive often succeeds, so batches widen only as they fail.
      const std::size_t widening = std::min(16 + batches++ / 96 * 8, own.batch_size());
      const std::size_t batch = tree_->explorers.sort_children ? widening : usual;
      if (may_draw && own.size() < batch) may_draw = draw_subtrees(own);
      if (own.size() == 0) break;
      if (!account.expand_batch(batch)) return;
      member.share_if_wanted();
    }
  } while (member.wait_for_nodes());
}

/// Returns false if none was waiting. The subtrees are fixed during `work`, so relaxed will do.
bool ThreadTeam::draw_subtrees(Explorer& own) {
  const std::size_t first = drawn_.fetch_add(subtrees_per_draw, std::memory_order_relaxed);
  for (std::size_t i = std::min(first + subtrees_per_draw, waiting()); i-- > first;) {
    if (i >= arrivals_.size()) {
      own.push((*split_)[split_drawn_ + i - arrivals_.size()]);
    } else {
      push_arrival(arrivals_[i], own);
    }
  }
  return first < waiting();
}

void ThreadTeam::end_work(const IterationBudget& budget) {
  const std::size_t drawn = std::min(drawn_.exchange(0), waiting());
  const std::size_t arrivals = std::min(drawn, arrivals_.size());
  arrivals_.erase(arrivals_.begin(), arrivals_.begin() + static_cast<std::ptrdiff_t>(arrivals));
  split_drawn_ += drawn - arrivals;

  Findings found = budget.findings();
  if (found.solution && has_short_trails_) {
    found.solution = shared_part(*found.solution, start_.shape());
  }
  findings_.add(found);
}

bool ThreadTeam::has_work() const {
  const auto has_nodes = [](const auto& stack) { return stack && stack->size() > 0; };
  return !is_solved() && (waiting() > 0 || std::ranges::any_of(explorers_, has_nodes));
}

// Deep nodes are small, and stand on top of the stacks. They come first, so that whoever goes on
// is soon rid of them.
Progress ThreadTeam::copy_all() {
  Progress progress = give_waiting(0);
  for (const auto& stack : explorers_) {
    if (stack) describe(copy_nodes(*stack), progress);
  }
  std::ranges::reverse(progress.remaining);
  progress.remaining.insert(progress.remaining.end(), arrivals_.begin(), arrivals_.end());
  for (std::size_t i = split_drawn_; i < split_->size(); ++i) {
    progress.remaining.push_back(describe((*split_)[i]));
  }
  return progress;
}

Progress ThreadTeam::give_waiting(std::size_t count) {
  Progress progress{pass_, findings_, automaton_checksum()};
  for (; count > 0 && !arrivals_.empty(); --count, arrivals_.pop_front()) {
    progress.remaining.push_back(std::move(arrivals_.front()));
  }
  for (; count > 0; --count) progress.remaining.push_back(describe((*split_)[split_drawn_++]));
  return progress;
}

Progress ThreadTeam::give_from_stacks() {
  Progress progress = give_waiting(0);
  for (const auto& stack : explorers_) {
    if (stack && can_share(*stack))
      describe(take_alternate_nodes(*stack, nodes_per_gift), progress);
  }
  return progress;
}

// The node may come from an explorer with shorter trails, or go to one. Where its trail is cut, an
// explorer with longer trails will add moves that do not follow on, so solutions are cut alike.
void ThreadTeam::push_arrival(const Subtree& subtree, Explorer& own) {
  Board board = subtree.tiles.empty() ? start_ : Board(start_.shape(), subtree.tiles);
  NodeHead head = subtree.head;
  if (subtree.tiles.empty()) {
    head = head_of(root_.data());
    tree_->follow(moves_of(subtree.head.trail), board, head);
  }
  head.trail = shared_part(subtree.head.trail, start_.shape());
  if (moves_in(head.trail) < head.depth) has_short_trails_.store(true, std::memory_order_relaxed);
  Nodes node(own.node_size());
  own.make_node(board.tiles(), head, node.data());
  if (head.g + tree_->counted(head_of(node.data()).h) > pass_.bound.cost) {
    throw std::runtime_error("the search was begun by a version with another heuristic");
  }
  own.push(node.data());
}

Subtree ThreadTeam::describe(const std::byte* node) {
  Subtree subtree{head_of(node)};
  if (moves_in(subtree.head.trail) < subtree.head.depth) {
    subtree.tiles.resize(start_.tiles().size());
    explorer(0).read_tiles(node, subtree.tiles);
  }
  return subtree;
}

void ThreadTeam::describe(const Nodes& nodes, Progress& progress) {
  for (std::size_t at = 0; at < nodes.size(); at += root_.size()) {
    progress.remaining.push_back(describe(&nodes[at]));
  }
}

Moves ThreadTeam::solution() {
  // The explorer is taken out of the team. Otherwise a stop during its searches would save its
  // nodes in the checkpoint, as work that remains.
  const std::unique_ptr<Explorer> finder = std::move(explorers_[0]);
  return tree_->complete_solution(start_, head_of(root_.data()), moves_of(*findings_.solution),
                                  pass_.bound, *finder, run_);
}

void ThreadTeam::report_workers() const {
  const double seconds = run_.seconds() - seconds_before_;
  for (int worker = 0; const WorkerTotals& own : totals_) {
    run_.report_worker(worker++, own.expanded, own.generated, seconds - own.busy_seconds);
  }
}

}  // namespace tilebench::idastar
