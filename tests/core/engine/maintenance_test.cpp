#include "core/analysis/explain/decision.h"
#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/waiting.h"
#include "core/engine/timeline.h"
#include "tests/support/bad_input.h"
#include "tests/support/own_program.h"
#include "tests/support/played_run.h"
#include "tests/support/random_runs.h"
#include "tests/support/run_text.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// Four units are all down from 100 to 150 s. `more` adds keys to that window.
std::string rampDown(std::string_view more = {}) {
    return R"(network = "flat"
dims = 4
job = [{id = "first", run = 40, size = 2}, {id = "long", submit = 10, run = 200, size = 2},
       {id = "short", submit = 20, run = 80, size = 1}, {id = "late", submit = 30, run = 80, size = 1}]
[[event]]
at = 100
action = "maintenance"
target = "all"
duration = 50
)" + std::string(more);
}

double unitSecondsOf(const Summary& summary, Capacity capacity, int units) {
    return summary.capacity[static_cast<int>(capacity)] * summary.makespan * units;
}

TEST(Maintenance, OnlyJobsThatEndInTimeFillTheRampDown) {
    const RunSetupPtr setup = setupOf(rampDown());
    EXPECT_EQ(scheduleOf(setup), "first:0-40 short:20-100 long:150-350 late:150-230");
    const RunResult result = runToEnd(setup);
    EXPECT_EQ(result.summary.jobFailures, 0);
    EXPECT_EQ(result.summary.unitFailures, 0);
    EXPECT_THAT(result.warnings, testing::IsEmpty());
    EXPECT_NEAR(unitSecondsOf(result.summary, Capacity::Maintenance, 4), 2 * 10 + 20 + 3 * 60,
                1e-6);
    EXPECT_NEAR(unitSecondsOf(result.summary, Capacity::Down, 4), 4 * 50, 1e-6);
}

TEST(Maintenance, StopsAJobThatStartedBeforeTheAnnouncement) {
    PlayedRun run(rampDown("announced = 15"));
    const RunSetup& setup = *run.history().setup();
    EXPECT_EQ(scheduleOf(run.history().setup()),
              "first:0-40 long:10-100 long:150-260 short:150-230 late:150-230");
    EXPECT_EQ(run.history().ending()->jobFailures, 1);
    std::vector<std::string> texts;
    texts.reserve(run.history().steps().size());
    for (std::size_t index = 0; index < run.history().steps().size(); ++index)
        texts.push_back(stepText(setup, run.history().steps()[index]));
    EXPECT_THAT(texts,
                testing::IsSupersetOf(
                    {"maintenance is announced for all, from day 0 00:01:40 to day 0 00:02:30",
                     "job short can no longer end before the next maintenance",
                     "job long is stopped by the maintenance of all"}));
}

TEST(Maintenance, TheReasonNamesTheWindowAndTheReservationIsAtItsEnd) {
    const PlayedRun run(rampDown());
    const History& history = run.history();
    const JobId job = history.setup()->workload->find("long").value();
    for (const Time time : {Time(50s), Time(120s)}) {
        const WaitReport report =
            explainWait(history.stateAfter(history.at(time).step), job).value();
        EXPECT_EQ(report.reason, WaitReason::Maintenance);
        EXPECT_THAT(report.sentence,
                    HasSubstr("maintenance of all, from day 0 00:01:40 to day 0 00:02:30"));
        EXPECT_EQ(report.reservation.value().time, 150s);
        EXPECT_FALSE(report.missed);
    }
}

TEST(Maintenance, AWaitStopsBeingFragmentationOnceTheHeadCannotEndInTime) {
    // Two units are free, but they are not neighbours. The head needs 300 s.
    const PlayedRun run(R"(network = "mesh"
dims = "3x1x1"
max-hops = 1
allocator = "first-fit"
job = [{run = 1000, positions = [[1], [0], [0]]}, {run = 300, size = 2}]
event = [{at = 1000, action = "maintenance", target = "all", duration = 10}])");
    const History& history = run.history();
    const Summary& summary = *history.ending();
    const double fragmented =
        unitSecondsOf(summary, Capacity::NoShape, 3) + unitSecondsOf(summary, Capacity::NoLinks, 3);
    EXPECT_NEAR(fragmented, 2 * 700, 1e-4);
    EXPECT_NEAR(unitSecondsOf(summary, Capacity::Maintenance, 3), 2 * 300, 1e-4);
    const auto totals = totalsByReason(reasonHistory(history, JobId{1}, history.at(1100s)));
    EXPECT_EQ(totals.at(WaitReason::Maintenance), 310s - kTick);
}

TEST(Maintenance, RunsDifferFromTheAnnouncementOfAWindowThatOnlyOneHas) {
    const RunSetupPtr planned = setupOf(rampDown());
    const std::string second =
        "[[event]]\naction = 'maintenance'\ntarget = 0\nduration = 5\nat = 300\n";
    EXPECT_EQ(firstDifference(*planned, *setupOf(rampDown(second))), 0s);
    EXPECT_EQ(firstDifference(*planned, *setupOf(rampDown(second + "announced = 70"))), 70s);
    EXPECT_EQ(
        firstDifference(*planned,
                        *setupOf(rampDown("[[event]]\nat = 60\naction = 'fail-unit'\ntarget = 0"))),
        60s);
}

TEST(Maintenance, ExplanationsAskWhatTheSchedulerAsked) {
    int heldBack = 0;
    for (int seed = 0; seed < 34 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Timeline timeline(maintainedRun(seed, 25).setup());
        timeline.extendToEnd();
        const History& history = timeline.history();
        Simulation state(history.setup());
        while (const auto step = state.step()) {
            if (step->kind == StepKind::Start) {
                EXPECT_EQ(explainStart(history, state.stepsTaken() - 1).weighing.answer,
                          *step->placement);
            }
            if (step->kind != StepKind::Arrive) continue;
            const auto report = explainWait(state, step->job);
            if (!report) continue;
            EXPECT_FALSE(report->blockers.empty()) << report->sentence;
            if (report->reason != WaitReason::Maintenance) continue;
            EXPECT_THAT(report->sentence, HasSubstr("maintenance of some"));
            ++heldBack;
        }
    }
    EXPECT_GT(heldBack, 30);
}

/// A hundred jobs, none overdue, with a window on half the machine.
Scenario busyWithAWindow(const std::string& machine) {
    return scenarioOf(machine + "\njobs = 100\nevent = [{at = '6h', action = 'maintenance', "
                                "target = 'x=0-1', duration = '2h'}]");
}

void expectKeptClear(const Scenario& scenario) {
    const Summary summary = runToEnd(setupOf(scenario)).summary;
    EXPECT_EQ(summary.jobsCompleted, 100);
    EXPECT_EQ(summary.jobFailures, 0);
    EXPECT_GT(summary.capacity[static_cast<int>(Capacity::Maintenance)], 0);
}

TEST(Maintenance, EverySchedulerAndGridAllocatorKeepsClear) {
    for (const SchedulerEntry& scheduler : schedulers()) {
        Scenario scenario = busyWithAWindow("network = 'grid-torus'\ndims = '4x4'");
        scenario.settings.set("scheduler", scheduler.name);
        for (const AllocatorEntry& allocator : kindOf(scenario).allocators) {
            SCOPED_TRACE(allocator.name);
            scenario.settings.set("allocator", allocator.name);
            expectKeptClear(scenario);
        }
    }
}

TEST(Maintenance, AnExternalAllocatorKeepsClear) {
    const TempFolder folder;
    Scenario scenario = busyWithAWindow("dims = '4x2x2'");
    useCommand(scenario, exampleCommand("first_fit.py"), folder.path());
    expectKeptClear(scenario);
}

TEST(Maintenance, NeedsALengthAndAnAnnouncementInTime) {
    const std::string window = "[[event]]\nat = 10\naction = 'maintenance'\ntarget = 'all'\n";
    EXPECT_EQ(refusalOf(window), R"(test.toml:1: this [[event]] needs "duration")");
    EXPECT_THAT(refusalOf(window + "duration = 0"), HasSubstr("a duration above 0"));
    EXPECT_THAT(refusalOf(window + "duration = 1\nannounced = 11"), HasSubstr("announced after"));
}

} // namespace
} // namespace toroscope::test
