#pragma once

#include "core/engine/simulation.h"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace toroscope {

/// The head of a queue that does not fit, and what the run's allocator would say to it if other
/// parts were available. It refers to the state, and lasts only until that takes a step.
class StalledHead {
public:
    explicit StalledHead(const Simulation& state);

    const WaitingJob& job() const { return m_job; }
    bool fits(const PartSet& parts) const;
    std::optional<Placement> place(const PartSet& parts) const;

    /// The indexes of some obstacles that are enough to keep the head out of `parts`, and of which
    /// none can be spared. Given the choice it takes the earlier ones. The head must fit in
    /// `parts`, and not once all the obstacles are in it.
    std::vector<std::size_t> keptOutBy(const PartSet& parts,
                                       std::span<const PartList* const> obstacles) const;

    struct Sharing {
        Placement job;
        Placement head;
    };
    /// Says what a job would really hold if it were sent to a place, or refuses the place.
    using Vetting = std::function<std::optional<Placement>(Placement)>;

    /// A place in `forJob` for another job's request that leaves the head a place in `forHead`.
    /// The search is bounded, so it can miss one.
    std::optional<Sharing> shareWith(const Request& request, const PartSet& forJob,
                                     const PartSet& forHead, const Vetting& vet) const;

private:
    bool isHopeless(const PartSet& parts) const;
    void narrow(const PartSet& parts, std::span<const PartList* const> obstacles, std::size_t from,
                std::size_t to, std::vector<std::size_t>& needed) const;

    const RunSetup& m_setup;
    Outlook m_outlook;
    WaitingJob m_job;
};

} // namespace toroscope
