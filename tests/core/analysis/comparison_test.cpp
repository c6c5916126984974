#include "core/analysis/whatif/effects.h"
#include "core/engine/timeline.h"
#include "core/report/comparison_report.h"
#include "tests/support/scenario_text.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::FieldsAre;

/// Left alone, its jobs run 0-100, 100-120 and 120-130.
class ComparedRuns : public testing::Test {
protected:
    static std::string with(std::string_view events,
                            std::string_view settings = "network = 'flat'") {
        return fmt::format("{}\ndims = 2\nevent = [{}]\n{}", settings, events,
                           "job = [{run = 100, size = 2}, {submit = 10, run = 20, size = 2}, "
                           "{submit = 20, run = 10, size = 2}]");
    }

    static Comparison compare(const std::string& a, const std::string& b,
                              std::optional<Time> horizon = {}) {
        Timeline first(setupOf(a));
        Timeline second(setupOf(b));
        first.extendToEnd();
        second.extendToEnd();
        return compareRuns(first.history(), second.history(), horizon);
    }

    static std::string headlineOf(const Comparison& comparison) {
        const Effects exact;
        return comparisonHeadline(comparison, &exact);
    }

    const std::string outage = "{at = 30, action = 'fail-unit', target = 0, duration = 50},";
};

TEST_F(ComparedRuns, ARunThatGivesUpGainsNothing) {
    const Comparison dead = compare(with(""), with("{at = 30, action = 'fail-unit', target = 0}"));
    EXPECT_THAT(headlineOf(dead),
                testing::EndsWith("nothing is redone. 3 jobs never finish in B. A completes 3 "
                                  "jobs and B 0, so their whole-run figures do not compare."));
    for (const MetricRow& row : differenceRows(dead))
        EXPECT_TRUE(row.label != "Makespan" || row.difference == "n/a");
}

TEST_F(ComparedRuns, OnAGridTheTimeRunningIsCompared) {
    const Comparison slower = compare(with("", "network = 'grid-mesh'"),
                                      with("", "network = 'grid-mesh'\npattern = 'all-to-all'"));
    // Five messages of eight flits over one hop of three: 55 s more for each job.
    EXPECT_THAT(headlineOf(slower),
                testing::HasSubstr("A job runs for 43.3 s in A and 98.3 s in B"));
    EXPECT_THAT(differenceRows(slower),
                testing::Contains(testing::Field(&MetricRow::label, "Mean time running")));
}

TEST_F(ComparedRuns, TheSameRunHasNoDifferences) {
    const Comparison same = compare(with(outage), with(outage));
    EXPECT_FALSE(same.parting);
    EXPECT_THAT(same.changes, testing::IsEmpty());
    EXPECT_THAT(differenceRows(same), testing::Each(testing::Field(&MetricRow::difference, "")));
    EXPECT_EQ(headlineOf(same), "The same jobs run at the same times and in the same "
                                "places. Utilization and makespan are the same.");
}

TEST_F(ComparedRuns, AVictimStandsApartFromTheKnockOn) {
    const Comparison cut = compare(with(""), with(outage));
    EXPECT_EQ(cut.parting.value().text, "In B only, job 1 is stopped by the loss of unit 0.");
    EXPECT_EQ(cut.from, 30s);
    EXPECT_THAT(cut.victims, FieldsAre(1, 50));
    EXPECT_THAT(cut.later, FieldsAre(2, 100));
    EXPECT_THAT(cut.earlier, FieldsAre(0, 0));
    EXPECT_EQ(headlineOf(cut),
              "1 job is hit directly. Checkpoints are assumed to be perfect, so nothing is redone. "
              "The job that is hit finishes 50 s later in B. As a knock-on, in B 2 jobs "
              "finish later (by 100 s in all). Over the whole run, B loses 27.78 points of "
              "utilization and takes 50 s longer.");
    const auto rows = differenceRows(cut);
    EXPECT_THAT(rows.at(0),
                FieldsAre("Utilization", "100.00%", "72.22%", "-27.78 points", testing::_));
    EXPECT_EQ(rows.at(1).label, "To the last arrival");
    EXPECT_THAT(rows.at(2), FieldsAre("Makespan", "2 min 10 s", "3 min", "+50 s", testing::_));

    const Comparison mended = compare(with(outage), with(""));
    EXPECT_THAT(mended.victims, FieldsAre(1, -50));
    EXPECT_THAT(mended.earlier, FieldsAre(2, -100));
}

TEST_F(ComparedRuns, OnlyTheVictimsLostWorkIsExact) {
    const std::string restarts = "network = 'flat'\non-failure = 'restart'";
    // Both have this one. It undoes 5 s of job 3 in A, and 45 s of job 1 in B.
    const std::string shared = "{at = 125, action = 'fail-unit', target = 1, duration = 1}";
    const Comparison cut = compare(with(shared, restarts), with(outage + shared, restarts));
    EXPECT_DOUBLE_EQ(cut.victimsLostUnitHours, 2 * 30 / 3600.0);
    EXPECT_EQ(exactFindings(cut),
              "1 job is hit directly, and loses 0.02 unit-hours more work in B.");
    EXPECT_THAT(onePairText(cut), testing::EndsWith("undo 0.04 unit-hours more work in B."));
    EXPECT_THAT(utilizationNote(cut), testing::HasSubstr("that jobs spend redoing lost work."));
    EXPECT_EQ(utilizationNote(compare(with(""), with(outage))), "");
}

TEST_F(ComparedRuns, TheHorizonLeavesOutLaterJobs) {
    const Comparison cut = compare(with(""), with(outage), 80s);
    EXPECT_EQ(cut.until, 110s);
    EXPECT_THAT(cut.later, FieldsAre(1, 50));
    EXPECT_DOUBLE_EQ(cut.utilizationInHorizonA, 1);
    EXPECT_DOUBLE_EQ(cut.utilizationInHorizonB, 30.0 / 80);
    EXPECT_EQ(compare(with(""), with(outage), kNever).until, 180s);
}

TEST_F(ComparedRuns, AKilledJobLetsOthersFinishEarlier) {
    const Comparison killed = compare(with(""), with("{at = 30, action = 'kill-job', target = 1}"));
    EXPECT_THAT(killed.victims, FieldsAre(1, 0));
    EXPECT_THAT(killed.earlier, FieldsAre(2, -140));
    EXPECT_THAT(headlineOf(killed), testing::HasSubstr("1 job never finishes in B."));
}

TEST_F(ComparedRuns, ACauseThatBothHaveMakesNoVictim) {
    // At 125, job 2 has finished and job 3 runs in A, while in B both still wait.
    for (const std::string shared :
         {"{at = 125, action = 'kill-job', target = 2}",
          "{at = 125, action = 'fail-unit', target = 1, duration = 1}"}) {
        const Comparison cut = compare(with(shared), with(outage + shared));
        EXPECT_EQ(cut.victims.jobs, 1) << shared;
        EXPECT_EQ(cut.later.jobs, 2) << shared;
    }
}

TEST_F(ComparedRuns, TheSameRandomFailuresMakeNoVictim) {
    const std::string random = "dims = '4x2x1'\njobs = 100\nfailure-rate = 5\nrepair-hours = 1\n";
    const Comparison policies = compare(random, random + "scheduler = 'fcfs'");
    EXPECT_GT(policies.b.jobFailures, 0);
    EXPECT_FALSE(policies.failuresDiffer);
    EXPECT_EQ(policies.victims.jobs, 0);
    EXPECT_GT(compare(random, random + "on-failure = 'restart'").victims.jobs, 0);
}

TEST_F(ComparedRuns, OtherRulesForTheSameFailureMakeAVictim) {
    const Comparison rules =
        compare(with(outage), with(outage, "network = 'flat'\non-failure = 'restart'"));
    EXPECT_EQ(rules.parting.value().inA.time, 150s);
    EXPECT_EQ(rules.parting->text, "In A only, job 1 finishes.");
    EXPECT_THAT(rules.victims, FieldsAre(1, 30));
    EXPECT_THAT(rules.later, FieldsAre(2, 60));
}

TEST_F(ComparedRuns, RunsPartEvenIfOnlyTheLastFinishMoves) {
    const Comparison longer =
        compare("job = [{run = 10, size = 1}]", "job = [{run = 15, size = 1}]");
    EXPECT_EQ(longer.parting.value().inA.time, 10s);
    EXPECT_THAT(longer.later, FieldsAre(1, 5));
}

TEST_F(ComparedRuns, AJobInOneRunOnlyIsUnmatched) {
    const Comparison added =
        compare(with(""), with("{at = 5, action = 'submit-job', run = 7, size = 2}"));
    EXPECT_EQ(added.unmatchedJobs, 1);
    EXPECT_EQ(added.parting.value().text, "In A, job 2 starts. In B, job event-1 starts.");
    EXPECT_THAT(added.later, FieldsAre(2, 14));
}

} // namespace
} // namespace toroscope::test
