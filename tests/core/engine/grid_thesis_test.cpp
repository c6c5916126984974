#include "core/engine/batch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario_text.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace toroscope::test {
namespace {

/// The figures of a separate plain implementation of the flow model, for 2D and then 5D.
struct ThesisRow {
    std::string_view pattern;
    std::string_view sizes;
    std::array<double, 2> utilization;
    std::array<double, 2> running;
    std::array<double, 2> runningOn1024;
};

constexpr std::array kThesisRows{
    ThesisRow{"near-neighbour", "uniform", {0.67, 0.74}, {1984, 179}, {303, 110}},
    ThesisRow{"near-neighbour", "decreasing", {0.73, 0.77}, {2362, 176}, {360, 108}},
    ThesisRow{"all-to-all", "uniform", {0.75, 0.75}, {4282, 296}, {570, 131}},
    ThesisRow{"all-to-all", "decreasing", {0.78, 0.77}, {4063, 288}, {546, 126}},
};

Summary thesisMeans(const ThesisRow& row, std::string_view dims, int seeds) {
    Summary means;
    for (int seed = 1; seed <= seeds; ++seed) {
        const Summary summary =
            runToEnd(setupOf(fmt::format("network = 'grid-mesh'\ndims = '{}'\nscheduler = 'fcfs'\n"
                                         "pattern = '{}'\nsizes = '{}'\nmean-gap = 1\n"
                                         "mean-run = 0\nseed = {}",
                                         dims, row.pattern, row.sizes, seed)),
                     Keep::SummaryOnly)
                .summary;
        means.utilization += summary.utilization / seeds;
        means.meanRunning += summary.meanRunning / seeds;
    }
    fmt::print("{}, {}, {}: utilization {:.1f}%, mean time running {:.0f}\n", row.pattern,
               row.sizes, dims, 100 * means.utilization, means.meanRunning);
    return means;
}

TEST(Thesis, TimesRunningOn1024Nodes) {
    for (const ThesisRow& row : kThesisRows)
        for (const int side : {0, 1})
            EXPECT_NEAR(thesisMeans(row, side == 0 ? "32x32" : "4x4x4x4x4", 3).meanRunning,
                        row.runningOn1024[side], 0.1 * row.runningOn1024[side]);
}

TEST(Thesis, TimesRunningAndUtilizationOn59049Nodes) {
#ifndef NDEBUG
    GTEST_SKIP() << "too slow without optimisation";
#endif
    for (const ThesisRow& row : kThesisRows) {
        for (const int side : {0, 1}) {
            const Summary means = thesisMeans(row, side == 0 ? "243x243" : "9x9x9x9x9", 3);
            EXPECT_NEAR(means.meanRunning, row.running[side], 0.1 * row.running[side]);
            EXPECT_NEAR(means.utilization, row.utilization[side], 0.03);
        }
    }
}

TEST(GridLogs, PlacementMattersOnARealLog) {
    const auto log = realLog(kSdscLog);
    if (!log) GTEST_SKIP() << "needs " << kSdscLog;
    const auto meanRunning = [&](std::string_view settings) {
        Scenario scenario = scenarioOf(fmt::format(
            "network = 'grid-mesh'\ndims = '16x8'\njobs = 1000\npattern = 'all-to-all'\n{}",
            settings));
        scenario.settings.set("workload", log->string());
        return runToEnd(setupOf(scenario), Keep::SummaryOnly).summary.meanRunning;
    };
    const double asLogged = meanRunning("comm-fraction = 0");
    const double compact = meanRunning("comm-fraction = 0.3\nallocator = 'nearest'");
    EXPECT_GT(compact, asLogged);
    EXPECT_GT(meanRunning("comm-fraction = 0.3\nallocator = 'random'"), 1.1 * compact);
}

} // namespace
} // namespace toroscope::test
