#pragma once

#include "core/analysis/blame/blame.h"
#include "core/analysis/blame/stalled_head.h"

namespace toroscope {

/// A running job, with what its decision had to choose from, and what it has been charged so far.
class Tenant {
public:
    /// `state` has just taken the job's Start step.
    Tenant(const History& history, const Simulation& state);

    const Placement& placement() const { return *m_start->placement; }

    /// Whether its decision had a place that leaves the head room in `room`, which is the machine
    /// less the head's other blockers. Jobs that block nothing are no excuse, since later ones
    /// went where they did because of this one.
    bool hadChoice(const StalledHead& head, const PartSet& room) const;

    struct Bill {
        Capacity idle;
        Time duration;
        double unitHours;
        bool hadChoice;
    };
    /// For a wait of the head in `state`. Looks for a better place, unless it has one for that job.
    void charge(const Simulation& state, const StalledHead& head, const Bill& bill);

    /// Empty if it was never charged.
    std::optional<BlamedDecision> verdict() &&;

private:
    PartSet availableThen() const;
    PartSet onOffer() const;
    const PartSet& undisturbed();
    bool isElsewhere(const Placement& other) const;
    std::optional<BetterPlace> findBetter(const Simulation& state, const StalledHead& head);

    const History* m_history;
    std::size_t m_step;
    const Step* m_start;
    PartList m_leftAvailable; ///< by its start, less what maintenance windows closed to it
    PlacementPtr m_keptOff;
    std::optional<PartSet> m_undisturbed;
    IdleCharge m_charge;
    IdleCharge m_avoidable;
    std::vector<KeptWaiting> m_heads;
    /// The head and Occupancy::releases at the last search. A fuller machine is no use.
    std::pair<JobId, std::int64_t> m_lastSearch{{}, -1};
};

} // namespace toroscope
