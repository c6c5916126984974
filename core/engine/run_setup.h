#pragma once

#include "core/allocate/registry.h"
#include "core/schedule/registry.h"

#include <memory>
#include <vector>

namespace toroscope {

enum class Action : std::uint8_t {
    SubmitJob,
    PlaceJob,    ///< starts a waiting job at the given positions, out of turn
    OverruleJob, ///< if the scheduler starts the job at this very time, it goes there instead
    KillJob,
};

/// One of the scenario's events, with its names resolved.
struct TimedEvent {
    Time at{};
    Action action = Action::SubmitJob;
    JobId job{};
    Orders positions{};

    bool operator==(const TimedEvent&) const = default;
};

/// All that a run depends on. Immutable, and shared by its checkpoints and snapshots.
struct RunSetup {
    std::shared_ptr<const Machine> machine;
    std::shared_ptr<const Workload> workload;
    AllocatorPtr allocator;
    AllocatorContext allocatorContext; ///< for asking another allocator the same question
    std::string allocatorName;
    Scheduler scheduler{};
    Time warmUp{};
    std::vector<TimedEvent> events; ///< by time; file order breaks ties

    /// The first submission, where metrics and charts begin.
    Time start() const;
};

using RunSetupPtr = std::shared_ptr<const RunSetup>;

} // namespace toroscope
