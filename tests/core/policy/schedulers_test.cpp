#include "core/analysis/explain/waiting.h"
#include "core/engine/simulation.h"
#include "tests/support/pods.h"
#include "tests/support/random_runs.h"
#include "tests/support/run_text.h"
#include "tests/support/toy_machine.h"
#include "tests/support/toy_scheduler.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace toroscope::test {
namespace {

void expectPlainSchedule(const RunSetupPtr& setup) {
    const auto ours = holdingsOf(runToEnd(setup).steps);
    const auto plain = plainRun(*setup);
    for (std::size_t index = 0; index < std::min(ours.size(), plain.size()); ++index) {
        ASSERT_TRUE(ours[index] == plain[index])
            << setup->scheduler.name << ": job " << indexOf(ours[index].job) << " at "
            << exactSeconds(ours[index].start) << ", not job " << indexOf(plain[index].job)
            << " at " << exactSeconds(plain[index].start);
    }
    EXPECT_EQ(ours.size(), plain.size());
}

TEST(Schedulers, StartWhatThePlainOneStarts) {
    for (int seed = 0; seed < 408 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        expectPlainSchedule(randomRun(seed, 80).setup());
    }
}

TEST(Schedulers, StartWhatThePlainOneStartsThroughFailuresAndKills) {
    for (int seed = 0; seed < 612 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        RunBuilder run = eventfulRun(seed, 60);
        if (seed >= 408) run.scheduler = "easy";
        expectPlainSchedule(run.setup());
    }
}

TEST(Schedulers, StartWhatThePlainOneStartsAroundMaintenanceAndRestarts) {
    for (int seed = 0; seed < 408 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        RunBuilder run = maintainedRun(seed, 50);
        if (seed >= 204) run.scheduler = "easy";
        expectPlainSchedule(run.setup());
    }
}

TEST(Schedulers, StartWhatThePlainOneStartsInEveryOrderAndAtEveryLimit) {
    for (int seed = 0; seed < 340 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        RunBuilder run = seed % 2 == 0 ? eventfulRun(seed, 40) : maintainedRun(seed, 40);
        if (seed >= 170) run.scheduler = "conservative";
        addOwnersAndOrder(run, seed);
        expectPlainSchedule(run.setup());
    }
}

TEST(Schedulers, ConservativeWithOneReservationOfACountIsEasy) {
    for (int seed = 0; seed < 30; ++seed) {
        RunBuilder run = randomRun(17 * seed + 16, 80);
        ASSERT_FALSE(run.machine->hasTopology());
        run.scheduler = "easy";
        const std::string easy = scheduleOf(run.setup());
        run.scheduler = "conservative";
        run.rules.mostReservations = 1;
        EXPECT_EQ(scheduleOf(run.setup()), easy) << seed;
    }
}

TEST(Schedulers, ConservativeProtectsTheSecondJobTooAndNamesItsReservation) {
    RunBuilder run(machineFor(Network::Flat, {4}));
    run.add(0, 10, nodesOf(3));
    run.add(1, 10, nodesOf(2));
    run.add(2, 10, nodesOf(4));
    const JobId last = run.add(3, 50, nodesOf(1));
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-10 3:3-53 1:10-20 2:53-63");
    run.scheduler = "conservative";
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-10 1:10-20 2:20-30 3:30-80");

    Simulation state(run.setup());
    while (state.step(fromSeconds(3))) {
    }
    const WaitReport report = explainWait(state, last).value();
    EXPECT_EQ(report.reason, WaitReason::Reservation);
    EXPECT_THAT(report.sentence, testing::HasSubstr("could delay job 2, which is ahead of it"));
    EXPECT_EQ(report.blockers.jobs, std::vector{JobId{2}}) << "job 1 leaves it room";
    EXPECT_EQ(report.reservation.value().time, fromSeconds(20));
    EXPECT_EQ(report.ownReservation.value().time, fromSeconds(30));
}

TEST(Schedulers, StartWhatThePlainOneStartsOnAMachineOfTheTestsOwn) {
    for (int seed = 0; seed < 40 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        expectPlainSchedule(eventfulRun(seed, 60, racksOf(3)).setup());
    }
}

TEST(Schedulers, StartWhatThePlainOneStartsOnAPod) {
    for (int seed = 0; seed < 10 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        expectPlainSchedule(randomRun(seed, 40, podWith(6)).setup());
        // The plain one does not tell an allocator where a stopped job was, and this does not ask.
        RunBuilder run = eventfulRun(seed, 40, steadyPodWith(8));
        run.allocator = "fixed";
        expectPlainSchedule(run.setup());
    }
}

// The queue keeps the jobs of one request in blocks, which split past 128.
TEST(Schedulers, StartWhatThePlainOneStartsFromALongQueue) {
    for (const SchedulerEntry& scheduler : schedulers()) {
        Random random(1, scheduler.name);
        RunBuilder run(machineFor(Network::Flat, {8}), scheduler.name);
        // The plain one plans for every waiting job at every pass.
        const int jobs = scheduler.name == "conservative" ? 150 : 900;
        run.rules.mostReservations = 2;
        for (int job = 0; job < jobs; ++job)
            run.add(job, random.between(1, 90), nodesOf(2 * random.between(0, 2) + 1),
                    90 - job % 80);
        expectPlainSchedule(run.setup());
    }
}

TEST(Schedulers, EachFollowsItsRule) {
    const auto scheduleUnder = [](std::string_view scheduler) {
        RunBuilder run(machineFor(Network::Flat, {4}), scheduler);
        run.add(0, 10, nodesOf(3));
        run.add(1, 20, nodesOf(4));
        run.add(2, 30, nodesOf(1));
        run.add(3, 5, nodesOf(1));
        return scheduleOf(run.setup());
    };
    EXPECT_EQ(scheduleUnder("fcfs"), "0:0-10 1:10-30 2:30-60 3:30-35");
    EXPECT_EQ(scheduleUnder("easy"), "0:0-10 3:3-8 1:10-30 2:30-60");
    EXPECT_EQ(scheduleUnder("sjf"), "0:0-10 3:3-8 1:10-30 2:30-60");
    EXPECT_EQ(scheduleUnder("out-of-order"), "0:0-10 2:2-32 3:10-15 1:32-52");
}

TEST(Schedulers, OneOfTheTestsOwnOrdersItsQueueAndIsWoken) {
    RunBuilder run(machineFor(Network::Flat, {4}));
    run.ownScheduler = kLargestFirst;
    run.add(0, 500, nodesOf(3));
    const JobId small = run.add(10, 5, nodesOf(1));
    const JobId large = run.add(10, 5, nodesOf(4));
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-500 1:70-75 2:500-505");

    Simulation state(run.setup());
    while (state.step(fromSeconds(20))) {
    }
    EXPECT_EQ(state.queue().head()->job, large);
    EXPECT_EQ(state.queue().head()->attempt, 0U) << "a negative priority is no second attempt";
    const WaitReport report = explainWait(state, small).value();
    EXPECT_EQ(report.reason, WaitReason::QueueOrder);
    EXPECT_EQ(report.blockers.jobs, std::vector{large});
}

TEST(Schedulers, EachLateBackfillUsesUpSpareNodes) {
    RunBuilder run(machineFor(Network::Flat, {8}));
    run.add(0, 10, nodesOf(4));
    run.add(0, 10, nodesOf(1)); // not needed for the head, but gone by then too
    run.add(1, 10, nodesOf(6));
    for (int job = 0; job < 3; ++job)
        run.add(1, 50, nodesOf(1));
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-10 1:0-10 3:1-51 4:1-51 2:10-20 5:20-70");
}

TEST(Schedulers, AReservationCoversLinks) {
    RunBuilder run(machineFor(Network::Torus, {8}));
    run.add(0, 10, meshOf({2}));
    run.add(1, 10, torusOf({2})); // needs every link, and only two units
    run.add(2, 50, meshOf({2}));
    run.add(2, 50, meshOf({1}));
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-10 3:2-52 1:10-20 2:20-70");
}

TEST(Schedulers, AnOverdueJobIsExpectedToEndNowAndIsNotKilled) {
    RunBuilder run(machineFor(Network::Flat, {2}));
    run.add(0, 100, nodesOf(1), 10);
    run.add(20, 10, nodesOf(2));
    run.add(20, 1, nodesOf(1));
    run.add(20, 0, nodesOf(1));
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-100 3:20-20 1:100-110 2:110-111");
}

TEST(Schedulers, OthersStartWhenFailuresLeaveTheHeadNoReservation) {
    RunBuilder run(machineFor(Network::Mesh, {4}));
    run.add(10, 10, meshOf({4}));
    run.add(10, 500, meshOf({2}));
    run.act(0, Action::FailUnit, "3,0,0", 100);
    EXPECT_EQ(scheduleOf(run.setup()), "1:10-510 0:510-520");
}

} // namespace
} // namespace toroscope::test
