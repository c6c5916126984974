#include "core/engine/fragmentation.h"
#include "tests/support/run_builder.h"
#include "tests/support/run_text.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

void expectUnitSeconds(const RunBuilder& run, const std::map<std::string_view, double>& expected) {
    const Summary summary = runToEnd(run.setup()).summary;
    for (std::size_t index = 0; index < kCapacityNames.size(); ++index) {
        const auto found = expected.find(kCapacityNames[index]);
        EXPECT_NEAR(summary.capacity[index] * summary.makespan * run.machine->unitCount(),
                    found == expected.end() ? 0 : found->second, 1e-9)
            << kCapacityNames[index];
    }
}

RunBuilder threeJobsInTurn() {
    RunBuilder run(machineFor(Network::Flat, {4}), "fcfs");
    run.add(100, 40, nodesOf(3));
    run.add(110, 20, nodesOf(4)); // runs 140–160
    run.add(130, 2, nodesOf(1));  // runs 160–162
    return run;
}

TEST(Metrics, MatchAHandCalculation) {
    const Summary summary = runToEnd(threeJobsInTurn().setup()).summary;
    EXPECT_EQ(summary.status, RunStatus::Finished);
    EXPECT_EQ(summary.jobsCompleted, 3);
    EXPECT_DOUBLE_EQ(summary.makespan, 62);
    EXPECT_DOUBLE_EQ(summary.utilization, (120 + 80 + 2) / (4.0 * 62));
    EXPECT_DOUBLE_EQ(summary.meanWait, (0 + 30 + 30) / 3.0);
    EXPECT_DOUBLE_EQ(summary.meanTurnaround, (40 + 50 + 32) / 3.0);
    EXPECT_DOUBLE_EQ(summary.meanBoundedSlowdown, (1 + 2.5 + 3.2) / 3);
    EXPECT_THAT(summary.waitBySize, testing::ElementsAre(testing::FieldsAre(1, 1, 1, 30),
                                                         testing::FieldsAre(3, 4, 2, 15)));
    expectUnitSeconds(threeJobsInTurn(), {{"used", 202}, {"no-demand", 16}, {"too-few-units", 30}});
}

TEST(Metrics, LeaveOutTheWarmUp) {
    RunBuilder run = threeJobsInTurn();
    run.warmUp = 30;
    const Summary summary = runToEnd(run.setup()).summary;
    EXPECT_DOUBLE_EQ(summary.makespan, 32);
    EXPECT_DOUBLE_EQ(summary.meanTurnaround, 32);
    EXPECT_EQ(summary.p95Wait, 30);
    expectUnitSeconds(run, {{"used", 112}, {"no-demand", 6}, {"too-few-units", 10}});

    run.warmUp = 1000;
    const Summary nothing = runToEnd(run.setup()).summary;
    EXPECT_EQ(nothing.utilization, 0);
    EXPECT_EQ(nothing.meanWait, 0);
}

TEST(Metrics, TakeThe95thPercentileByNearestRank) {
    for (const auto& [jobs, wait] : {std::pair(1, 0), {20, 18}, {21, 19}, {100, 94}}) {
        RunBuilder run(machineFor(Network::Flat, {1}));
        for (int job = 0; job < jobs; ++job)
            run.add(0, 1, nodesOf(1));
        EXPECT_EQ(runToEnd(run.setup()).summary.p95Wait, wait) << jobs;
    }
}

TEST(Metrics, ClassIdleUnitsByWhyTheHeadWaits) {
    RunBuilder shape(machineFor(Network::Mesh, {3}, 1));
    shape.add(0, 10, pinnedAt(Topology::Mesh, {1}));
    shape.add(0, 5, meshOf({2}));
    expectUnitSeconds(shape, {{"used", 20}, {"no-shape", 20}, {"no-demand", 5}});

    RunBuilder links(machineFor(Network::Torus, {4}));
    links.add(0, 10, torusOf({2}));
    links.add(0, 5, torusOf({2}));
    expectUnitSeconds(links, {{"used", 30}, {"no-links", 20}, {"no-demand", 10}});

    RunBuilder failed(machineFor(Network::Torus, {4}));
    failed.add(0, 5, torusOf({2}));
    failed.act(0, Action::FailLink, "x:0,0:2-3", 10);
    failed.act(0, Action::FailUnit, "3,0,0");
    expectUnitSeconds(failed, {{"used", 10}, {"failed-link", 30}, {"down", 15}, {"no-demand", 5}});
}

TEST(Metrics, CountRoundingAndRedoneWorkAsHeld) {
    RunBuilder run(machineFor(Network::Mesh, {2, 2, 1}));
    run.add(0, 100, meshOf({2, 2}));
    run.workload.jobs[0].size = 3;
    run.failures.checkpointInterval = fromSeconds(30);
    run.act(50, Action::FailUnit, "0,0,0", 10);
    expectUnitSeconds(
        run,
        {{"used", 300}, {"rounding", 100}, {"redone", 80}, {"down", 10}, {"too-few-units", 30}});
    const Summary summary = runToEnd(run.setup()).summary;
    EXPECT_DOUBLE_EQ(summary.utilization, 480 / 520.0);
    EXPECT_DOUBLE_EQ(summary.lostUnitHours, 80 / 3600.0);
    EXPECT_EQ(summary.meanWait, 0); // until the first start
}

TEST(Metrics, SurviveRunsWithNoJobsOrNoTime) {
    RunBuilder run(machineFor(Network::Flat, {2}));
    for (int jobs = 0; jobs < 3; ++jobs) {
        const Summary summary = runToEnd(run.setup()).summary;
        EXPECT_EQ(summary.status, RunStatus::Finished);
        EXPECT_EQ(summary.jobsCompleted, jobs);
        EXPECT_EQ(summary.makespan, 0);
        EXPECT_EQ(summary.utilization, 0);
        EXPECT_EQ(summary.meanBoundedSlowdown, jobs > 0 ? 1 : 0);
        run.add(5, 0, nodesOf(2));
    }
}

TEST(Metrics, FragmentationIsTheFreeShareThatTheLargestJobCannotUse) {
    RunBuilder run(machineFor(Network::Mesh, {8}));
    PartSet free = run.machine->allParts();
    free.remove(2);
    EXPECT_DOUBLE_EQ(FitGauge(*run.setup()).fragmentation(free), 0);
    run.allocator = "first-fit";
    EXPECT_DOUBLE_EQ(FitGauge(*run.setup()).fragmentation(free), 1 - 5 / 7.0);
    EXPECT_EQ(FitGauge(*run.setup()).largestFit(free).value().unitCount, 5);
    EXPECT_EQ(FitGauge(*run.setup()).fragmentation(run.machine->noParts()), 0);
}

} // namespace
} // namespace toroscope::test
