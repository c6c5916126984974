#include "core/analysis/whatif/comparison.h"
#include "core/analysis/whatif/disturbance.h"
#include "core/analysis/whatif/plans.h"
#include "core/base/cancelled.h"
#include "core/base/random.h"
#include "core/engine/batch.h"
#include "core/report/effects_text.h"
#include "core/report/what_if_report.h"
#include "core/scenario/redraw.h"
#include "core/scenario/what_if_targets.h"
#include "tests/support/paths.h"
#include "tests/support/scenario_text.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class Repeats : public testing::Test {
protected:
    static Effects compared(const std::string& a, const std::string& b,
                            std::optional<Time> horizon = {}, const RepeatOptions& options = {}) {
        const History inA = wholeHistoryOf(setupOf(a));
        const History inB = wholeHistoryOf(setupOf(b));
        return runRepeats(planComparison(inA, inB, compareRuns(inA, inB, horizon)), options)[0];
    }

    static WhatIf outage(const History& base, Action action,
                         const std::vector<std::string>& targets, std::optional<Time> duration) {
        return {eventsOnTargets(*base.setup(), {.action = action, .duration = duration}, targets)};
    }

    /// Effects on work with these differences.
    static Effects ofDifferences(const std::vector<double>& differences) {
        Effects effects(false);
        for (const double difference : differences) {
            SideFigures b;
            b.work.back() = difference;
            effects.add(1, {.until = 24h, .wholeRun = false}, {}, b);
        }
        return effects;
    }

    const std::string busy = "dims = '4x4x2'\njobs = 300\nload = 1\n";
    const std::string few = "network = 'flat'\ndims = 2\njob = [{run = 100, size = 2}, "
                            "{submit = 10, run = 20, size = 2}]\n";
};

TEST_F(Repeats, ADisturbanceKeepsThePastAndShortensTheRestByUpToOnePercent) {
    const History run = wholeHistoryOf(setupOf(busy + "failure-rate = 0.5\nrepair-hours = 1"));
    const Time from = run.knownUntil() / 2;
    const Simulation fork = stateBefore(run, from);
    const RunSetupPtr disturbed = disturbedSetup(fork, from, 3);

    std::vector<bool> started(run.setup()->workload->jobs.size());
    const StepLog steps = runToEnd(disturbed).steps;
    for (std::size_t index = 0; index < fork.stepsTaken(); ++index) {
        const Step& step = run.steps()[index];
        ASSERT_EQ(steps[index].time, step.time);
        ASSERT_EQ(steps[index].job, step.job);
        if (step.kind == StepKind::Start) started[indexOf(step.job)] = true;
    }
    for (std::size_t job = 0; job < started.size(); ++job) {
        const double share = toSeconds(disturbed->workload->jobs[job].run) /
                             toSeconds(run.setup()->workload->jobs[job].run);
        EXPECT_TRUE(started[job] ? share == 1 : share >= 0.99 && share < 1) << job;
    }
}

TEST_F(Repeats, AnyRepeatIsAScenarioOfItsOwn) {
    const std::string cut =
        "event = [{at = 50000, action = 'fail-unit', target = 'z=0', duration = 9000}]\n";
    const Effects effects = compared(busy, busy + cut, {}, {.repeats = 3});
    for (const Effects::Repeat& repeat : effects.repeats()) {
        const std::string again = fmt::format("{}repeat = {}\nrepeat-from = {}\n", busy,
                                              repeat.number, exactSeconds(repeat.from));
        const Summary a = runToEnd(setupOf(again)).summary;
        const Summary b = runToEnd(setupOf(again + cut)).summary;
        EXPECT_NEAR(repeat.difference.utilization, b.utilization - a.utilization, 1e-12);
        EXPECT_NEAR(repeat.difference.meanWait, b.meanWait - a.meanWait, 1e-6);
        EXPECT_NE(repeat.difference.meanWait, 0);
    }
}

TEST_F(Repeats, SettingsAreComparedOnFreshDrawsSoALuckySeedDoesNotWin) {
    const Scenario a = scenarioOf(busy);
    const Scenario b = scenarioOf(busy + "seed = 2");
    const RepeatPlan plain = planSettings(wholeHistoryOf(setupOf(a)), {setupOf(b)});
    ASSERT_NE(runRepeats(plain, {.repeats = 8})[0].on(kWaitEffect).verdict,
              EffectVerdict::TooClose);

    const Effects effects = runRepeats(withFreshDraws(plain, {a, b}), {.repeats = 8})[0];
    EXPECT_EQ(effects.on(kWaitEffect).verdict, EffectVerdict::TooClose);
    const Effects::Repeat& third = effects.repeats()[2];
    const auto waitIn = [&](const Scenario& side) {
        return runToEnd(setupOf(asInRepeat(side, effects.variation(), 3, third.from)))
            .summary.meanWait;
    };
    EXPECT_NEAR(third.difference.meanWait, waitIn(b) - waitIn(a), 1e-6);

    const Scenario cut = scenarioOf(busy + "event = [{at = 9, action = 'kill-job', target = 1}]");
    EXPECT_EQ(withFreshDraws(plain, {a, cut}).variation, Variation::Disturbed);
}

TEST_F(Repeats, IntervalsHoldZeroNineteenTimesInTwentyWhenOnlyTheDisturbanceDiffers) {
    constexpr int kTrials = 300;
    constexpr int kRepeats = 8;
    const History run = wholeHistoryOf(setupOf("dims = '4x4x1'\njobs = 60\nload = 1.2"));
    const Time from = run.knownUntil() / 8;
    const Simulation fork = stateBefore(run, from);
    std::array<int, kEffectMetrics.size()> holdZero{};
    for (int trial = 0; trial < kTrials; ++trial) {
        const auto startOf = [&](int number) {
            const auto stateOf = [&, number](std::size_t side) {
                Simulation state = fork;
                const int stream = 2 * (trial * kRepeats + number) + static_cast<int>(side);
                state.adopt(disturbedSetup(fork, from, stream));
                return state;
            };
            return RepeatStart{{.from = from, .until = 5 * from, .wholeRun = trial % 2 == 0},
                               stateOf};
        };
        const Effects effects =
            runRepeats({.startOf = startOf}, {.repeats = kRepeats, .threads = 1})[0];
        for (std::size_t index = 0; index < holdZero.size(); ++index) {
            const Effect effect = effects.on(kEffectMetrics[index]);
            ASSERT_GT(effect.ci95, 0);
            holdZero[index] += effect.verdict == EffectVerdict::TooClose ? 1 : 0;
        }
    }
    RecordProperty("held", testing::PrintToString(holdZero));
    // Three standard deviations either side of 285.
    EXPECT_THAT(holdZero, testing::Each(testing::AllOf(testing::Ge(274), testing::Le(296))));
}

TEST_F(Repeats, TheResultIsTheSameOnAnyNumberOfThreadsAndNarrowsInOrder) {
    const History base = wholeHistoryOf(setupOf(busy));
    const WhatIf whatIf = outage(base, Action::FailUnit, {"each-z-plane", "0,0,0"}, 3h);
    std::vector<std::size_t> seen;
    const auto note = [&](const std::vector<Effects>& all) {
        seen.push_back(all.back().repeats().size());
    };
    const auto jsonOn = [&](int threads) {
        return whatIfJson(*base.setup(), whatIf,
                          runRepeats(planWhatIf(base, whatIf), {4, threads, note}));
    };
    EXPECT_EQ(jsonOn(1), jsonOn(5));
    EXPECT_THAT(seen, testing::ElementsAre(1, 2, 3, 4, 1, 2, 3, 4));
}

TEST_F(Repeats, CanBeCancelled) {
    std::stop_source stop;
    const History base = wholeHistoryOf(setupOf(busy));
    const RepeatPlan plan = planWhatIf(base, outage(base, Action::FailUnit, {"z=0"}, 1h));
    const auto cancel = [&](const std::vector<Effects>&) { stop.request_stop(); };
    EXPECT_THROW(runRepeats(plan, {kMostRepeats, 2, cancel}, stop.get_token()), Cancelled);
}

TEST_F(Repeats, AFewHandWrittenJobsAreComparedExactly) {
    const Effects effects = compared(
        few, few + "event = [{at = 30, action = 'fail-unit', target = 0, duration = 30}]", 60s);
    EXPECT_TRUE(effects.isExact());
    EXPECT_THAT(effects.on(kWorkEffect),
                testing::FieldsAre(testing::DoubleNear(-2 * 30 / 3600.0, 1e-12), 0,
                                   EffectVerdict::Worse, "unit"));
    EXPECT_NEAR(effects.on(kUtilizationEffect).mean, -0.5, 1e-12);
    // One job is waiting at the fork, and B's queue holds one more for 30 s.
    EXPECT_NEAR(effects.on(kWaitEffect).mean, 30, 1e-9);
    EXPECT_THAT(methodText(effects), HasSubstr("compared exactly"));
}

TEST_F(Repeats, TheSameRunHasNoEffect) {
    const Effects effects = compared(busy, busy);
    for (const EffectMetric& metric : kEffectMetrics)
        EXPECT_THAT(effects.on(metric), testing::FieldsAre(0, 0, EffectVerdict::TooClose, "unit"));
}

TEST_F(Repeats, AMachineThatIsOnlyKeptBusyIsNotBetter) {
    const std::string idle = "dims = '4x4'\njobs = 60\nload = 0.2\n";
    const std::string grid = idle + "network = 'grid-mesh'\n";
    const std::string failing =
        idle + "network = 'flat'\nunit-failure-rate = 1\nrepair-hours = 0.01\n";
    const std::string paging = "network = 'grid-mesh'\ndims = '4x4'\njobs = 60\nmean-gap = 9000\n"
                               "allocator = 'paging'\n";
    const std::string talking = grid + "pattern = 'all-to-all'\nflit-time = 1\n";
    for (const auto& [a, b] : {std::pair(failing, failing + "on-failure = 'restart'"),
                               {paging, paging + "page-size = 2"},
                               {talking, talking + "hop-delay = 300"}}) {
        const Effects effects = compared(a, b, {}, {.repeats = 4});
        ASSERT_GT(runToEnd(setupOf(b)).summary.utilization,
                  runToEnd(setupOf(a)).summary.utilization)
            << b;
        for (const EffectMetric& metric : kEffectMetrics)
            EXPECT_NE(effects.on(metric).verdict, EffectVerdict::Better) << metric.key << '\n' << b;
    }
}

TEST_F(Repeats, ARunThatGivesUpIsWorseInEveryWay) {
    const Effects effects =
        compared(few, few + "event = [{at = 30, action = 'fail-unit', target = 0}]");
    EXPECT_EQ(effects.stuckInB(), 1);
    for (const EffectMetric& metric : kEffectMetrics)
        EXPECT_EQ(effects.on(metric).verdict, EffectVerdict::Worse) << metric.key;
}

TEST_F(Repeats, WheneverPutsEachRepeatAtAnotherMomentAndRanksTheTargets) {
    const History base =
        wholeHistoryOf(setupOf("network = 'flat'\ndims = 32\njobs = 600\nload = 1.5"));
    WhatIf whatIf = outage(base, Action::FailUnit, {"0-7", "all", "0-19"}, 4h);
    whatIf.horizon = 4h;
    const std::vector<Effects> effects = runRepeats(planWhatIf(base, whatIf), {});
    EXPECT_TRUE(effects[0].hasSeveralMoments());
    EXPECT_EQ(effects[0].workOverTime().back().mean, effects[0].on(kWorkEffect).mean);

    const Ranking ranking = rankingOf(effects);
    EXPECT_EQ(ranking.entries[0].change, 1U);
    EXPECT_EQ(ranking.entries[2].change, 0U);
    EXPECT_TRUE(ranking.endsDiffer);
    // With every node down, all that the other side did is lost.
    EXPECT_THAT(ranking.entries[0].effect.mean,
                testing::AllOf(testing::Ge(-128), testing::Lt(-90)));
}

TEST_F(Repeats, AMaintenanceWindowIsAnnouncedInTimeToHitNoJob) {
    const History base =
        wholeHistoryOf(setupOf("network = 'flat'\ndims = 32\njobs = 2000\nload = 1"));
    const auto effectsOf = [&](Action action) {
        WhatIf whatIf = outage(base, action, {"all"}, 4h);
        whatIf.horizon = 4h;
        return runRepeats(planWhatIf(base, whatIf), {.repeats = 6})[0];
    };
    const Effects planned = effectsOf(Action::Maintenance);
    const Effects sudden = effectsOf(Action::FailUnit);
    EXPECT_EQ(planned.extraStops(), 0);
    EXPECT_GT(sudden.extraStops(), 0);
    // The machine empties before the window, and that is part of its cost.
    EXPECT_LT(planned.on(kWorkEffect).mean, sudden.on(kWorkEffect).mean);
}

TEST_F(Repeats, AWindowIsMeasuredFromItsStartAndItsVictimsAreFound) {
    const auto window = [&](const std::string& more) {
        return wholeHistoryOf(setupOf(busy +
                                      "event = [{at = '12h', action = 'maintenance', target = "
                                      "'all', duration = '2h'" +
                                      more + "}]"));
    };
    const History none = wholeHistoryOf(setupOf(busy));
    const History planned = window("");
    const Comparison comparison = compareRuns(none, planned, 1h);
    EXPECT_LT(comparison.from, 12h);
    EXPECT_EQ(comparison.until, 13h);
    const Effects effects =
        runRepeats(planComparison(none, planned, comparison), {.repeats = 2})[0];
    EXPECT_EQ(effects.yardstick().until, 13h);
    EXPECT_THAT(effectSentences(effects, "B"), HasSubstr("hile the machine empties and for 1 h"));
    EXPECT_GT(compareRuns(planned, window(", announced = '12h'"), {}).victims.jobs, 0);
}

TEST_F(Repeats, ATargetThatStrandsJobsComesFirstHoweverLittleWorkItCosts) {
    const History base = wholeHistoryOf(
        setupOf("network = 'flat'\ndims = 3\njob = [{run = 50, size = 1}, {submit = 60, run = 1, "
                "size = 3}]\nevent = [{at = 55, action = 'repair-unit', target = 0}]"));
    WhatIf whatIf = outage(base, Action::FailUnit, {"0", "2"}, std::nullopt);
    whatIf.at = 10s;
    const std::vector<Effects> effects = runRepeats(planWhatIf(base, whatIf), {});
    const Ranking ranking = rankingOf(effects);
    EXPECT_EQ(ranking.entries[0].change, 1U);
    EXPECT_EQ(standingText(ranking.entries[0]), "cannot cope");
    EXPECT_THAT(whatIfHeadline(*base.setup(), whatIf, effects, ranking),
                HasSubstr("can never run after the loss of 2."));
}

TEST_F(Repeats, AMomentInTheWarmUpIsRefused) {
    const History base = wholeHistoryOf(setupOf(busy + "warm-up = '20h'"));
    WhatIf whatIf = outage(base, Action::FailUnit, {"all"}, 2h);
    whatIf.at = 2h;
    EXPECT_THROW(planWhatIf(base, whatIf), InputError);
}

TEST_F(Repeats, AWindowWhoseNoticeBeginsInTheWarmUpIsRefused) {
    const History base = wholeHistoryOf(
        setupOf("network = 'flat'\ndims = 2\nwarm-up = '2h'\n"
                "job = [{run = '1h', size = 2}, {submit = '9h', run = 60, size = 1}]"));
    WhatIf whatIf = outage(base, Action::Maintenance, {"all"}, 1h);
    whatIf.at = 3h - 1s;
    EXPECT_THAT([&] { planWhatIf(base, whatIf); },
                testing::ThrowsMessage<InputError>(HasSubstr("in the warm-up")));
    whatIf.at = 3h;
    EXPECT_EQ(planWhatIf(base, whatIf).startOf(1).yardstick.from, 2h);
}

TEST_F(Repeats, ProgressMovesWithinARun) {
    const History base = wholeHistoryOf(setupOf(busy));
    const RepeatPlan plan = planWhatIf(base, outage(base, Action::Maintenance, {"all"}, 1h));
    std::vector<double> shares;
    runRepeats(plan, {.repeats = 2, .onProgress = [&](double share) { shares.push_back(share); }});
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_LT(shares.front(), 0.01);
    EXPECT_NEAR(shares.back(), 1, 1e-9);
}

TEST_F(Repeats, AmongManyHarmlessChangesTheRealOneStandsOut) {
    Random random(1, "noise");
    std::vector<Effects> effects;
    for (int change = 0; change < 400; ++change) {
        std::vector<double> differences(16);
        std::ranges::generate(differences,
                              [&] { return random.uniform() - (change == 77 ? 1.2 : 0.5); });
        effects.push_back(ofDifferences(differences));
    }
    const Ranking ranking = rankingOf(effects);
    const auto missesZero = [](const Ranking::Entry& entry) {
        return entry.effect.verdict != EffectVerdict::TooClose;
    };
    EXPECT_GT(std::ranges::count_if(ranking.entries, missesZero), 10);
    // The rule allows a rare false alarm beside a real finding.
    EXPECT_LE(std::ranges::count_if(ranking.entries, &Ranking::Entry::standsOut), 2);
    EXPECT_TRUE(ranking.entries[0].standsOut);
    EXPECT_EQ(ranking.entries[0].change, 77U);

    effects.erase(effects.begin() + 77);
    EXPECT_FALSE(rankingOf(effects).endsDiffer);
}

TEST_F(Repeats, FiguresHaveNoMoreDigitsThanTheirIntervalSupports) {
    EXPECT_EQ(effectFigure(kWorkEffect, {-18537.2, 3149}), "-18,500 ± 3,100 unit-hours");
    EXPECT_EQ(effectFigure(kUtilizationEffect, {0.05754, 0.00412}), "+5.75 ± 0.41 points");
    EXPECT_EQ(effectFigure(kWaitEffect, {-12960, 6840}), "-3.6 ± 1.9 h");
    EXPECT_EQ(effectFigure(kWaitEffect, {15, 0}), "+15.0 s");
    EXPECT_EQ(effectSentences(ofDifferences({-90, -100, -110}), "B"),
              "Within 1 d, B costs 100 ± 25 unit-hours of work.");
    EXPECT_EQ(effectSentences(ofDifferences({-10, 0, 40}), "B"),
              "Too close to tell: within 1 d, B changes work by +10 ± 66 unit-hours.");
}

TEST_F(Repeats, WorkIsCountedInTheMachinesOwnUnits) {
    const std::string grid =
        "network = 'grid-mesh'\ndims = '2x2'\njob = [{run = 7200, size = 4}]\n";
    const History base = wholeHistoryOf(setupOf(grid));
    WhatIf whatIf = outage(base, Action::FailUnit, {"0,0"}, 1h);
    whatIf.at = 600s;
    whatIf.horizon = 1h;
    EXPECT_THAT(effectSentences(runRepeats(planWhatIf(base, whatIf), {})[0], "it"),
                HasSubstr("costs 4.00 node-hours of work"));
    EXPECT_EQ(effectFigure(kWorkEffect, compared(grid, grid).on(kWorkEffect)), "0 node-hours");
}

TEST_F(Repeats, OnTheStandardRunRealLossesAreWorseAndNoOutageIsBetter) {
    const auto log = realLog(kSdscLog);
    if (!log) GTEST_SKIP() << "the SDSC log is absent";
    const History base =
        wholeHistoryOf(setupOf(fmt::format("workload = '{}'\nscale = 4\nload = 1", log->string())));
    const auto effectsOf = [&](Action action, const std::string& target,
                               std::optional<Time> lasts) {
        WhatIf whatIf = outage(base, action, {target}, lasts);
        whatIf.at = 27'340'000s;
        whatIf.horizon = 28 * 24h;
        return runRepeats(planWhatIf(base, whatIf), {})[0];
    };
    for (const Effects& loss : {effectsOf(Action::FailUnit, "z=3", 7 * 24h),
                                effectsOf(Action::FailLink, "x:0,0:2-4", std::nullopt)})
        EXPECT_EQ(loss.on(kWorkEffect).verdict, EffectVerdict::Worse);
    for (const Effects& day :
         {effectsOf(Action::FailLink, "z:1,0:1-3", 24h),
          effectsOf(Action::FailLink, "y:5,0:2-3", 24h), effectsOf(Action::FailUnit, "z=3", 24h)})
        for (const EffectMetric& metric : kEffectMetrics)
            EXPECT_NE(day.on(metric).verdict, EffectVerdict::Better) << metric.key;
}

} // namespace
} // namespace toroscope::test
