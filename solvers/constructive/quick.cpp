#include <algorithm>
#include <limits>
#include <optional>

#include <fmt/format.h>

#include "tilebench/pdb/table_store.hpp"
#include "tilebench/puzzle/replay.hpp"
#include "tilebench/solvers/algorithm.hpp"
#include "tilebench/solvers/beam/ranked_beam.hpp"
#include "tilebench/solvers/constructive/construct.hpp"
#include "tilebench/support/errors.hpp"

// An anytime search for large boards. It first solves the board by rows and columns, which never
// fails. Then it makes *passes* of a beam search, each wider than the last and each looking only
// for a shorter solution. A beam makes its opening almost without waste and pays for that at
// the end, so after each pass narrower beams run backwards from the goal, to shorten the ending.

namespace tilebench::constructive {
namespace {

constexpr std::size_t narrowest_pass = 64;
constexpr std::size_t widest_pass = 100'000'000;
constexpr std::size_t pass_growth = 4;

class Quick {
 public:
  Quick(const Board& start, const Board& goal, const beam::Weights& weights, Run& run)
      : start_(start), goal_(goal), weights_(weights), run_(run), team_(run) {}

  Moves solve(std::size_t last_width) {
    find_first_solution();
    run_.counters.lower_bound = ranking_.emplace(goal_, weights_, run_).distance(start_);
    std::size_t width = last_width;
    while (width / pass_growth >= narrowest_pass) width /= pass_growth;
    for (;;) {
      run_.begin_iteration();
      const Stopwatch clock;
      // Passes from one end repeat their mistakes, so wide ones come from each end in turn.
      if (repays_weights(width / 16, best().size())) {
        std::swap(start_, goal_);
        is_turned_ = !is_turned_;
        ranking_.emplace(goal_, weights_, run_);
      }
      if (!make_pass(width)) break;
      shorten(width);
      if (width == last_width) break;
      width = next_width(width, clock.seconds(), last_width);
    }
    return run_.best_solution()->moves;
  }

 private:
  /// Converts between moves from `start_` and moves from the run's start.
  Moves turned(const Moves& moves) const { return is_turned_ ? undoing(moves) : moves; }
  Moves best() const { return turned(run_.best_solution()->moves); }
  void report(const Moves& moves) { run_.report_solution(turned(moves)); }

  /// A trained ranking's tables take longer to fill than a small beam takes to run.
  bool repays_weights(std::size_t width, std::size_t length) const {
    const std::size_t cells = goal_.shape().cells();
    return !weights_.empty() && width * length > cells * cells * cells;
  }

  /// There must be a solution whatever stops the search. So if that comes first, the narrowest
  /// construction, which takes milliseconds, is made outside the limits and the counters.
  void find_first_solution() try {
    run_.report_solution(finish_by_lines({}, 0));
  } catch (const SearchStopped&) {
    const RunOptions no_limits;
    Run unlimited(no_limits);
    run_.report_solution(construct(start_, goal_, 1, unlimited));
    throw;
  }

  double seconds_left() const {
    return run_.options().limits.seconds.value_or(std::numeric_limits<double>::infinity()) -
           run_.seconds();
  }

  /// A beam for this share of the time left. Counts need repeat only in the first 1% of a limit.
  beam::BeamOptions beam_for(std::size_t width, std::size_t length, double share) const {
    return {width, length, run_.seconds() + share * seconds_left(),
            run_.seconds() > seconds_left() / 64};
  }

  /// One wide pass gains more than several narrow ones. So where the time left would not do for
  /// three more, the next takes it all. It gets half as much width again, and narrows to fit.
  std::size_t next_width(std::size_t width, double seconds, std::size_t last_width) const {
    const double affordable = std::max(0.0, seconds_left() / seconds);
    if (affordable < pass_growth * pass_growth * pass_growth)
      return std::min(last_width, static_cast<std::size_t>(1.5 * affordable * width) + 1);
    // Widths that began from a rounded quotient would otherwise stop just short of the last.
    return 2 * pass_growth * width > last_width ? last_width : pass_growth * width;
  }

  /// Returns whether a wider pass might do better.
  bool make_pass(std::size_t width) {
    constexpr double share_of_time = 0.95;  // The rest is for shortening.
    beam::BeamResult result = beam::search_beam(
        start_, *ranking_, beam_for(width, best().size(), share_of_time), team_, run_);
    if (result.end == beam::BeamResult::End::Goal) {
      report(result.moves);
    } else if (result.end == beam::BeamResult::End::Stalled) {
      report(finish_by_lines(std::move(result.moves), width / 16));
    }
    return !result.had_room && std::ssize(best()) > run_.counters.lower_bound;
  }

  /// Solves the board that these moves lead to by rows and columns, and returns all the moves.
  Moves finish_by_lines(Moves moves, std::size_t width) {
    const Moves rest = construct(replay(start_, moves).end, goal_,
                                 std::max<std::size_t>(width, 1000 / goal_.shape().cells()), run_);
    moves.insert(moves.end(), rest.begin(), rest.end());
    return moves;
  }

  /// Takes the last half, quarter and eighth, each for about a sixteenth of the pass's work.
  void shorten(std::size_t width) {
    if (width < 8 * narrowest_pass || best().size() < 8) return;
    for (const std::size_t part : {2, 4, 8})
      shorten_ending(best().size() / part, width * part / 16);
  }

  void shorten_ending(std::size_t length, std::size_t width) {
    Moves opening = best();
    opening.resize(opening.size() - length);
    const Board middle = replay(start_, opening).end;
    if (middle == goal_) return report(opening);
    const beam::Ranking ranking(middle, repays_weights(width, length) ? weights_ : beam::Weights{},
                                run_);
    const beam::BeamResult back =
        beam::search_beam(goal_, ranking, beam_for(width, length, 1), team_, run_);
    if (back.end == beam::BeamResult::End::Goal) report(kit::join_paths(opening, back.moves));
  }

  Board start_;
  Board goal_;
  bool is_turned_ = false;  ///< Whether those two have changed places.
  const beam::Weights& weights_;
  Run& run_;
  kit::Team team_;
  std::optional<beam::Ranking> ranking_;  ///< Aimed at `goal_`.
};

Plan plan_quick(Request& request) {
  // A pass takes time in proportion to its width, and to about the square of the cells.
  const std::size_t cells = request.goal.shape().cells();
  const std::size_t usual = std::min<std::size_t>(1'000'000, 2'500'000'000 / (cells * cells));
  const std::size_t width = request.spec.integer("width", 1, widest_pass, usual);
  const bool fits = cells <= beam::most_trained_cells;
  const std::string ranking =
      beam::ranking_name(request.spec.given("ranking").value_or(fits ? "built-in" : "plain"));
  if (!fits && ranking != "plain")
    throw InputError(fmt::format("beyond {} cells, give ranking=plain", beam::most_trained_cells));
  request.spec.resolve("ranking", ranking);
  const auto prepare = [width, ranking, goal = request.goal](TableStore& store) -> Search {
    return [width, goal, weights = beam::load_weights(ranking, store.options().folder)](
               const Board& start, Run& run) {
      run.counters.generated = 1;
      return start == goal ? Moves{} : Quick(start, goal, weights, run).solve(width);
    };
  };
  return {.prepare = prepare, .follows_clock = true};
}

}  // namespace

Algorithm quick_algorithm() {
  return {
      .name = "quick",
      .summary = "ever wider beams on all threads: short solutions of large boards, without proof",
      .options = {{"width", "K",
                   "the width of the last beam (default 1000000, and less beyond 50 cells)"},
                  {"ranking", "NAME",
                   "built-in (default), plain, or a name from tilebench-pdb train"}},
      .parallel = true,
      .plan = plan_quick};
}

}  // namespace tilebench::constructive
