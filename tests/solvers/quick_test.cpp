#include <gmock/gmock.h>

#include "tilebench/solvers/beam/ranked_beam.hpp"
#include "tilebench/solvers/beam/trail.hpp"
#include "tilebench/solvers/beam/training.hpp"
#include "tilebench/solvers/stored_spec.hpp"
#include "tilebench/support/errors.hpp"
#include "tilebench/tests/process.hpp"
#include "tilebench/tests/solvers/conformance.hpp"

namespace tilebench::conformance {
namespace {

Board uniform_board(const Board& goal, std::uint64_t seed) {
  Random random(seed);
  return random_solvable_board(goal, random);
}

beam::Weights built_in_weights() { return beam::load_weights(beam::ranking_name("built-in"), {}); }

/// Returns their name.
std::string store_weights(const beam::Weights& weights, const TemporaryFolder& folder) {
  const std::string file = beam::encode_weights(weights);
  std::string name = beam::name_of_file(file);
  folder.write(name + ".ranking", file);
  return name;
}

std::int64_t total_length(const Solver& solver, int boards) {
  std::int64_t total = 0;
  for (int seed = 0; seed < boards; ++seed)
    total += solver.solve(uniform_board(solver.goal(), seed), {.threads = 1}).cost;
  return total;
}

TEST(Quick, IsOptimalWhereEveryLayerFitsTheBeam) {
  for (const Board& goal : several_goals({2, 4})) {
    const Solver solver = make_solver("quick:width=4000", goal);
    for (const auto& [board, cost] : sample_of(all_cases(goal), 10)) {
      EXPECT_EQ(solver.solve(board, {.threads = 1}).cost, cost) << format_board(board);
    }
  }
}

TEST(Quick, BeatsSolvingByLinesOnAnyShapeAndGoal) {
  for (const Shape shape : {Shape(5, 5), Shape(9, 3), Shape(4, 7), Shape(8, 8)}) {
    for (const Board& goal : {last_goal(shape), odd_goal(shape)}) {
      const Board board = uniform_board(goal, 1);
      const Result result = make_solver("quick:width=256", goal).solve(board, {.threads = 1});
      ASSERT_EQ(result.status, Status::Solved) << result.error;
      EXPECT_LT(result.cost, make_solver("constructive", goal).solve(board).cost)
          << format_board(board);
    }
  }
}

TEST(Quick, SolvesEvenWhenTheBeamIsTooNarrowToFinish) {
  for (const Shape shape : {Shape(2, 2), Shape(16, 2), Shape(6, 6), Shape(16, 16)}) {
    const Board goal = odd_goal(shape);
    const Result result = make_solver("quick:width=1", goal).solve(uniform_board(goal, 2));
    EXPECT_EQ(result.status, Status::Solved) << result.error;
  }
}

TEST(Quick, ReportsEachShorterSolutionAndKeepsTheLastAtALimit) {
  const Board goal = last_goal({6, 6});
  const Board board = uniform_board(goal, 3);
  std::vector<std::int64_t> costs;
  RunOptions options{.limits = {.expanded = 300'000}, .threads = 2};
  options.on_event = [&](const TraceEvent& event) {
    if (event.kind == TraceEvent::Kind::Solution) costs.push_back(*event.cost);
  };
  const Result result = make_solver("quick", goal).solve(board, options);
  EXPECT_EQ(result.status, Status::NodeLimit);
  EXPECT_EQ(result.counters.expanded, 300'000);
  ASSERT_GE(costs.size(), 2);
  EXPECT_TRUE(std::ranges::adjacent_find(costs, std::less_equal()) == costs.end());
  EXPECT_EQ(result.cost, costs.back());
  EXPECT_EQ(plain::solution_cost(board, result.moves, goal), result.cost);
}

TEST(Quick, HasASolutionWhateverStopsIt) {
  const std::stop_source source;
  source.request_stop();
  const std::vector<std::pair<RunOptions, Status>> stops{
      {{.limits = {.expanded = 0}}, Status::NodeLimit},
      {{.limits = {.expanded = 10}}, Status::NodeLimit},
      {{.limits = {.seconds = 1e-9}}, Status::Timeout},
      {{.limits = {.memory_bytes = 1}}, Status::OutOfMemory},
      {{.stop = source.get_token()}, Status::Interrupted}};
  for (const Shape shape : {Shape(3, 3), Shape(5, 5), Shape(2, 16), Shape(16, 16)}) {
    const Board goal = odd_goal(shape);
    const Board board = uniform_board(goal, 5);
    for (const auto& [options, status] : stops) {
      const Result result = make_solver("quick", goal).solve(board, options);
      EXPECT_EQ(result.status, status) << format_board(board);
      EXPECT_EQ(plain::solution_cost(board, result.moves, goal), result.cost) << name_of(status);
    }
  }
}

TEST(Quick, HasABeamThatSolvesWithAShardForEachThread) {
  const RunOptions options{.threads = 3};
  tilebench::Run run(options);
  kit::Team team(run);
  const Board goal = last_goal({3, 3});
  const Board hardest = parse_board("8 6 7/2 5 4/3 0 1");
  const beam::BeamOptions wide{.width = 100'000, .length_to_beat = 99, .need_not_repeat = true};
  const Moves moves = beam::search_beam(hardest, {goal, {}, run}, wide, team, run).moves;
  EXPECT_EQ(plain::solution_cost(hardest, moves, goal), 31);
}

TEST(Quick, GainsFromTheBuiltInRankingOnShapesAndGoalsThatItWasNotTrainedOn) {
  for (const Board& goal : {last_goal({3, 9}), odd_goal({5, 7})}) {
    EXPECT_LT(total_length(make_solver("quick:width=64", goal), 6),
              total_length(make_solver("quick:width=64:ranking=plain", goal), 6));
  }
}

TEST(Quick, ReportsSolutionsOfTheBoardFromPassesThatStartAtTheGoal) {
  // On 4x4 the passes of 2,000 and 32,000 start at the goal, so a wrong direction would be caught.
  for (const Board& goal : {last_goal({4, 4}), odd_goal({4, 4})}) {
    const Solver optimal = make_solver("parallel-idastar:pdb=5-5-5", goal);
    for (const char* spec : {"quick:width=2000", "quick:width=32000"}) {
      for (int seed = 0; seed < 4; ++seed) {
        const Board board = uniform_board(goal, seed);
        const Result result = make_solver(spec, goal).solve(board, {.threads = 1});
        ASSERT_EQ(result.status, Status::Solved) << result.error;
        EXPECT_EQ(plain::solution_cost(board, result.moves, goal), result.cost);
        EXPECT_LE(result.cost, optimal.solve(board).cost + 2) << format_board(board);
      }
    }
  }
}

TEST(Quick, RecordsItsRanking) {
  const auto resolved = [](const std::string& spec, Shape shape) {
    return registry().plan(spec, last_goal(shape)).resolved_spec;
  };
  EXPECT_EQ(resolved("quick:width=9", {12, 12}), "quick:width=9:ranking=c71e61a0");
  EXPECT_EQ(resolved("quick:width=9", {13, 12}), "quick:width=9:ranking=plain");
  EXPECT_EQ(complete_stored_spec("quick:width=9", 25), "quick:width=9:ranking=plain");
  EXPECT_THROW(resolved("quick:ranking=built-in", {13, 12}), InputError);
  EXPECT_THROW(resolved("quick:ranking=../other", {5, 5}), InputError);
}

// Training adds up a board's terms, and a beam follows the changes in a Ranking's tables.
TEST(QuickRanking, ChangesAsTheSumOfTheTermsDoes) {
  const RunOptions options;
  tilebench::Run run(options);
  Random random(6);
  beam::Weights noise(beam::weight_count);
  for (std::int16_t& weight : noise) weight = static_cast<std::int16_t>(random.below(99) - 49);
  for (const Shape shape : {Shape(2, 2), Shape(5, 5), Shape(3, 8), Shape(16, 2)}) {
    for (const beam::Weights& weights : {noise, beam::Weights{}}) {
      const beam::Ranking ranking(odd_goal(shape), weights, run);
      const beam::Terms terms(odd_goal(shape));
      Board board = uniform_board(odd_goal(shape), 7);
      std::vector<int> used;
      const auto sum = [&] {
        return terms.add_up(board.tiles().data(), ~std::bitset<max_cells>(), weights, used);
      };
      for (int step = 0; step < 200; ++step) {
        const auto exits = ranking.exits(board.blank(), kit::no_move);
        const beam::Ranking::Exit& exit = exits[random.below(exits.size())];
        const int expected = sum() + ranking.change(board.tiles().data(), exit);
        board.move(exit.move);
        ASSERT_EQ(sum(), expected) << format_board(board);
      }
    }
  }
}

// A score is only ever updated, so it is well defined only if every way to a board gives the same.
TEST(QuickRanking, GivesABoardOneScoreByAnyPath) {
  const RunOptions options;
  tilebench::Run run(options);
  for (const Shape shape : {Shape(4, 4), Shape(3, 7), Shape(16, 2)}) {
    const Board goal = odd_goal(shape);
    const beam::Ranking ranking(goal, built_in_weights(), run);
    Board board = uniform_board(goal, 4);
    const auto fall_along = [&](const Moves& moves, Board at) {
      int fall = 0;
      for (const Move move : moves) {
        const auto exits = ranking.exits(at.blank(), kit::no_move);
        fall -= ranking.change(at.tiles().data(),
                               *std::ranges::find(exits, move, &beam::Ranking::Exit::move));
        at.move(move);
      }
      return fall;
    };
    const Moves one = make_solver("constructive:width=1", goal).solve(board).moves;
    const Moves other = make_solver("constructive:width=40", goal).solve(board).moves;
    ASSERT_NE(one, other);
    EXPECT_GT(fall_along(one, board), 0);
    EXPECT_EQ(fall_along(one, board), fall_along(other, board));
  }
}

TEST(QuickWeights, ComeBackFromTheirFileUnlessItHasChanged) {
  const TemporaryFolder folder;
  beam::Weights weights(beam::weight_count, -300);
  weights.back() = INT16_MAX;
  const std::string name = store_weights(weights, folder);
  EXPECT_EQ(beam::load_weights(name, folder.path()), weights);

  const std::string whole = beam::encode_weights(weights);
  for (const auto& [bytes, fault] : std::vector<std::pair<std::string, std::string>>{
           {std::string(whole).replace(5000, 1, "x"), "damaged"},
           {whole.substr(0, 5000), "damaged"},
           {whole + "\n", "damaged"},
           {std::string(whole).replace(18, 1, "2"), "version"},
           {"", "version"}}) {
    folder.write(name + ".ranking", bytes);
    EXPECT_THAT([&] { beam::load_weights(name, folder.path()); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(fault)));
  }
}

// If this name changes, the manual's command does not make built_in.ranking any more.
TEST(SlowQuickTraining, RepeatsAndShortensSolutions) {
  const TemporaryFolder folder;
  const beam::Weights weights = beam::train_weights({}, {{5, 5}}, 1, 1, [](double) {});
  const std::string name = store_weights(weights, folder);
  EXPECT_EQ(name, "ad065813");

  TableStore store({.folder = folder.path()});
  const Board goal = last_goal({5, 5});
  const Solver solver(registry().plan("quick:width=64:ranking=" + name, goal), store);
  EXPECT_LT(total_length(solver, 40),
            total_length(make_solver("quick:width=64:ranking=plain", goal), 40));
}

TEST(QuickTrail, GivesBackEveryMoveAtEveryDepth) {
  const RunOptions options;
  tilebench::Run run(options);
  beam::TrailFiles files(3, run);
  Random random(5);
  Moves moves;
  beam::Trail trail;
  for (std::size_t depth = 1; depth <= 70; ++depth) {
    moves.push_back(all_moves[random.below(all_moves.size())]);
    trail = trail.after(moves.back());
    ASSERT_EQ(files.moves_of(trail, depth), moves);
    if (!beam::TrailFiles::are_due(depth)) continue;
    for (std::size_t shard = 0; shard < 3; ++shard) files.begin_depth(shard);
    files.file(depth % 3, 0, {});
    trail = files.file(depth % 3, 1, trail);
  }
}

}  // namespace
}  // namespace tilebench::conformance
