#pragma once

#include "core/engine/traffic.h"

#include <map>
#include <utility>

namespace toroscope {

/// The pace of every running job on a pod. Jobs share no link, so only failed switches slow them:
/// see PodMachine::paceWith.
class PodTraffic final : public Traffic {
public:
    std::unique_ptr<Traffic> clone() const override { return std::make_unique<PodTraffic>(*this); }

    bool setsPaces() const override { return true; }
    Time nextChange() const override { return kNever; }
    Time workDone(JobId job, Time now) const override;
    Time timeOfWork(JobId job, Time work) const override;
    double unitSecondsLost(Time now) const override;
    bool knowsPaces() const override { return true; }
    const PartList& cutOff() const override { return m_noChips; }
    LinkTraffic onLinks() const override { return {}; }
    std::size_t extraBytes() const override { return 0; }

    void start(JobId id, const Job& job, PlacementPtr placement, Time workKept, Time now) override;
    JobId beginCommunicating(Time now) override;
    void remove(JobId job, Time now) override;
    void reroute(const PartSet& down, Time now) override;
    bool advanceTo(Time /*now*/) override { return false; }
    std::vector<JobId> takeRepaced() override { return std::exchange(m_repaced, {}); }

private:
    struct Progress {
        Time since;      ///< when its pace last changed, or when its restart ends
        Time done;       ///< by then
        int slowedChips; ///< all of a torus's, and none of a mesh's
    };

    double paceOf(const Progress& job) const { return job.slowedChips > 0 ? m_pace : 1; }
    /// Up to `now`, in unit-seconds.
    double lossOf(const Progress& job, Time now) const;

    double m_pace = 1;
    std::map<JobId, Progress> m_jobs;
    std::vector<JobId> m_repaced;
    double m_lost = 0; ///< by ended jobs, and by running ones before their `since`
    PartList m_noChips;
};

} // namespace toroscope
