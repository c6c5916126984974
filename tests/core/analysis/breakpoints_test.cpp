#include "core/analysis/explain/breakpoints.h"
#include "core/engine/timeline.h"
#include "tests/support/random_runs.h"
#include "tests/support/scenario_text.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace toroscope::test {
namespace {

using HitKey = std::tuple<std::size_t, std::int64_t, std::size_t, std::optional<JobId>>;

std::vector<HitKey> hitKeys(const History& history, Moment after, Moment upTo,
                            const std::vector<Breakpoint>& breakpoints) {
    std::vector<HitKey> keys;
    for (const BreakpointHit& hit : hitsBetween(history, after, upTo, breakpoints))
        keys.emplace_back(hit.moment.step, hit.moment.time.count(), hit.breakpoint, hit.job);
    return keys;
}

std::vector<Breakpoint> oneOfEachKind() {
    using enum Breakpoint::Kind;
    return {{.kind = JobArrives, .job = "7"},
            {.kind = JobStarts},
            {.kind = JobEnds, .job = "20"},
            {.kind = MultiHop},
            {.kind = Failure},
            {.kind = AtTime, .time = fromSeconds(1205)},
            {.kind = AtTime, .time = fromSeconds(1300)},
            {.kind = JobWaits, .reason = WaitReason::NoShape},
            {.kind = JobWaits, .job = "30", .reason = WaitReason::TooFewUnits},
            {.kind = MissedPlacement},
            {.kind = Utilization, .level = 0.5},
            {.kind = Fragmentation, .level = 0.4}};
}

TEST(Breakpoints, EachJobThatBeginsToWaitIsAHit) {
    // Job 2 waits from 10, and job 3, which asks for the same, from 20. Job 4 fits until 100.
    Timeline timeline(
        setupOf("network = 'flat'\ndims = 3\nscheduler = 'fcfs'\njob = ["
                "{run = 100, size = 2}, {submit = 10, run = 50, size = 3},"
                "{submit = 20, run = 50, size = 3}, {submit = 30, run = 9, size = 1}]"));
    timeline.extendToEnd();
    const History& history = timeline.history();
    const std::array waits{
        Breakpoint{.kind = Breakpoint::Kind::JobWaits, .reason = WaitReason::TooFewUnits}};
    std::vector<std::pair<double, std::size_t>> met;
    for (const BreakpointHit& hit : hitsBetween(history, history.first(), history.last(), waits))
        met.emplace_back(toSeconds(hit.moment.time), indexOf(*hit.job) + 1);
    EXPECT_EQ(met, (decltype(met){{10, 2}, {20, 3}, {100, 4}}));
}

// A search in either direction goes through a run in slices, so this covers both.
TEST(Breakpoints, MeetTheSameHitsInAnySlicingAndAsTheRunGrows) {
    const auto breakpoints = oneOfEachKind();
    std::vector<int> seen(breakpoints.size());
    for (int seed = 0; seed < 34 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, "slices");
        Timeline timeline(stormyRun(seed, 45).setup());
        const History& history = timeline.history();
        std::vector<HitKey> sliced;
        for (Moment from = history.first(); !history.complete() || from < history.last();) {
            timeline.extend(random.between(0, 30));
            const Moment byStep = history.after(
                std::min<std::size_t>(from.step + random.between(0, 30), history.steps().size()));
            const Moment byTime = history.at(from.time + fromSeconds(random.between(0, 60)));
            // As in the player, the last step known is left until more is: it may end no instant.
            const Moment upTo = random.chance(0.5) ? byStep : byTime;
            if (upTo <= from || upTo > history.last()) continue;
            std::ranges::copy(hitKeys(history, from, upTo, breakpoints),
                              std::back_inserter(sliced));
            from = upTo;
        }
        EXPECT_EQ(sliced, hitKeys(history, history.first(), history.last(), breakpoints));
        for (const HitKey& hit : sliced)
            ++seen[std::get<2>(hit)];
    }
    EXPECT_THAT(seen, testing::Each(testing::Gt(10)));
}

TEST(Breakpoints, AreHitWhenTheyShouldBe) {
    RunBuilder run(machineFor(Network::MultiTorus, {4}));
    run.allocator = "first-fit";
    run.add(0, 100, pinnedAt(Topology::Torus, {1}));
    run.add(10, 50, meshOf({3}));
    run.add(200, 10, pinnedAt(Topology::Mesh, {0, 3}));
    run.act(180, Action::FailUnit, "1,0,0", 5);
    Timeline timeline(run.setup());
    timeline.extendToEnd();
    const History& history = timeline.history();
    const auto timesOf = [&](const Breakpoint& breakpoint) {
        std::vector<double> times;
        for (const BreakpointHit& hit :
             hitsBetween(history, history.first(), history.last(), {&breakpoint, 1}))
            times.push_back(toSeconds(hit.moment.time));
        return times;
    };
    using enum Breakpoint::Kind;
    using testing::ElementsAre;
    EXPECT_THAT(timesOf({JobArrives, "1"}), ElementsAre(10));
    EXPECT_THAT(timesOf({JobStarts}), ElementsAre(0, 100, 200));
    EXPECT_THAT(timesOf({JobEnds, "1"}), ElementsAre(150));
    EXPECT_THAT(timesOf({MultiHop}), ElementsAre(200));
    EXPECT_THAT(timesOf({Failure}), ElementsAre(180));
    EXPECT_THAT(timesOf({.kind = AtTime, .time = fromSeconds(42)}), ElementsAre(42));
    EXPECT_THAT(timesOf({.kind = AtTime, .time = fromSeconds(999)}), ElementsAre());
    EXPECT_THAT(timesOf({JobWaits, "1", WaitReason::NoShape}), ElementsAre(10));
    EXPECT_THAT(timesOf({MissedPlacement}), ElementsAre(10));
    EXPECT_THAT(timesOf({.kind = Utilization, .level = 0.7}), ElementsAre(100, 150));
    EXPECT_THAT(timesOf({.kind = Fragmentation, .level = 0.3}), ElementsAre(0, 100, 180, 185));
}

TEST(Breakpoints, WatchEveryJobOfARepeatedId) {
    RunBuilder run(machineFor(Network::Flat, {1}));
    for (const double submit : {0, 10, 500, 510})
        run.add(submit, 100, nodesOf(1));
    run.workload.jobs[3].name = "1";
    Timeline timeline(run.setup());
    timeline.extendToEnd();
    const History& history = timeline.history();
    const Breakpoint waits{Breakpoint::Kind::JobWaits, "1", WaitReason::TooFewUnits};
    EXPECT_THAT(hitsBetween(history, history.first(), history.last(), {&waits, 1}),
                testing::ElementsAre(testing::Field(&BreakpointHit::job, JobId{1}),
                                     testing::Field(&BreakpointHit::job, JobId{3})));
}

} // namespace
} // namespace toroscope::test
