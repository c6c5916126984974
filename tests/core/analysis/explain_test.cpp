#include "core/analysis/explain/decision.h"
#include "core/analysis/explain/waiting.h"
#include "core/engine/timeline.h"
#include "tests/support/clusters.h"
#include "tests/support/pods.h"
#include "tests/support/random_runs.h"
#include "tests/support/toy_machine.h"
#include "tests/support/toy_scheduler.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace toroscope::test {
namespace {

History wholeHistoryOf(const RunBuilder& run) {
    Timeline timeline(run.setup());
    timeline.extendToEnd();
    return timeline.history();
}

/// The table of reasons, read from the top.
WaitReason plainReason(const RunSetup& setup, const Occupancy& occupancy, JobId job) {
    const Machine& machine = *setup.machine;
    const Request& request = setup.workload->requestOf(job);
    const auto fitsWithLinksOf = [&](const PartSet& more) {
        PartSet parts = occupancy.available();
        for (const PartId part : more.ids())
            if (!machine.isUnit(part)) parts.add(part);
        return setup.allocator->propose({parts, request}, nullptr).has_value();
    };
    if (machine.unitsIn(occupancy.available()) < request.units) return WaitReason::TooFewUnits;
    if (!fitsWithLinksOf(machine.allParts())) return WaitReason::NoShape;
    if (!fitsWithLinksOf(machine.noParts()))
        return fitsWithLinksOf(occupancy.down()) ? WaitReason::FailedLink : WaitReason::NoLinks;
    return setup.scheduler.name == "easy" || setup.scheduler.name == "conservative"
               ? WaitReason::Reservation
               : WaitReason::QueueOrder;
}

void expectBlockersMatter(Simulation state, const WaitReport& report) {
    const JobId job = report.weighing.job;
    ASSERT_FALSE(report.blockers.empty());
    if (state.setup()->scheduler.name == "conservative" &&
        report.reason == WaitReason::Reservation) {
        // Its blockers are ahead of it, and are due to start before it would end.
        for (const Reservation& reservation : report.inTheWay) {
            EXPECT_LT(state.findWaiting(reservation.job)->rank, report.weighing.waiting.rank);
            EXPECT_LT(reservation.time, state.now() + report.weighing.waiting.estimate);
        }
        return;
    }
    if (report.reason >= WaitReason::Reservation) {
        for (const JobId blocker : report.blockers.jobs)
            state.withdraw(blocker);
        state.settle();
        EXPECT_TRUE(state.findWaiting(job) == nullptr ||
                    plainReason(*state.setup(), state.occupancy(), job) != report.reason);
        return;
    }
    Occupancy without = state.occupancy();
    for (const JobId blocker : report.blockers.jobs)
        without.release(*without.find(blocker));
    for (const PartId part : report.blockers.failed)
        without.bringUp(part);
    EXPECT_NE(plainReason(*state.setup(), without, job), report.reason) << report.sentence;
}

TEST(Waiting, EachReasonIsTrueAndChangesWithoutItsBlockers) {
    std::array<int, static_cast<int>(WaitReason::QueueOrder) + 1> seen{};
    for (int seed = 0; seed < 396 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, "waits");
        const MachinePtr other = seed >= 384   ? podWith(6)
                                 : seed >= 364 ? randomClusterMachine(seed)
                                 : seed >= 340 ? racksOf(3)
                                               : nullptr;
        RunBuilder run = stormyRun(seed, 45, other);
        if (seed >= 204) run.scheduler = "easy";
        if (seed >= 306 && seed < 340) run.ownScheduler = kLargestFirst;
        Simulation state(run.setup());
        while (state.step() && state.stepsTaken() < 200) {
            state.settle();
            for (const WaitingJob& waiting : state.queue().inOrder()) {
                const WaitReason reason =
                    plainReason(*state.setup(), state.occupancy(), waiting.job);
                if (!random.chance(reason == WaitReason::TooFewUnits ? 0.05 : 0.3)) continue;
                const WaitReport report = explainWait(state, waiting.job).value();
                ASSERT_EQ(report.reason, reason);
                EXPECT_FALSE(report.sentence.empty());
                expectBlockersMatter(state, report);
                ++seen[static_cast<int>(reason)];
            }
        }
    }
    EXPECT_THAT(seen, testing::Each(testing::Gt(100)));
}

TEST(Waiting, ADrainingUnitBlocksAsWellAsItsJob) {
    RunBuilder run(machineFor(Network::Mesh, {2}));
    const JobId holder = run.add(0, 100, meshOf({1}));
    const JobId waiting = run.add(10, 10, meshOf({2}));
    run.act(5, Action::DrainUnit, "0,0,0", 500);
    const History history = wholeHistoryOf(run);
    const Simulation state = history.stateAfter(history.at(fromSeconds(20)).step);
    const WaitReport report = explainWait(state, waiting).value();
    EXPECT_THAT(report.blockers.jobs, testing::ElementsAre(holder));
    EXPECT_THAT(report.blockers.failed, testing::ElementsAre(0));
    EXPECT_FALSE(explainWait(state, holder));
}

TEST(Waiting, TheHistoryOfReasonsAgreesWithEachInstant) {
    for (int seed = 0; seed < 68 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const History history = wholeHistoryOf(stormyRun(seed, 30));
        const Moment end = history.at(history.setup()->start() + fromSeconds(1000));
        const auto job = static_cast<JobId>(10 + seed % 20);
        const auto spans = reasonHistory(history, job, end);
        Simulation state(history.setup());
        while (state.step() && state.now() < end.time) {
            state.settle();
            const auto span = std::ranges::find_if(spans, [&](const ReasonSpan& each) {
                return each.from <= state.now() && state.now() < each.until;
            });
            const auto report = explainWait(state, job);
            ASSERT_EQ(span != spans.end(), report.has_value());
            EXPECT_TRUE(!report || report->reason == span->reason);
        }
    }
}

void expectStoriesTrue(const DecisionReport& report) {
    const Weighing& weighing = report.weighing;
    std::size_t grouped = 0;
    for (const CandidateGroup& group : report.groups) {
        grouped += group.members.size();
        const Candidate& candidate = weighing.trace.candidates[group.members.front()];
        const CandidateStory story = storyOf(weighing, candidate);
        EXPECT_EQ(setsOf(story.ghost.order), candidate.sets);
        EXPECT_FALSE(story.why.empty());
        EXPECT_TRUE(!candidate.serves() || story.blockingParts.empty());
        for (const PartId part : story.blockingParts)
            EXPECT_FALSE(weighing.available.contains(part));
    }
    EXPECT_EQ(grouped, weighing.trace.candidates.size());
}

TEST(Decisions, TheTracedWinnerIsThePlacementMade) {
    std::map<StartedBy, int> seen;
    for (int seed = 0; seed < 102 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const History history = wholeHistoryOf(stormyRun(seed, 40));
        for (std::size_t index = 0; index < history.steps().size(); ++index) {
            const Step& step = history.steps()[index];
            if (step.kind != StepKind::Start) continue;
            ++seen[step.startedBy];
            const DecisionReport report = explainStart(history, index);
            ASSERT_EQ(report.weighing.answer, *step.placement);
            EXPECT_EQ(report.head.has_value(), step.startedBy != StartedBy::Head);
            if (!history.setup()->machine->lines()) continue;
            EXPECT_EQ(report.weighing.chosen()->sets, setsOf(step.placement->order));
            expectStoriesTrue(report);
            if (step.startedBy != StartedBy::KeepsOff) continue;
            EXPECT_FALSE(report.reservation->partition->parts.intersects(step.placement->parts));
        }
    }
    EXPECT_GT(seen[StartedBy::EndsInTime], 50);
    EXPECT_GT(seen[StartedBy::KeepsOff], 50);
}

TEST(Decisions, ASecondOpinionFlagsARefusalWhereAPlacementExists) {
    RunBuilder run(machineFor(Network::MultiTorus, {4}));
    run.add(0, 100, pinnedAt(Topology::Torus, {1}));
    run.add(0, 100, meshOf({3}));
    const DecisionReport report = explainStart(wholeHistoryOf(run), 3);
    EXPECT_EQ(secondOpinion(report.weighing, "fewest-links").placement, report.weighing.answer);
    EXPECT_TRUE(secondOpinion(report.weighing, "first-fit").missesAPlacement);
}

} // namespace
} // namespace toroscope::test
