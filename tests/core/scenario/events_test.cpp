#include "tests/support/run_builder.h"
#include "tests/support/run_text.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

std::vector<PartId> unitsOfStart(const RunBuilder& run, std::size_t start) {
    auto parts = holdingsOf(runToEnd(run.setup()).steps).at(start).parts.ids();
    std::erase_if(parts, [&](PartId part) { return !run.machine->isUnit(part); });
    return parts;
}

TEST(Events, OneInstantGoesCompletionsRepairsEventsArrivalsPass) {
    RunBuilder run(machineFor(Network::Mesh, {4}));
    run.add(0, 10, meshOf({1}));
    run.add(10, 10, meshOf({1}));
    run.act(5, Action::FailUnit, "3,0,0", 5);
    run.act(10, Action::FailUnit, "0,0,0"); // too late to stop the job that ends there
    const StepLog steps = runToEnd(run.setup()).steps;
    std::vector<StepKind> kinds;
    for (std::size_t index = 0; index < steps.size(); ++index)
        if (steps[index].time == fromSeconds(10)) kinds.push_back(steps[index].kind);
    using enum StepKind;
    EXPECT_THAT(kinds, testing::ElementsAre(Finish, Repair, Fail, Arrive, Start));
}

TEST(Events, ASubmittedJobGoesAheadOfThatInstantsArrivals) {
    RunBuilder run(machineFor(Network::Flat, {1}));
    run.add(10, 10, nodesOf(1));
    run.submit(10, 5, nodesOf(1));
    run.submit(500, 5, nodesOf(1)); // long after the rest have ended
    EXPECT_EQ(scheduleOf(run.setup()), "1:10-15 0:15-25 2:500-505");
}

TEST(Events, AKillFreesTheMachineOrTheQueue) {
    RunBuilder run(machineFor(Network::Flat, {1}));
    const JobId running = run.add(0, 100, nodesOf(1));
    const JobId waiting = run.add(0, 100, nodesOf(1));
    run.add(0, 10, nodesOf(1));
    run.act(5, Action::KillJob, waiting);
    run.act(20, Action::KillJob, running);
    run.act(25, Action::KillJob, running);
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-20 2:20-30");
    const RunResult result = runToEnd(run.setup());
    EXPECT_EQ(result.summary.jobsKilled, 2);
    EXPECT_EQ(result.summary.jobsCompleted, 1);
    EXPECT_THAT(result.warnings, testing::ElementsAre("the event for job 0 at 25 s had no effect"));
}

RunBuilder squareBehindABlockedHead() {
    RunBuilder run(machineFor(Network::MultiTorus, {4, 2, 1}), "fcfs");
    run.add(0, 100, meshOf({1}));
    run.add(0, 10, meshOf({4, 2}));
    run.add(0, 10, meshOf({2, 2}));
    return run;
}

TEST(Events, APlacedJobStartsOutOfTurnWhereItIsPut) {
    RunBuilder run = squareBehindABlockedHead();
    run.act(5, Action::PlaceJob, JobId{2}, {{{3, 1}, {0, 1}, {0}}});
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-100 2:5-15 1:100-110");
    EXPECT_THAT(unitsOfStart(run, 1), testing::ElementsAre(1, 3, 5, 7));
}

TEST(Events, APlacementOnBusyUnitsOrOfAnotherShapeHasNoEffect) {
    for (const Orders& positions : {Orders{{{0, 1}, {0, 1}, {0}}}, Orders{{{1, 2}, {0}, {0}}},
                                    Orders{{{0, 1, 2, 3}, {1}, {0}}}}) {
        RunBuilder run = squareBehindABlockedHead();
        run.act(5, Action::PlaceJob, JobId{2}, positions);
        EXPECT_EQ(scheduleOf(run.setup()), "0:0-100 1:100-110 2:110-120");
        EXPECT_EQ(runToEnd(run.setup()).warnings.size(), 1U);
    }
}

TEST(Events, AnOverruleMovesAStartOnlyAtItsOwnInstant) {
    RunBuilder run = squareBehindABlockedHead();
    run.act(105, Action::OverruleJob, JobId{2}, {{{1, 2}, {0, 1}, {0}}});
    EXPECT_THAT(unitsOfStart(run, 2), testing::ElementsAre(0, 1, 4, 5));
    run.act(110, Action::OverruleJob, JobId{2}, {{{1, 2}, {0, 1}, {0}}});
    run.act(110, Action::OverruleJob, JobId{2}, {{{2, 3}, {0, 1}, {0}}});
    EXPECT_THAT(unitsOfStart(run, 2), testing::ElementsAre(2, 3, 6, 7));
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-100 1:100-110 2:110-120");
    EXPECT_EQ(runToEnd(run.setup()).warnings.size(), 2U);
}

} // namespace
} // namespace toroscope::test
