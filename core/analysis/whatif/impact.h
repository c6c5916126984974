#pragma once

#include "core/engine/snapshot.h"

#include <stop_token>

namespace toroscope {

/// What losing some parts would do at one moment.
struct Impact {
    enum class Level : std::uint8_t {
        Harmless,
        DelaysWaiting,  ///< a waiting job loses the place that it has now, or the head its earliest
        StrandsWaiting, ///< a waiting job could not run at all until the repair
        Rewired,        ///< a job stops, and can be placed again at once
        Requeued,       ///< a job stops, and must wait
        Stranded,       ///< a job stops, and cannot run at all until the repair, or is killed
    };
    struct Victim {
        JobId job;
        Level fate;
    };

    std::vector<Victim> victims;
    int delayedWaiting = 0;
    int strandedWaiting = 0;
    std::vector<JobId> detoured; ///< on a grid: they run on, and their messages go round
    bool killsVictims = false;   ///< under `on-failure = "kill"`

    Level level() const;
};

inline constexpr int kImpactLevels = 6;

/// A few words for a legend: "stops a job, which must wait".
std::string_view levelText(Impact::Level level);
std::string impactText(const Workload& workload, const Impact& impact);

/// Answers "what if these failed now?" for one snapshot. It keeps a placement that shows each
/// waiting job has somewhere to go, and asks the allocator again only when that is hit.
class ImpactGauge {
public:
    explicit ImpactGauge(SnapshotPtr snapshot);

    Impact impactOf(const PartList& lost) const;
    /// The level for losing each working part alone, by PartId; Harmless elsewhere.
    std::vector<Impact::Level> weakSpots(const std::stop_token& stop = {}) const;

private:
    struct Prospect {
        PartSet available;
        PartList witness;
    };
    struct WaitingKind {
        WaitingJob first;
        int jobs;
        std::optional<Prospect> now;
        std::optional<Prospect> ever;
    };

    std::optional<Prospect> prospectIn(const PartSet& available, const WaitingJob& job) const;
    bool isSpoiled(const std::optional<Prospect>& prospect, const WaitingJob& job,
                   const PartList& lost) const;
    Question probeFor(const WaitingJob& job, const PartSet& available) const;
    WaitingJob firstWaiting(int request) const;
    /// With the outlook that each would meet, for an allocator that reads it.
    void placeAgainInTurn(std::vector<Impact::Victim>& victims, const PartList& lost) const;
    std::vector<Impact::Victim> victimsOf(const PartList& lost) const;
    /// With the nodes of a grid that losing these would cut off.
    PartList withCutOff(PartList lost) const;
    Impact impactOfLosing(const PartList& lost) const;
    std::vector<JobId> jobsSendingOn(const PartList& parts) const;
    std::vector<Impact::Level> gridWeakSpots(const Grid& grid, const std::stop_token& stop) const;

    SnapshotPtr m_snapshot;
    AllocatorPtr m_allocator;
    /// Replayed only for an allocator whose refusals may depend on more than the parts.
    std::shared_ptr<const Simulation> m_state;
    std::optional<Outlook> m_outlook;
    PartSet m_working;
    std::vector<WaitingKind> m_waiting;
    std::optional<Prospect> m_headsEarliest;
};

} // namespace toroscope
