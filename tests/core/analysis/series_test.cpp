#include "core/analysis/series/job_listing.h"
#include "core/analysis/series/ticks.h"
#include "tests/support/played_run.h"

#include <gmock/gmock.h>

namespace toroscope::series {
namespace {

using namespace std::chrono_literals;
using test::PlayedRun;
using testing::ElementsAre;

constexpr std::string_view kStormySeries = R"(
jobs = 400
load = 1.2
failure-rate = 0.01
unit-failure-rate = 0.03
repair-hours = 1
checkpoint-interval = 900
)";

RunSeries wholeSeries(const PlayedRun& run) {
    RunSeries whole(run.history());
    whole.read(run.history(), PlayedRun::kAllSteps);
    return whole;
}

std::vector<JobId> listedJobs(const RunSeries& whole, Moment moment, const JobQuery& query) {
    JobListing listing(whole, moment, query);
    while (!listing.advance()) {
    }
    return listing.jobs();
}

std::string listedNames(const PlayedRun& run, Time time, const JobQuery& query) {
    std::string names;
    for (const JobId job : listedJobs(wholeSeries(run), run.history().at(time), query))
        names += (names.empty() ? "" : " ") + (*run.history().setup()->workload)[job].name;
    return names;
}

std::vector<std::string> tickLabels(Time origin, Time from, Time to) {
    std::vector<std::string> labels;
    for (const TimeTick& tick : timeTicks(origin, from, to, 3))
        labels.push_back(tick.label);
    return labels;
}

TEST(UsageBins, AreExactMeansAndTheLastIsCutShort) {
    const auto bins = wholeSeries(PlayedRun(test::threeJobs())).bins(0s, 150s, 350s);
    ASSERT_EQ(bins.size(), 3U);
    EXPECT_DOUBLE_EQ(utilizationOf(bins[0].shares), (2 * 100 + 4 * 50) / 600.0);
    EXPECT_DOUBLE_EQ(bins[0].shares[static_cast<int>(Capacity::TooFewUnits)], 2 * 90 / 600.0);
    EXPECT_DOUBLE_EQ(bins[0].waitingJobs, (10 + 2 * 80 + 50) / 150.0);
    EXPECT_EQ(bins[2].to, 350s);
    EXPECT_DOUBLE_EQ(utilizationOf(bins[2].shares), 0.25);
    EXPECT_DOUBLE_EQ(*bins[2].meanSoFar, (200 + 400 + 150) / 1400.0);
}

TEST(UsageBins, LeaveTheWarmUpOutOfTheMean) {
    PlayedRun run("warm-up = 100" + test::threeJobs());
    const auto bins = wholeSeries(run).bins(0s, 100s, 300s);
    EXPECT_FALSE(bins[0].meanSoFar);
    EXPECT_DOUBLE_EQ(*bins[1].meanSoFar, 1);
    EXPECT_DOUBLE_EQ(*bins[2].meanSoFar, run.at(300s)->summary.utilization);
}

TEST(UsageBins, AddUpToTheEnginesSummaryHoweverTheStepsAreRead) {
    PlayedRun run(kStormySeries, 0);
    RunSeries growing(run.history());
    while (!run.history().complete()) {
        run.timeline().extend(77);
        while (!growing.read(run.history(), 13)) {
        }
    }
    const Time until = run.history().knownUntil() * 3 / 4;
    const Summary summary = run.at(until)->summary;
    for (const int count : {1, 7, 5000}) {
        CapacityShares total{};
        for (const UsageBin& bin : growing.bins(0s, until / count, until))
            for (std::size_t index = 0; index < total.size(); ++index)
                total[index] += bin.shares[index] * toSeconds(bin.to - bin.from) / summary.makespan;
        EXPECT_THAT(total, testing::Pointwise(testing::DoubleNear(1e-9), summary.capacity));
    }
}

TEST(UsageBins, HoldEachFragmentationSampleUntilTheNext) {
    PlayedRun run("jobs = 40");
    const auto bins = wholeSeries(run).bins(0s, 10s, run.history().knownUntil());
    const auto means = fragmentationIn(bins, run.history());
    EXPECT_GT(std::ranges::max(means), 0.1);
    for (std::size_t index = 0; index < bins.size(); index += 37) {
        const SnapshotPtr first = run.at(bins[index].from);
        if (first->step != run.history().at(bins[index].to).step) continue;
        EXPECT_NEAR(means[index], first->fragmentation, 1e-9);
    }
}

TEST(JobRecords, TellAStoppedJobsStoryAsOfAnyMoment) {
    const PlayedRun run(test::threeJobs(test::kUnitOutage));
    const RunSeries whole = wholeSeries(run);
    const JobId job{2};
    const auto statusAt = [&](Time time) {
        return whole.jobs().statusOf(job, run.history().at(time));
    };
    EXPECT_EQ(statusAt(15s).state, JobState::Future);
    EXPECT_EQ(statusAt(50s).wait, 30s);
    EXPECT_FALSE(statusAt(50s).start);
    EXPECT_EQ(statusAt(240s).stops, 0);
    EXPECT_EQ(statusAt(300s).stops, 1);
    EXPECT_EQ(statusAt(300s).wait, 180s);
    EXPECT_EQ(statusAt(300s).held, 100s);
    EXPECT_FALSE(statusAt(300s).end);
    EXPECT_EQ(statusAt(400s).end, 400s);

    const auto stretches = whole.jobs().stretchesOf(job);
    ASSERT_EQ(stretches.size(), 2U);
    EXPECT_EQ(whole.jobs().stateOf(job, stretches[0].ended), JobState::Waiting);
    EXPECT_THAT(whole.placementOf(stretches[1]).units(), ElementsAre(1));
    EXPECT_THAT(whole.jobs().spansOf(job, 300s),
                ElementsAre(JobSpan{20s, 200s, false}, JobSpan{200s, 250s, true},
                            JobSpan{250s, 300s, true}));
}

TEST(JobRecords, AgreeWithTheEngineOnWhatRunsAndOnTheOrderOfTheQueue) {
    for (const std::string scheduler : {"easy", "sjf"}) {
        const PlayedRun run("scheduler = '" + scheduler + "'" + std::string(kStormySeries));
        const RunSeries whole = wholeSeries(run);
        ASSERT_GT(run.history().ending()->jobFailures, 5);
        for (std::size_t step = 0; step < run.history().steps().size(); step += 7) {
            const Simulation state = run.history().stateAfter(step);
            const Moment moment = run.history().after(step);
            std::vector<JobId> queue;
            for (const WaitingJob& waiting : state.queue().inOrder())
                queue.push_back(waiting.job);
            ASSERT_EQ(listedJobs(whole, moment, {JobFilter::Waiting}), queue) << step;

            std::vector<JobId> running;
            for (const auto& [key, each] : state.occupancy().byEstimatedEnd())
                running.push_back(each.job);
            std::vector<JobId> found;
            whole.jobs().forEachStretch(moment.time, moment.time, [&](const Stretch& stretch) {
                if (stretch.started <= step && stretch.ended > step) found.push_back(stretch.job);
            });
            ASSERT_TRUE(std::ranges::is_permutation(found, running)) << step;
            ASSERT_EQ(listedJobs(whole, moment, {JobFilter::Running}), found) << step;
        }
    }
}

TEST(FailureRecords, KeepFailuresAndTakeADrainedUnitDownOnlyWhenItsJobLeaves) {
    const RunSeries whole = wholeSeries(
        PlayedRun(test::threeJobs("[[event]]\nat = 120\naction = 'drain-unit'\ntarget = '3'" +
                                  std::string(test::kUnitOutage))));
    EXPECT_THAT(whole.failures().downtimes(),
                ElementsAre(Downtime{3, 200s, kNever}, Downtime{0, 250s, 350s}));
    EXPECT_TRUE(whole.failures().between(0s, 250s).empty());
    EXPECT_EQ(whole.failures().between(250s, 400s).size(), 1U);
}

TEST(JobListing, FiltersAndPutsJobsWithoutAValueLast) {
    const PlayedRun run(test::threeJobs("[[event]]\nat = 150\naction = 'kill-job'\ntarget = '3'"));
    EXPECT_EQ(listedNames(run, 15s, {}), "1 2");
    EXPECT_EQ(listedNames(run, 15s, {JobFilter::All, "", JobField::Wait, true}), "2 1 3");
    EXPECT_EQ(listedNames(run, 120s, {JobFilter::All}), "2 3 1");
    EXPECT_EQ(listedNames(run, 120s, {JobFilter::All, "", JobField::Start, true}), "2 1 3");
    EXPECT_EQ(listedNames(run, 120s, {JobFilter::All, "", JobField::Shape}), "3 1 2");
    EXPECT_EQ(listedNames(run, 160s, {JobFilter::Finished}), "1 3");
    EXPECT_EQ(listedNames(run, 0s, {JobFilter::All, "3"}), "3");
}

TEST(JobListing, FindsANameInCapitalsOrNot) {
    std::string more;
    for (const std::string name : {"Run1", "run2", "R", "rerun"})
        more += "[[job]]\nid = '" + name + "'\nsubmit = 30\nrun = 1\nsize = 1\n";
    const PlayedRun run(test::threeJobs(more));
    EXPECT_EQ(listedNames(run, 0s, {JobFilter::All, "rUN"}), "Run1 run2");
}

TEST(JobListing, SortsNamesAsPeopleCount) {
    std::string more;
    for (const std::string name : {"run10", "10", "run9", "alpha"})
        more += "[[job]]\nid = '" + name + "'\nsubmit = 30\nrun = 1\nsize = 1\n";
    const PlayedRun run(test::threeJobs(more));
    EXPECT_EQ(listedNames(run, 0s, {JobFilter::All, "", JobField::Name}),
              "1 2 3 10 alpha run9 run10");
    EXPECT_EQ(listedNames(run, 0s, {JobFilter::All, "", JobField::Name, true}),
              "run10 run9 alpha 10 3 2 1");
}

TEST(SortingByJob, ArrayTasksStayWithTheirJob) {
    std::string more;
    for (const std::string name : {"100_2", "r10n1", "99_10", "1700000000000", "99_9", "101", "99",
                                   "r9n2", "98+1", "100_[3-9]", "98+0", "97.pbs"})
        more += "[[job]]\nid = '" + name + "'\nsubmit = 30\nrun = 1\nsize = 1\n";
    const PlayedRun run(test::threeJobs(more));
    EXPECT_EQ(listedNames(run, 0s, {JobFilter::All, "", JobField::Name}),
              "1 2 3 97.pbs 98+0 98+1 99 99_9 99_10 100_[3-9] 100_2 101 1700000000000 r9n2 r10n1");
}

TEST(JobListing, SortsALongListAcrossBursts) {
    const PlayedRun run("network = 'flat'\ndims = '64'\njobs = 40000\nload = 0.7");
    const RunSeries whole = wholeSeries(run);
    const Moment end = run.history().last();
    auto expected = whole.jobs().arrivals();
    std::ranges::stable_sort(expected, std::greater{},
                             [&](JobId job) { return whole.jobs().statusOf(job, end).wait; });
    EXPECT_EQ(listedJobs(whole, end, {JobFilter::All, "", JobField::Wait, true}), expected);
}

TEST(Ticks, AreRoundAndInUnitsThatSuitTheSpan) {
    constexpr Time kDay = 24h;
    EXPECT_THAT(tickLabels(0s, 0s, 25s), ElementsAre("0 s", "10 s", "20 s"));
    EXPECT_THAT(tickLabels(0s, 1s, 80min), ElementsAre("30 min", "60 min"));
    EXPECT_THAT(tickLabels(0s, 0s, 14h), ElementsAre("0 h", "6 h", "12 h"));
    EXPECT_THAT(tickLabels(0s, 0s, 500 * kDay), ElementsAre("day 0", "day 200", "day 400"));
    EXPECT_THAT(tickLabels(0s, 9 * kDay - 7h, 9 * kDay + 7h),
                ElementsAre("18:00", "day 9", "06:00"));
    EXPECT_THAT(tickLabels(0s, 9 * kDay + 1h, 9 * kDay + 5h), ElementsAre("day 9 02:00", "04:00"));
    EXPECT_THAT(tickLabels(9000 * kDay, 9000 * kDay + 1h, 9005 * kDay),
                ElementsAre("day 2", "day 4"));
}

TEST(Ticks, TopsHaveWholeHalves) {
    EXPECT_EQ(roundTop(0), 2);
    EXPECT_EQ(roundTop(2.5), 4);
    EXPECT_EQ(roundTop(230), 300);
    EXPECT_EQ(roundTop(1000), 1000);
}

} // namespace
} // namespace toroscope::series
