#include "core/lab/collective/all_reduce.h"

#include "core/base/random.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <set>

namespace toroscope::collective {
namespace {

void forEachAllReduce(const std::function<void(const AllReduce&)>& check) {
    for (const int columns : {2, 3, 4, 5, 8}) {
        for (const int rows : {1, 2, 4, 7}) {
            for (const bool torus : {false, true}) {
                SCOPED_TRACE(fmt::format("{}x{}, torus {}", columns, rows, torus));
                check(AllReduce({.columns = columns, .rows = rows}, torus));
            }
        }
    }
}

TEST(AllReduce, LeavesEverySumOnEveryNode) {
    Random random(1, "numbers");
    forEachAllReduce([&](const AllReduce& run) {
        const int nodes = run.grid().nodeCount();
        Holdings start = run.exampleNumbers();
        std::vector<Piece> sums(start.front().size(), {0, nodes});
        for (std::vector<Piece>& pieces : start)
            for (std::size_t piece = 0; piece < pieces.size(); ++piece)
                sums[piece].value += pieces[piece].value = random.between(-1'000'000, 1'000'000);
        const Holdings scattered = run.after(run.stepCount() / 2, start);
        for (int node = 0; node < nodes; ++node)
            for (int piece = 0; piece < kHalves * nodes; ++piece)
                ASSERT_EQ(scattered[node][piece], piece / kHalves == node ? sums[piece] : Piece{});
        EXPECT_THAT(run.after(run.stepCount(), start), testing::Each(sums));
        EXPECT_THAT(run.after(run.stepCount() - 1, start), testing::Not(testing::Each(sums)));
    });
}

TEST(AllReduce, UsesOnlyRealLinksAndEachOnceAStep) {
    forEachAllReduce([](const AllReduce& run) {
        for (const AllReduceStep& step : run.steps()) {
            std::set<DirectedLink> used;
            for (const Transfer& transfer : step.transfers) {
                EXPECT_EQ(run.grid().hopFrom(transfer.hop.from, step.axis, transfer.hop.backward),
                          transfer.hop);
                EXPECT_TRUE(used.insert(run.grid().directed(transfer.hop)).second);
            }
        }
    });
}

// No reduce-scatter can take fewer steps than the diameter, nor less time than a node needs to send
// out all but its own chunk over its links: one at the end of a row, and two in a ring.
TEST(AllReduce, MeetsTheBoundsOfEachPhase) {
    const AllReduceRequest usual;
    forEachAllReduce([&](const AllReduce& run) {
        int diameter = 0;
        double kilobytes = usual.kilobytes;
        double sent = 0;
        for (int axis = 0; axis < 2; ++axis) {
            const int side = run.grid().side(axis);
            const int links = run.grid().wraps(axis) ? 2 : 1;
            diameter += links == 2 ? side / 2 : side - 1;
            sent += kilobytes * (side - 1) / side / links;
            kilobytes /= side;
        }
        EXPECT_EQ(run.stepCount(), 2 * diameter);
        EXPECT_NEAR(run.microseconds(), 2 * (diameter * usual.latency + sent / usual.bandwidth),
                    1e-9);
    });
}

TEST(AllReduce, LoadsEveryLinkOfARowAlike) {
    for (const int side : {4, 5}) {
        const AllReduceRequest request{.columns = side, .rows = 1, .kilobytes = 1000};
        const std::vector<double> row = AllReduce(request, false).linkLoads();
        const std::vector<double> ring = AllReduce(request, true).linkLoads();
        EXPECT_EQ(std::ranges::count(row, 1000), 2 * (side - 1));
        EXPECT_EQ(std::ranges::count(ring, 1000.0 * (side - 1) / side), 2 * side);
    }
}

} // namespace
} // namespace toroscope::collective
