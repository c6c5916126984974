#include "core/engine/timeline.h"
#include "tests/support/clusters.h"
#include "tests/support/pods.h"
#include "tests/support/random_runs.h"
#include "tests/support/run_text.h"
#include "tests/support/toy_machine.h"
#include "tests/support/toy_scheduler.h"

#include <gtest/gtest.h>

namespace toroscope::test {
namespace {

/// Seeks at random within what is known, and compares each state with a straight run's.
void expectStraightStates(Timeline& timeline, Random& random, int seeks) {
    const History& history = timeline.history();
    const auto anyStep = [&] {
        return history.after(random.between(0, static_cast<int>(history.steps().size())));
    };
    std::multimap<Moment, std::string> seen;
    for (; seeks > 0; --seeks) {
        const Moment moment =
            random.chance(0.5) ? anyStep() : history.at(anyStep().time + fromSeconds(3));
        timeline.seek(moment);
        seen.emplace(moment, textOf(timeline.snapshot()));
    }
    Simulation straight(history.setup());
    for (const auto& [moment, text] : seen) {
        while (straight.stepsTaken() < moment.step)
            ASSERT_TRUE(straight.step());
        ASSERT_EQ(text, textOf(straight, moment.time));
    }
}

void expectStraightHistory(Timeline& timeline) {
    timeline.extendToEnd();
    const History& history = timeline.history();
    Timeline fresh(history.setup());
    fresh.extendToEnd();
    const RunResult straight = runToEnd(history.setup());
    ASSERT_EQ(history.steps().size(), straight.steps.size());
    for (std::size_t index = 0; index < straight.steps.size(); ++index)
        ASSERT_EQ(textOf(history.steps()[index]), textOf(straight.steps[index]));
    EXPECT_EQ(textOf(history.ending().value()), textOf(straight.summary));
    EXPECT_EQ(history.ending()->p95Wait, straight.summary.p95Wait);
    const auto& samples = fresh.history().fragmentation();
    ASSERT_EQ(history.fragmentation().size(), samples.size());
    for (std::size_t index = 0; index < samples.size(); ++index)
        ASSERT_EQ(history.fragmentation()[index].fragmentation, samples[index].fragmentation);
}

TEST(Timeline, AnySeeksAndForksEndInTheStraightRunsState) {
    int sharedPasts = 0;
    for (int seed = 0; seed < 85 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, "travel");
        const MachinePtr toy = seed >= 81                ? podWith(6)
                               : seed >= 76              ? randomClusterMachine(seed)
                               : seed >= 55 && seed < 59 ? racksOf(3)
                                                         : nullptr;
        RunBuilder run = seed % 2 == 0 ? stormyRun(seed, 200, toy) : eventfulRun(seed, 200, toy);
        if (seed >= 51 && seed < 57) run.ownScheduler = kLargestFirst;
        if (seed >= 59) addRearranging(run, seed);
        auto timeline = std::make_unique<Timeline>(run.setup());
        for (int fork = 0; fork < 5; ++fork) {
            timeline->extend(random.between(0, 1500));
            expectStraightStates(*timeline, random, 6);
            const auto dropped = run.events.begin() + random.between(0, 40);
            if (random.chance(0.5) && dropped->action != Action::SubmitJob) {
                run.events.erase(dropped);
            } else {
                addRandomEvent(run, random);
            }
            timeline = std::make_unique<Timeline>(run.setup(), *timeline);
            sharedPasts += timeline->history().steps().empty() ? 0 : 1;
        }
        expectStraightHistory(*timeline);
        expectStraightStates(*timeline, random, 6);
    }
    EXPECT_GT(sharedPasts, 80);
}

TEST(Timeline, SeeksAndForksAreExactAroundMaintenance) {
    int sharedPasts = 0;
    for (int seed = 0; seed < 24 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, "travel");
        RunBuilder run = maintainedRun(seed, 200);
        if (seed >= 20) run.ownScheduler = kLargestFirst;
        auto timeline = std::make_unique<Timeline>(run.setup());
        for (int fork = 0; fork < 4; ++fork) {
            timeline->extendToEnd();
            const auto window =
                std::ranges::find(run.events, Action::Maintenance, &TimedEvent::action);
            if (window != run.events.end() && random.chance(0.3)) {
                run.events.erase(window);
            } else {
                random.chance(0.5) ? addRandomWindow(run, random) : addRandomEvent(run, random);
            }
            timeline = std::make_unique<Timeline>(run.setup(), *timeline);
            sharedPasts += timeline->history().steps().empty() ? 0 : 1;
        }
        expectStraightHistory(*timeline);
        expectStraightStates(*timeline, random, 10);
    }
    EXPECT_GT(sharedPasts, 25);
}

TEST(Timeline, AForkEndsSoonerWithoutTheEventThatKeptItsRunGoing) {
    for (const Action last : {Action::SubmitJob, Action::RepairUnit}) {
        RunBuilder run(machineFor(Network::Mesh, {2}));
        run.add(0, 10, meshOf({2}));
        if (last == Action::RepairUnit) run.act(5, Action::FailUnit, "0,0,0");
        for (int outage = 1; outage < 400; ++outage)
            run.act(100 * outage, Action::FailLink, "x:0,0:0-1", 10);
        const RunSetupPtr without = run.setup();
        if (last == Action::SubmitJob) {
            run.submit(1e6, 10, meshOf({1}));
        } else {
            run.act(1e6, last, "0,0,0");
        }
        Timeline original(run.setup());
        original.extendToEnd();
        Timeline shorter(without, original);
        expectStraightHistory(shorter);
        Timeline longer(run.setup(), shorter);
        expectStraightHistory(longer);
    }
}

TEST(Timeline, SharesNoPastWithARunOfOtherSettings) {
    const RunBuilder run = eventfulRun(0, 200);
    EXPECT_EQ(firstDifference(*run.setup(), *run.setup()), kNever);
    std::vector<RunBuilder> others(6, run);
    others[0].scheduler = "sjf";
    others[1].allocator = "first-fit";
    others[2].warmUp = 50;
    others[3].failures.checkpointInterval += kTick;
    others[4].machine = machineFor(Network::MultiTorus, run.machine->dims(), 3);
    others[5].workload.jobs[199].run += kTick;
    for (const RunBuilder& other : others)
        EXPECT_EQ(firstDifference(*run.setup(), *other.setup()), Time::min());
}

TEST(Timeline, StaysExactOnceItsCheckpointsAreThinned) {
    RunBuilder run(machineFor(Network::Flat, {4}));
    for (int job = 0; job < 90'000; ++job) // over 1,024 checkpoints' worth of steps
        run.add(10 * job, 5 + job % 19, nodesOf(1 + job % 3));
    Timeline timeline(run.setup());
    timeline.extendToEnd();
    Random random(1, "thinned");
    expectStraightStates(timeline, random, 20);

    run.act(800'000, Action::FailUnit, "1", 500);
    Timeline fork(run.setup(), timeline);
    EXPECT_GT(fork.history().steps().size(), 239'000U);
    fork.extendToEnd();
    expectStraightStates(fork, random, 20);
}

} // namespace
} // namespace toroscope::test
