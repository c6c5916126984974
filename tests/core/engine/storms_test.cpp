#include "core/engine/simulation.h"
#include "tests/support/clusters.h"
#include "tests/support/pods.h"
#include "tests/support/random_runs.h"
#include "tests/support/toy_machine.h"
#include "tests/support/toy_scheduler.h"

#include <gmock/gmock.h>

#include <numeric>

namespace toroscope::test {
namespace {

void expectEachPartInOnePlace(const Simulation& state) {
    const Occupancy& occupancy = state.occupancy();
    const Machine& machine = *state.setup()->machine;
    PartSet rest = machine.allParts();
    rest.remove(occupancy.down());
    for (const auto& [key, running] : occupancy.byEstimatedEnd()) {
        ASSERT_TRUE(rest.containsAll(running.placement->parts)) << "a part is down, or held twice";
        rest.remove(running.placement->parts);
    }
    ASSERT_TRUE(rest == occupancy.available());
    ASSERT_EQ(occupancy.freeUnits(), machine.unitsIn(rest));
    ASSERT_EQ(occupancy.downUnits(), machine.unitsIn(occupancy.down()));
}

/// Accounts for every job's work from the steps alone.
class WorkLedger {
public:
    explicit WorkLedger(const RunSetup& setup)
        : m_setup(setup), m_accounts(setup.workload->jobs.size()) {}

    void note(const Step& step) {
        if (!step.isAboutJob()) return;
        Account& account = m_accounts[indexOf(step.job)];
        ASSERT_FALSE(account.ended);
        ASSERT_EQ(account.arrived, step.kind != StepKind::Arrive);
        account.arrived = true;
        if (step.kind == StepKind::Start) {
            ASSERT_FALSE(account.since);
            account.since = step.time;
        }
        if (step.releases()) {
            account.hasRun |= step.kind != StepKind::Preempt || account.since < step.time;
            settleStretch(step.job, step.time);
        }
        if (step.releases() && step.parts) {
            m_lost += loseWork(step.job, m_setup.failures.onFailure);
            ++m_stops;
        }
        if (step.kind == StepKind::Preempt) {
            m_preempted += loseWork(step.job, OnFailure::Resume);
            m_preemptions += account.hasRun ? 1 : 0;
        }
        if (step.kind == StepKind::Lift) {
            account.moving = m_setup.rules.migrationTime;
            ++m_moves;
        }
        if (step.kind == StepKind::Start && step.startedBy == StartedBy::Move) {
            EXPECT_EQ(step.time, account.left) << "a move takes no time in the queue";
        }
        if (step.timesOut()) {
            EXPECT_LT(account.done, (*m_setup.workload)[step.job].run);
        }
        if (step.kind == StepKind::Finish) {
            EXPECT_EQ(account.done, (*m_setup.workload)[step.job].run);
        }
        account.ended = step.endsJob();
        if (step.endsJob() || step.kind == StepKind::Arrive) m_lastJob = step.time;
    }

    void close(const Summary& summary, Time end) {
        std::vector<JobId> unfinished;
        for (std::size_t index = 0; index < m_accounts.size(); ++index) {
            const auto job = static_cast<JobId>(index);
            if (m_accounts[index].since) settleStretch(job, end);
            if (!m_accounts[index].ended) unfinished.push_back(job);
        }
        EXPECT_THAT(summary.strandedJobs, testing::UnorderedElementsAreArray(unfinished));
        EXPECT_EQ(summary.jobsCompleted + summary.jobsKilled + unfinished.size(),
                  m_accounts.size());
        EXPECT_EQ(summary.status == RunStatus::Finished, unfinished.empty());
        EXPECT_EQ(summary.jobFailures, m_stops);
        EXPECT_EQ(summary.preemptions, m_preemptions);
        EXPECT_EQ(summary.moves, m_moves);
        if (m_lastJob > m_setup.start()) end = m_lastJob;
        EXPECT_EQ(summary.makespan, toSeconds(end - m_setup.start()));
        double held = 0;
        double redone = 0;
        double moving = 0;
        for (const auto& [job, from, move, span, redoing] : m_stretches) {
            moving += unitSeconds(job, std::clamp(end - from, Time{}, move));
            const Time measured = std::clamp(end - from - move, Time{}, span);
            held += unitSeconds(job, measured);
            redone += unitSeconds(job, std::min(measured, redoing));
        }
        const double capacity = summary.makespan * m_setup.machine->unitCount();
        EXPECT_NEAR(summary.utilization * capacity, held, 1e-3);
        EXPECT_NEAR(summary.capacity[static_cast<int>(Capacity::Redone)] * capacity, redone, 1e-3);
        EXPECT_NEAR(summary.capacity[static_cast<int>(Capacity::Moving)] * capacity, moving, 1e-3);
        EXPECT_NEAR(summary.lostUnitHours * 3600, m_lost, 1e-3);
        EXPECT_NEAR(summary.preemptedUnitHours * 3600, m_preempted, 1e-3);
        EXPECT_NEAR(std::reduce(summary.capacity.begin(), summary.capacity.end()), 1, 1e-9);
        EXPECT_THAT(summary.capacity, testing::Each(testing::Ge(0)));
    }

private:
    struct Account {
        bool arrived = false;
        bool ended = false;
        bool hasRun = false;
        std::optional<Time> since;
        Time done{};
        Time furthest{};
        Time moving{}; ///< at the start of its stretch
        Time left{};
    };

    struct Held {
        JobId job;
        Time from;
        Time move;
        Time span; ///< after the move
        Time redoing;
    };

    double unitSeconds(JobId job, Time span) const {
        return m_setup.workload->requestOf(job).units * toSeconds(span);
    }

    void settleStretch(JobId job, Time end) {
        Account& account = m_accounts[indexOf(job)];
        const Time from = std::exchange(account.since, {}).value();
        const Time move = std::min(std::exchange(account.moving, {}), end - from);
        const Time span = end - from - move;
        m_stretches.push_back({job, from, move, span, account.furthest - account.done});
        account.left = end;
        account.done += span;
        account.furthest = std::max(account.furthest, account.done);
    }

    double loseWork(JobId job, OnFailure onFailure) {
        const FailureModel& model = m_setup.failures;
        Time& done = m_accounts[indexOf(job)].done;
        Time lost = done;
        if (onFailure == OnFailure::Resume)
            lost = model.checkpointInterval > Time{} ? done % model.checkpointInterval : Time{};
        done -= lost;
        return unitSeconds(job, lost);
    }

    const RunSetup& m_setup;
    std::vector<Account> m_accounts;
    std::vector<Held> m_stretches;
    Time m_lastJob{}; ///< when one last arrived or ended
    double m_lost = 0;
    double m_preempted = 0;
    int m_stops = 0;
    int m_preemptions = 0;
    int m_moves = 0;
};

void expectTrueCause(const Simulation& state, const Summary& summary) {
    const RunSetup& setup = *state.setup();
    if (summary.cannotCopeCause.starts_with("random failures")) {
        EXPECT_GE(state.now(), patienceLimit(setup));
        return;
    }
    EXPECT_TRUE(state.occupancy().byEstimatedEnd().empty());
    PartSet atBest = setup.machine->allParts();
    PartSet lost = setup.machine->noParts();
    for (const auto& [part, until] : state.outages().until())
        if (until == kNever) lost.add(part);
    atBest.remove(lost);
    atBest.remove(setup.machine->cutOffBy(lost));
    for (const JobId job : summary.strandedJobs) {
        EXPECT_FALSE(setup.allocator->fits({atBest, setup.workload->requestOf(job)}));
        if (!state.scheduler().overtakes()) break;
    }
}

TEST(Storms, LoseNoPartJobOrWorkAndAlwaysEnd) {
    std::map<RunStatus, int> endings;
    int stops = 0;
    for (int seed = 0; seed < 1040 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const MachinePtr toy = seed >= 1016  ? steadyPodWith(6)
                               : seed >= 986 ? randomClusterMachine(seed)
                               : seed >= 918 ? racksOf(3)
                                             : nullptr;
        RunBuilder run = seed % 5 == 0 ? eventfulRun(seed, 45, toy) : stormyRun(seed, 45, toy);
        if (seed >= 816 && seed < 952) run.ownScheduler = kLargestFirst;
        if (seed % 7 == 0) run.failures.repairTime *= 30;
        const RunSetupPtr setup = run.setup();
        Simulation state(setup);
        WorkLedger ledger(*setup);
        while (const auto step = state.step()) {
            ledger.note(*step);
            expectEachPartInOnePlace(state);
            ASSERT_LT(state.stepsTaken(), 100'000U);
        }
        const Summary summary = state.summaryAt(state.now());
        ledger.close(summary, state.now());
        if (summary.status == RunStatus::CannotCope) expectTrueCause(state, summary);
        ++endings[summary.status];
        stops += summary.jobFailures;
    }
    EXPECT_GT(endings[RunStatus::Finished], 200);
    EXPECT_GT(endings[RunStatus::CannotCope], 50);
    EXPECT_GT(stops, 5000);
}

TEST(Storms, WithPreemptionAndMovesLoseNoWorkAndCountNoneTwice) {
    Summary sums;
    for (int seed = 0; seed < 380 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const MachinePtr other = seed >= 360   ? steadyPodWith(6)
                                 : seed >= 340 ? randomClusterMachine(seed)
                                 : seed >= 320 ? racksOf(3)
                                               : nullptr;
        RunBuilder run = stormyRun(seed, 45, other);
        Random random(seed, "windows");
        if (seed % 4 == 0) addRandomWindow(run, random);
        addRearranging(run, seed);
        const RunSetupPtr setup = run.setup();
        Simulation state(setup);
        WorkLedger ledger(*setup);
        while (const auto step = state.step()) {
            ledger.note(*step);
            expectEachPartInOnePlace(state);
            ASSERT_LT(state.stepsTaken(), 100'000U);
        }
        const Summary summary = state.summaryAt(state.now());
        ledger.close(summary, state.now());
        sums.preemptions += summary.preemptions;
        sums.moves += summary.moves;
        sums.jobsTimedOut += summary.jobsTimedOut;
    }
    EXPECT_GT(sums.preemptions, 700);
    EXPECT_GT(sums.moves, 500);
    EXPECT_GT(sums.jobsTimedOut, 300);
}

} // namespace
} // namespace toroscope::test
