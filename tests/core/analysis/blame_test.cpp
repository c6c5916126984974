#include "core/analysis/explain/decision.h"
#include "core/base/cancelled.h"
#include "core/report/blame_report.h"
#include "core/scenario/scenario_file.h"
#include "tests/core/policy/own_program_test.h"
#include "tests/support/machines.h"
#include "tests/support/paths.h"
#include "tests/support/plain_allocators.h"
#include "tests/support/pods.h"
#include "tests/support/random_grids.h"
#include "tests/support/random_runs.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope::test {
namespace {

using testing::HasSubstr;

Blame blameOf(const RunSetupPtr& setup) {
    Timeline timeline(setup);
    timeline.extendToEnd();
    return blameRun(timeline.history());
}

BlameReport blameReportOf(const RunSetupPtr& setup, const Blame* other = nullptr) {
    return reportOn(std::make_shared<const Blame>(blameOf(setup)), {}, other);
}

/// Against the engine's own tally.
void expectBlameAddsUp(const Blame& blame) {
    const Summary& summary = *blame.history.ending();
    const double capacity = summary.makespan / 3600 * blame.setup().machine->unitCount();
    for (const Capacity idle : kBlamedClasses) {
        const double expected = summary.capacity.at(static_cast<int>(idle)) * capacity;
        double charged = blame.refused.of(idle);
        for (const BlamedDecision& decision : blame.decisions)
            charged += decision.charge.of(idle);
        for (const BlamedOutage& outage : blame.outages)
            charged += outage.charge.of(idle);
        double inPatterns = 0;
        for (const BlamePattern& pattern : patternsOf(blame, idle))
            inPatterns += pattern.unitHours;
        for (const double sum : {blame.total.of(idle), charged, inPatterns})
            EXPECT_NEAR(sum, expected, 1e-10 * capacity) << static_cast<int>(idle);
    }
    EXPECT_TRUE(std::ranges::is_sorted(blame.decisions, std::greater{},
                                       [](const auto& each) { return each.charge.of(); }));
}

/// Goes through the job's life with it at the better place, and asks `judge` about the head.
void expectBetterIsTrue(const Blame& blame, const BlamedDecision& decision,
                        const Allocator& judge) {
    const Step& start = blame.startOf(decision);
    const BetterPlace& better = *decision.head.better;
    const PartList& parts = better.placement.parts;
    EXPECT_EQ(better.placement.unitCount, start.placement->unitCount);
    EXPECT_NE(better.placement.units(), start.placement->units());
    EXPECT_TRUE(explainStart(blame.history, decision.step).weighing.available.containsAll(parts));

    bool headWasTried = false;
    Simulation state = blame.history.stateAfter(decision.step + 1);
    do {
        const Occupancy& occupancy = state.occupancy();
        PartSet free = blame.setup().machine->allParts();
        free.remove(occupancy.down());
        free.remove(occupancy.draining());
        for (const auto& [key, running] : occupancy.byEstimatedEnd())
            if (running.job != start.job) free.remove(running.placement->parts);
        ASSERT_TRUE(free.containsAll(parts)) << "at step " << state.stepsTaken();
        if (state.stepsTaken() != better.moment.step) continue;
        free.remove(parts);
        const WaitingJob head = state.queue().head().value();
        state.maintenance().close(free, state.now(), head.estimate);
        EXPECT_EQ(head.job, decision.head.job);
        EXPECT_TRUE(judge.fits(state.outlook().question(head, free, Purpose::Probe)));
        EXPECT_TRUE(free.containsAll(better.forHead.parts));
        headWasTried = true;
    } while (state.step() && state.occupancy().find(start.job) != nullptr);
    EXPECT_TRUE(headWasTried);
}

int expectEachBetterIsTrue(const Blame& blame, const Allocator& judge) {
    int tried = 0;
    for (const BlamedDecision& decision : blame.decisions) {
        if (!decision.head.better) continue;
        expectBetterIsTrue(blame, decision, judge);
        ++tried;
    }
    return tried;
}

/// A line of 8 under first-fit. Jobs of these sizes fill it from x = 0. Those of a negative size
/// leave at 10 s, when a job of 3 comes, and the rest an hour later.
RunBuilder lineWithGaps(std::initializer_list<int> sizes) {
    RunBuilder run(machineFor(Network::Mesh, {8, 1, 1}), "fcfs");
    run.allocator = "first-fit";
    for (const int size : sizes)
        run.add(0, size < 0 ? 10 : 3610, meshOf({std::abs(size)}));
    run.add(10, 100, meshOf({3}));
    return run;
}

std::vector<std::string> chargesOf(const Blame& blame) {
    std::vector<std::string> charges;
    for (const BlamedDecision& decision : blame.decisions) {
        const JobId job = blame.startOf(decision).job;
        const auto& better = decision.head.better;
        charges.push_back(
            fmt::format("job {}: {:.2f}, {}", indexOf(job), decision.charge.of(),
                        better ? shortPlaceText(blame.setup(), job, better->placement) : "none"));
    }
    return charges;
}

using Charges = std::vector<std::string>;

TEST(Blame, AJobThatSplitsTheLinePaysForTheWait) {
    // . . 1 1 1 1 . .
    const BlameReport report = blameReportOf(lineWithGaps({-2, 4}).setup());
    const Blame& blame = *report.blame;
    ASSERT_EQ(blame.decisions.size(), 1);
    const BlamedDecision& decision = blame.decisions.front();
    EXPECT_DOUBLE_EQ(decision.charge.of(Capacity::NoShape), 4);
    EXPECT_EQ(decisionText(blame, decision),
              "Job 1 went to x 2-5. It kept job 2 (3×1×1 mesh) waiting for 1 h. With hindsight, at "
              "x 3-6 it would have left room.");
    ASSERT_EQ(report.patterns.size(), 1);
    EXPECT_EQ(patternText(report, report.patterns[0]),
              "4×1×1 meshes at x 2-5: 1 decision, 100% of the idle time; better at x 3-6");
}

TEST(Blame, ASmallJobPaysNothingWhereALargeOneIsEnoughToBlock) {
    // . . 1 1 1 1 . 3, and job 2 came to x = 6, so job 1 had nowhere better.
    EXPECT_EQ(chargesOf(blameOf(lineWithGaps({-2, 4, -1, 1}).setup())),
              Charges{"job 1: 3.00, none"});
}

TEST(Blame, ALargeJobThatCouldNotHaveHelpedPaysNothing) {
    // . 1 1 1 . 3 . .
    EXPECT_EQ(chargesOf(blameOf(lineWithGaps({-1, 3, -1, 1}).setup())),
              Charges{"job 3: 4.00, x 7"});
}

TEST(Blame, BlockersThatEachHadAChoiceShareBySize) {
    // . . 1 1 . 3 . .
    EXPECT_EQ(chargesOf(blameOf(lineWithGaps({-2, 2, -1, 1}).setup())),
              (Charges{"job 1: 3.33, x 6-7", "job 3: 1.67, x 7"}));
}

TEST(Blame, TheWarmUpIsLeftOut) {
    RunBuilder run = lineWithGaps({-2, 4});
    run.warmUp = 1810;
    EXPECT_EQ(chargesOf(blameOf(run.setup())), Charges{"job 1: 2.00, x 3-6"});
}

TEST(Blame, AFailedLinkPaysForTheJobThatNeedsIt) {
    RunBuilder run(machineFor(Network::Torus, {8, 1, 1}));
    run.add(10, 100, torusOf({8}));
    run.act(0, Action::FailLink, "x:0,0:0-2", 1810);
    const BlameReport report = blameReportOf(run.setup());
    EXPECT_TRUE(report.blame->decisions.empty());
    ASSERT_EQ(report.patterns.size(), 1);
    EXPECT_EQ(report.patterns[0].name, "link x:0,0:0-2 down");
    EXPECT_DOUBLE_EQ(report.blame->outages.at(0).charge.of(Capacity::FailedLink), 4);
}

TEST(Blame, AFailedUnitPaysWhereNoDecisionCouldHaveHelped) {
    // 0 0 0 0 . X . .
    RunBuilder run = lineWithGaps({4});
    run.act(5, Action::FailUnit, "5,0,0");
    const Blame alone = blameOf(run.setup());
    EXPECT_EQ(chargesOf(alone), Charges{});
    ASSERT_EQ(alone.outages.size(), 1);
    EXPECT_EQ(alone.outages[0].name, "unit 5,0,0");
    EXPECT_DOUBLE_EQ(alone.outages[0].charge.of(Capacity::NoShape), 3);
}

TEST(Blame, BesideAnotherRunTheExcessComesFirst) {
    const auto runWith = [](double smallJobsRun) {
        RunBuilder run = lineWithGaps({-2, 4});
        for (const int size : {-1, 3, -1, 1})
            run.add(10000, size < 0 ? 10 : 10 + smallJobsRun, meshOf({std::abs(size)}));
        run.add(10010, 100, meshOf({3}));
        return run.setup();
    };
    EXPECT_EQ(blameReportOf(runWith(1800)).patterns.at(0).name, "4×1×1 meshes at x 2-5");
    const Blame other = blameOf(runWith(900));
    const BlameReport report = blameReportOf(runWith(1800), &other);
    ASSERT_EQ(report.patterns.size(), 2);
    EXPECT_EQ(report.patterns[0].name, "1×1×1 meshes at x 5");
    EXPECT_EQ(report.patterns[0].unitHours, 2);
    EXPECT_EQ(report.patterns[0].unitHoursInOther, 1);
    EXPECT_EQ(report.patterns[1].excess(), 0);
}

TEST(Blame, FlatHasNothingToBlame) {
    const BlameReport report =
        blameReportOf(stormyRun(static_cast<int>(assortedMachines().size()) - 1, 60).setup());
    EXPECT_TRUE(report.patterns.empty());
    EXPECT_THAT(blameHeadline(report), HasSubstr("no place is worse than another"));
}

TEST(Blame, CanBeCancelled) {
    Timeline timeline(lineWithGaps({-2, 4}).setup());
    timeline.extendToEnd();
    const std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(blameRun(timeline.history(), stop.get_token()), Cancelled);
}

TEST(Blame, AddsUpOnSwitchedMachines) {
    IdleCharge seen;
    int stuck = 0;
    for (int seed = 0; seed < 68; ++seed) {
        SCOPED_TRACE(seed);
        RunBuilder run = seed % 2 == 0 ? eventfulRun(seed, 50) : stormyRun(seed, 50);
        if (seed % 5 == 0) run.warmUp = 205;
        if (seed % 7 == 0) run.allocator = "keep-room";
        const Blame blame = blameOf(run.setup());
        expectBlameAddsUp(blame);
        EXPECT_EQ(blame.refused.of(), 0);
        for (const Capacity idle : kBlamedClasses)
            seen.add(idle, blame.total.of(idle));
        stuck += blame.history.ending()->status == RunStatus::CannotCope ? 1 : 0;
    }
    for (const Capacity idle : kBlamedClasses)
        EXPECT_GT(seen.of(idle), 1);
    EXPECT_GT(stuck, 1);
}

TEST(Blame, EachBetterPlaceIsTrueOnSwitchedMachines) {
    int tried = 0;
    for (int seed = 0; seed < 48; ++seed) {
        SCOPED_TRACE(seed);
        const RunBuilder run = seed % 2 == 0 ? randomRun(seed, 50) : eventfulRun(seed, 50);
        if (!run.machine->lines()) continue;
        const RunSetupPtr setup = run.setup();
        const Blame blame = blameOf(setup);
        tried += expectEachBetterIsTrue(
            blame, *makePlainAllocator(run.allocator, setup->allocatorContext));

        // Overruled, the engine gives the job those very units and links.
        for (const BlamedDecision& decision : blame.decisions) {
            if (!decision.head.better) continue;
            const Step& start = blame.startOf(decision);
            const Placement& better = decision.head.better->placement;
            RunBuilder overruled = run;
            overruled.act(toSeconds(start.time), Action::OverruleJob, start.job, better.order);
            Simulation state(overruled.setup());
            while (state.stepsTaken() < decision.step)
                state.step();
            EXPECT_EQ(state.step().value().placement->parts, better.parts);
        }
    }
    EXPECT_GT(tried, 50);
}

TEST(Blame, AddsUpAndIsTrueOnAPod) {
    IdleCharge seen;
    int tried = 0;
    for (int seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        RunBuilder run = stormyRun(seed, 50, podWith(8));
        if (seed % 3 != 0) run.allocator = "fixed";
        const RunSetupPtr setup = run.setup();
        const Blame blame = blameOf(setup);
        expectBlameAddsUp(blame);
        EXPECT_EQ(blame.refused.of(), 0);
        tried += expectEachBetterIsTrue(blame, *setup->allocator);
        for (const Capacity idle : kBlamedClasses)
            seen.add(idle, blame.total.of(idle));
    }
    EXPECT_GT(seen.of(Capacity::NoShape), 1);
    EXPECT_GT(seen.of(Capacity::FailedLink), 1);
    EXPECT_EQ(seen.of(Capacity::NoLinks), 0) << "slices never compete for wiring";
    EXPECT_GT(tried, 0);
}

TEST(Blame, MaintenanceWindowsAreNobodysFault) {
    int tried = 0;
    for (int seed = 0; seed < 68; ++seed) {
        SCOPED_TRACE(seed);
        const RunSetupPtr setup = maintainedRun(seed, 40).setup();
        const Blame blame = blameOf(setup);
        expectBlameAddsUp(blame);
        EXPECT_EQ(blame.refused.of(), 0);
        for (const BlamedOutage& outage : blame.outages)
            EXPECT_NE(outage.name, "units some");
        tried += expectEachBetterIsTrue(blame, *setup->allocator);
    }
    EXPECT_GT(tried, 20);
}

TEST(Blame, ABetterPlaceKeepsClearOfAWindow) {
    // The job would have ended before the window, but its estimate says otherwise.
    RunBuilder run = lineWithGaps({-2, 4});
    run.workload.jobs[1].estimate = fromSeconds(9000);
    run.act(8000, Action::Maintenance, "6,0,0", 60);
    EXPECT_EQ(chargesOf(blameOf(run.setup())), Charges{"job 1: 4.00, none"});
}

TEST(Blame, AddsUpAndIsTrueOnGrids) {
    int tried = 0;
    for (int seed = 0; seed < 80; ++seed) {
        SCOPED_TRACE(seed);
        Scenario scenario = scenarioOf(randomGridScenario(seed, seed % 3 == 0));
        if (seed >= 20) scenario.settings.set("allocator", "first-fit");
        const RunSetupPtr setup = setupOf(scenario);
        const Blame blame = blameOf(setup);
        expectBlameAddsUp(blame);
        EXPECT_EQ(blame.refused.of(), 0);
        tried += expectEachBetterIsTrue(blame, *setup->allocator);
    }
    EXPECT_GT(tried, 10);
}

TEST(Blame, AddsUpInAReplayThatIsTakenOver) {
    int loggedAndBlamed = 0;
    for (int hour = 8; hour < 16; ++hour) {
        Scenario scenario =
            openScenario(sourceDir() / "samples/replay/tuesday.toml").study.scenario();
        scenario.settings.set("takeover-at", std::to_string(hour * 3600));
        const RunSetupPtr setup = setupOf(scenario);
        const Blame blame = blameOf(setup);
        expectBlameAddsUp(blame);
        expectEachBetterIsTrue(blame, *setup->allocator);
        for (const BlamedDecision& decision : blame.decisions) {
            if (blame.startOf(decision).startedBy != StartedBy::Log) continue;
            EXPECT_FALSE(decision.head.better);
            ++loggedAndBlamed;
        }
    }
    EXPECT_GT(loggedAndBlamed, 0);
}

using BlameOwnAllocator = OwnProgramTest;

TEST_F(BlameOwnAllocator, AProgramIsBlamedLikeTheBuiltInThatItCopies) {
    for (const auto& [example, machine] :
         {std::pair("first_fit.py", "network = 'mesh'\ndims = '4x4x2'"),
          std::pair("grid_first_fit.py", "network = 'grid-mesh'\ndims = '6x6'")}) {
        SCOPED_TRACE(example);
        Scenario scenario = scenarioOf(
            std::string("allocator = 'first-fit'\nscheduler = 'fcfs'\nload = 0.6\njobs = 80\n") +
            machine);
        const RunSetupPtr builtIn = setupOf(scenario);
        folder.write("counted.sh", "tee questions | " + exampleCommand(example));
        useCommand(scenario, "sh counted.sh", folder.path());
        Timeline timeline(setupOf(scenario));
        timeline.extendToEnd();
        const auto questions = [&] { return std::ranges::count(folder.read("questions"), '\n'); };
        const auto ofTheRun = questions();
        const Blame blame = blameRun(timeline.history());
        EXPECT_LT(questions() - ofTheRun, 2 * ofTheRun);
        expectBlameAddsUp(blame);
        EXPECT_NEAR(blame.total.of(), blameOf(builtIn).total.of(), 1e-9);
        EXPECT_GT(expectEachBetterIsTrue(blame, *builtIn->allocator), 0);
    }
}

TEST_F(BlameOwnAllocator, ARefusalWithNothingInTheWayIsTheProgramsOwn) {
    const BlameReport report = blameReportOf(setupOf(scenarioWith(
        "network = 'grid-mesh'\ndims = '4x2'\n"
        "job = [{id = 1, run = 100, size = 2}, {id = 2, submit = 3600, run = 50, size = 2}]",
        pythonAllocator("return {'placement': {'nodes': free[:2]} if q['time'] > 0 else None}",
                        "{'needs': ['time']}"))));
    EXPECT_DOUBLE_EQ(report.blame->refused.of(), 8);
    ASSERT_EQ(report.patterns.size(), 1);
    EXPECT_EQ(report.patterns[0].kind, BlamePattern::Kind::Refusals);
}

// To save a link, fewest-links then puts half-machine jobs across the middle of the machine.
TEST(Blame, FindsTheHalfMachineJobsAfterOneLinkFails) {
    const auto log = realLog(kSdscLog);
    if (!log) GTEST_SKIP() << "set TOROSCOPE_WORKLOADS to a folder with the archive's logs";
    Scenario scenario =
        scenarioOf("scale = 4\nload = 1\n"
                   "event = [{at = 27340000, action = 'fail-link', target = 'x:0,0:2-4'}]");
    scenario.settings.set("workload", log->string());
    const BlameReport report = blameReportOf(setupOf(scenario));
    expectBlameAddsUp(*report.blame);
    const BlamePattern& top = report.patterns.at(0);
    EXPECT_EQ(top.name, "8×8×4 tori at z 1-4");
    EXPECT_EQ(top.placed, 2 + 287); // before the failure, and after it
}

} // namespace
} // namespace toroscope::test
