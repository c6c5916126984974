#include "core/engine/batch.h"
#include "core/teaching/puzzle/careless_player.h"
#include "core/teaching/puzzle/puzzle.h"
#include "tests/support/puzzle_play.h"
#include "tests/support/scenario_text.h"

#include <gmock/gmock.h>

#include <set>

namespace toroscope::test {
namespace {

std::string queueOf(const Puzzle& puzzle) {
    std::string text;
    const SnapshotPtr start = puzzle.after({}).snapshot;
    for (const Job& job : start->workload().jobs) {
        const Request& request = start->workload().requests[job.request];
        text += std::to_string(request.shape[0]) + std::to_string(request.shape[1]) +
                std::to_string(request.shape[2]) +
                (request.topology == Topology::Torus ? 't' : 'm') +
                std::to_string(job.run / std::chrono::hours(1)) + ' ';
    }
    return text + std::to_string(puzzle.rivals().front().makespan / std::chrono::hours(1));
}

// Saved homework is replayed on these, so they may never change.
TEST(Puzzles, StayAsTheyWereReleased) {
    std::vector<std::string> queues;
    for (const PuzzleLevel& level : puzzleLevels())
        queues.push_back(queueOf(Puzzle(level, 1)));
    EXPECT_THAT(queues, testing::ElementsAre(
                            "211m5 211m2 311m6 511m3 211m2 411m5 311m5 14",
                            "211m5 211m3 211m3 321m1 311m1 421m4 321m5 411m2 9",
                            "211t5 411t4 411t4 411t3 411t3 211t5 411t2 211t1 16",
                            "421m2 211t6 321t3 211m2 211m6 211m1 211m6 421t1 221t3 10",
                            "321m3 321m3 211m5 421m1 311m3 211m6 322m3 421m1 322m5 322m1 14"));
    EXPECT_EQ(seedOfStudent("student 17"), 267260623);
}

TEST(Puzzles, CopyingAnAllocatorScoresWhatItDoes) {
    for (const PuzzleLevel& level : puzzleLevels()) {
        SCOPED_TRACE(level.id);
        const Puzzle puzzle(level, 2);
        const PuzzleMoves moves = movesOfAllocator(puzzle, "fewest-links");
        const auto rival =
            std::ranges::find(puzzle.rivals(), "fewest-links", &Puzzle::Rival::allocator);
        const Puzzle::Standing end = puzzle.after(moves);
        EXPECT_EQ(end.snapshot->time, rival->makespan);
        EXPECT_EQ(end.score,
                  std::lround(100.0 * puzzle.rivals().front().makespan / rival->makespan));
        EXPECT_EQ(runToEnd(setupOf(puzzle.studyOf(moves).scenario())).summary.makespan,
                  toSeconds(rival->makespan));
    }
}

TEST(Puzzles, EachLevelsFirstCanBeWon) {
    for (const PuzzleLevel& level : puzzleLevels()) {
        const Puzzle puzzle(level, 1);
        EXPECT_LT(puzzle.par(), puzzle.rivals().front().makespan) << level.id;
    }
}

// The careless player keeps a clock of its own, so the simulation must bear it out.
TEST(Puzzles, TheBestMovesTakeParWhoeverHasPlayedBefore) {
    for (const PuzzleLevel& level : puzzleLevels()) {
        CarelessPlayer player;
        for (const int seed : {3, 4, 5}) {
            const Puzzle puzzle(level, seed, player);
            EXPECT_EQ(puzzle.after(puzzle.bestMoves()).snapshot->time, puzzle.par()) << level.id;
        }
        EXPECT_EQ(Puzzle(level, 6, player).bestMoves(), Puzzle(level, 6).bestMoves());
    }
}

TEST(Puzzles, StudentsGetTheirOwn) {
    std::set<std::string> queues;
    for (int student = 0; student < 8; ++student)
        queues.insert(queueOf(
            Puzzle(puzzleLevelNamed("line"), seedOfStudent("student " + std::to_string(student)))));
    EXPECT_EQ(queues.size(), 8U);
    EXPECT_EQ(seedOfStudent(" Student  3"), seedOfStudent("student 3"));
}

TEST(Puzzles, AnIllegalMoveIsRefusedWithItsCause) {
    const Puzzle puzzle(puzzleLevelNamed("sheet"), 1);
    const PuzzleMoves legal = movesOfAllocator(puzzle, "fewest-links");
    const auto refusal = [](const char* cause) {
        return testing::ThrowsMessage<InputError>(testing::HasSubstr(cause));
    };
    EXPECT_THAT([&] { puzzle.after({{{{0}, {0}, {0}}}}); }, refusal("move 1: the job's shape is"));
    Orders outside = legal[0];
    outside[2] = {5};
    EXPECT_THAT([&] { puzzle.after({outside}); }, refusal("outside the machine"));
    PuzzleMoves extra = legal;
    extra.push_back(legal[0]);
    EXPECT_THAT([&] { puzzle.after(extra); }, refusal("9 moves, for 8 jobs"));

    const Request second = puzzle.after({}).snapshot->workload().requestOf(JobId{1});
    Orders overlapping{};
    for (int axis = 0; axis < kAxes; ++axis)
        for (int position = 0; position < second.shape[axis]; ++position)
            overlapping[axis].append(position);
    EXPECT_THAT([&] { puzzle.after({legal[0], overlapping}); }, refusal("move 2: those units"));
}

} // namespace
} // namespace toroscope::test
