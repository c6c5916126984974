#include "core/engine/simulation.h"
#include "core/report/report.h"
#include "tests/support/random_runs.h"
#include "tests/support/run_text.h"
#include "tests/support/scenario_text.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using testing::HasSubstr;

std::string hitTwice(const std::string& settings) {
    return settings + R"(
network = "flat"
dims = 4
job = [{run = 100, size = 2}]
event = [{at = 40, action = "fail-unit", target = 0}, {at = 50, action = "fail-unit", target = 1}])";
}

TEST(Restarts, AStoppedJobHoldsItsUnitsBeforeItWorksAgain) {
    // The second failure comes 10 s into the first restart.
    const RunSetupPtr setup = setupOf(hitTwice("restart-time = 30"));
    EXPECT_EQ(scheduleOf(setup), "1:0-40 1:40-50 1:50-140");
    const Summary summary = runToEnd(setup).summary;
    EXPECT_NEAR(summary.lostUnitHours * 3600, 2 * (10 + 30), 1e-9);
    EXPECT_NEAR(summary.capacity[static_cast<int>(Capacity::Redone)] * 4 * 140, 2 * (10 + 30),
                1e-9);
    EXPECT_EQ(scheduleOf(setupOf(hitTwice("restart-time = 5\ncheckpoint-interval = 25"))),
              "1:0-40 1:40-50 1:50-130");
}

TEST(Restarts, WhatIsLostIsWhatIsRedone) {
    for (int seed = 0; seed < 68; ++seed) {
        SCOPED_TRACE(seed);
        RunBuilder run = maintainedRun(seed, 40);
        std::erase_if(run.events,
                      [](const TimedEvent& event) { return event.action == Action::KillJob; });
        const Summary summary = runToEnd(run.setup()).summary;
        if (summary.status != RunStatus::Finished || summary.jobsKilled > 0) continue;
        EXPECT_NEAR(summary.capacity[static_cast<int>(Capacity::Redone)] * summary.makespan *
                        run.machine->unitCount(),
                    summary.lostUnitHours * 3600, 1e-5);
    }
}

TEST(Restarts, OnlyPutOffAJobThatCommunicates) {
    for (const std::string model : {"", "comm-fraction = 0.5", "comm-model = 'flit'"}) {
        // It is hit while it computes, and while it sends.
        for (const std::string at : {"50", "110"}) {
            const std::string toml =
                fmt::format("{}\nnetwork = 'grid-mesh'\ndims = '4x4'\npattern = 'all-to-all'\n"
                            "job = [{{run = 100, size = 4}}]\n"
                            "event = [{{action = 'fail-unit', target = '0,0', at = {}}}]",
                            model, at);
            SCOPED_TRACE(toml);
            const Summary plain = runToEnd(setupOf(toml)).summary;
            const Summary slow = runToEnd(setupOf("restart-time = 30\n" + toml)).summary;
            EXPECT_NEAR(slow.makespan, plain.makespan + 30 * plain.jobFailures, 1e-5);
            EXPECT_NEAR(slow.capacity[static_cast<int>(Capacity::Redone)] * 16 * slow.makespan,
                        4 * 30 * plain.jobFailures, 1e-4);
        }
    }
}

TEST(Restarts, AReportSaysWhenNoLossIsOnlyAssumed) {
    const auto tableOf = [](const std::string& toml) {
        const RunSetupPtr setup = setupOf(toml);
        return summaryTable(*setup, runToEnd(setup).summary);
    };
    EXPECT_THAT(tableOf(hitTwice("")),
                HasSubstr("assumed none  checkpoints are taken to be perfect"));
    for (const std::string& toml : {hitTwice("restart-time = 1"),
                                    hitTwice("checkpoint-interval = 10"), std::string("jobs = 5")})
        EXPECT_THAT(tableOf(toml), testing::Not(HasSubstr("assumed")));
}

} // namespace
} // namespace toroscope::test
