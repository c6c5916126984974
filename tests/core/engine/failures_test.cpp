#include "tests/support/random_runs.h"
#include "tests/support/run_text.h"

#include <gmock/gmock.h>

#include <cmath>

namespace toroscope::test {
namespace {

constexpr double kWeekSeconds = 7 * 86400;

RunBuilder fullLineTorus(Network network) {
    RunBuilder run(machineFor(network, {8}));
    run.add(0, 100, torusOf({8}));
    return run;
}

TEST(Failures, ACutLinkStopsTheTorusUntilRepairButNotTheMultiTorus) {
    RunBuilder torus = fullLineTorus(Network::Torus);
    torus.act(30, Action::FailLink, "x:0,0:2-4", 500);
    EXPECT_EQ(scheduleOf(torus.setup()), "0:0-30 0:530-600");

    const RunBuilder intact = fullLineTorus(Network::MultiTorus);
    for (const PartId link : runToEnd(intact.setup()).steps[1].placement->links()) {
        RunBuilder multi = intact;
        multi.events.push_back({fromSeconds(30), Action::FailLink});
        multi.events.back().parts.add(link);
        EXPECT_EQ(scheduleOf(multi.setup()), "0:0-30 0:30-100");
    }
}

TEST(Failures, CostAStoppedJobWhatThePolicySays) {
    const auto scheduleWith = [](OnFailure policy, double interval) {
        RunBuilder run = fullLineTorus(Network::Torus);
        run.act(50, Action::FailLink, "x:0,0:2-4", 10);
        run.failures = {.checkpointInterval = fromSeconds(interval), .onFailure = policy};
        return scheduleOf(run.setup());
    };
    EXPECT_EQ(scheduleWith(OnFailure::Resume, 0), "0:0-50 0:60-110");
    EXPECT_EQ(scheduleWith(OnFailure::Resume, 20), "0:0-50 0:60-120");
    EXPECT_EQ(scheduleWith(OnFailure::Resume, 25), "0:0-50 0:60-110");
    EXPECT_EQ(scheduleWith(OnFailure::Restart, 20), "0:0-50 0:60-160");
    EXPECT_EQ(scheduleWith(OnFailure::Kill, 0), "0:0-50");
}

TEST(Failures, SendAStoppedJobToTheHeadUnderEveryScheduler) {
    for (const SchedulerEntry& scheduler : schedulers()) {
        RunBuilder run(machineFor(Network::Mesh, {1}), scheduler.name);
        run.add(0, 100, meshOf({1}));
        run.add(1, 1, meshOf({1}));
        run.act(50, Action::FailUnit, "0,0,0", 10);
        EXPECT_EQ(scheduleOf(run.setup()), "0:0-50 0:60-110 1:110-111") << scheduler.name;
    }
}

TEST(Failures, FailingAgainIsHarmless) {
    RunBuilder run = fullLineTorus(Network::Torus);
    run.act(30, Action::FailLink, "x:0,0:2-4", 500);
    run.act(40, Action::FailLink, "x:0,0:2-4", 10);
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-30 0:530-600");
    EXPECT_EQ(runToEnd(run.setup()).summary.linkFailures, 1);
}

TEST(Failures, ADrainedUnitGoesDownOnceItsJobEnds) {
    RunBuilder run(machineFor(Network::Mesh, {1}));
    run.add(0, 100, meshOf({1}));
    run.add(0, 10, meshOf({1}));
    run.act(50, Action::DrainUnit, "0,0,0");
    run.act(300, Action::RepairUnit, "0,0,0");
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-100 1:300-310");
    EXPECT_EQ(runToEnd(run.setup()).summary.unitFailures, 0);

    run.act(60, Action::FailUnit, "0,0,0", 10);
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-60 0:300-340 1:340-350");
    EXPECT_EQ(runToEnd(run.setup()).summary.unitFailures, 1);
}

TEST(Failures, ADrainingUnitStillFailsAtRandom) {
    RunBuilder run(machineFor(Network::Mesh, {1}));
    run.add(0, kWeekSeconds, meshOf({1}));
    run.failures = {.unitRate = 20, .repairTime = fromSeconds(kWeekSeconds / 2)};
    const std::string undrained = scheduleOf(run.setup());
    run.act(1, Action::DrainUnit, "0,0,0", kWeekSeconds / 2);
    EXPECT_EQ(scheduleOf(run.setup()), undrained);
}

TEST(Failures, ALinkThatIsNeverRepairedEndsTheRunWithItsName) {
    RunBuilder run = fullLineTorus(Network::Torus);
    run.add(0, 20, meshOf({2}));
    run.act(30, Action::FailLink, "x:0,0:2-4");
    const Summary summary = runToEnd(run.setup()).summary;
    EXPECT_EQ(summary.status, RunStatus::CannotCope);
    EXPECT_THAT(summary.strandedJobs, testing::ElementsAre(JobId{0}));
    EXPECT_THAT(summary.cannotCopeCause, testing::HasSubstr("x:0,0:2-4"));
    EXPECT_EQ(summary.makespan, 50);
}

TEST(Failures, EndARunThatTheyStretchTwentyFold) {
    RunBuilder run = fullLineTorus(Network::Torus);
    run.failures = {.linkRate = kWeekSeconds / 10, .repairTime = fromSeconds(100)};
    const Summary summary = runToEnd(run.setup()).summary;
    EXPECT_EQ(summary.status, RunStatus::CannotCope);
    EXPECT_THAT(summary.cannotCopeCause, testing::HasSubstr("random failures"));
    EXPECT_EQ(summary.makespan, 2000);
}

TEST(Failures, AreNotBlamedForAScheduledOutage) {
    RunBuilder run = fullLineTorus(Network::Torus);
    run.failures = {.linkRate = 1e-9, .repairTime = fromSeconds(100)};
    run.act(30, Action::FailLink, "x:0,0:2-4", 5000);
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-30 0:5030-5100");
    run.act(40, Action::FailLink, "x:0,0:0-1");
    run.act(9000, Action::RepairLink, "x:0,0:0-1");
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-30 0:9000-9070");
}

TEST(Failures, ComeAtTheirRate) {
    constexpr double kWeeks = 1000;
    RunBuilder run(machineFor(Network::MultiTorus, {8, 8, 8}));
    run.add(0, 1, meshOf({1}));
    run.add(kWeeks * kWeekSeconds, 1, meshOf({1}));
    run.failures = {
        .linkRate = 0.004, .unitRate = 0.05, .repairTime = fromSeconds(2 * kWeekSeconds)};
    const Summary summary = runToEnd(run.setup(), Keep::SummaryOnly).summary;
    // A part that is down cannot fail.
    const double links = 2880 * kWeeks / (1 / 0.004 + 2);
    const double units = 512 * kWeeks / (1 / 0.05 + 2);
    EXPECT_NEAR(summary.linkFailures, links, 3 * std::sqrt(links));
    EXPECT_NEAR(summary.unitFailures, units, 3 * std::sqrt(units));
    EXPECT_NEAR(summary.capacity[static_cast<int>(Capacity::Down)], 2 / 22.0, 0.003);
}

TEST(Failures, SpareTheLinksOfACrossbar) {
    RunBuilder run = fullLineTorus(Network::Crossbar);
    run.failures = {.linkRate = kWeekSeconds / 10, .repairTime = fromSeconds(100)};
    EXPECT_EQ(runToEnd(run.setup()).summary.linkFailures, 0);
}

TEST(Failures, ComeAtTheSameTimesWhateverThePolicies) {
    const auto firstFailures = [](std::string_view allocator, std::string_view scheduler) {
        RunBuilder run = randomRun(14, 200);
        run.failures = stormyRun(14, 1).failures;
        run.allocator = allocator;
        run.scheduler = scheduler;
        const StepLog steps = runToEnd(run.setup()).steps;
        std::vector<std::pair<std::int64_t, PartId>> failures;
        for (std::size_t index = 0; index < steps.size() && failures.size() < 30; ++index)
            if (steps[index].kind == StepKind::Fail)
                failures.emplace_back(steps[index].time.count(), steps[index].parts->ids().at(0));
        return failures;
    };
    const auto usual = firstFailures("fewest-links", "easy");
    EXPECT_EQ(usual.size(), 30U);
    EXPECT_EQ(firstFailures("largest-free", "fcfs"), usual);
    EXPECT_EQ(firstFailures("first-fit", "sjf"), usual);
}

} // namespace
} // namespace toroscope::test
