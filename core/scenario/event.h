#pragma once

#include "core/engine/run_setup.h"
#include "core/workload/hand_job.h"

#include <span>

namespace toroscope {

/// An `[[event]]` table.
struct Event {
    Time at{};
    Action action = Action::SubmitJob;
    std::string target;              ///< a job's id, or parts of the machine as in targets.h
    std::optional<HandJob> job;      ///< for `submit-job`
    std::optional<Orders> positions; ///< for `place-job` and `overrule-job`
    std::optional<Time> duration;    ///< of a failure or a drain; for good when absent
    Origin origin;
};

/// An action's name in a file, and the keys that it takes besides `at`.
struct ActionEntry {
    std::string_view name;
    Action action;
    bool takesJob = false; ///< the keys of a job, in place of `target`
    bool takesPositions = false;
    bool takesDuration = false;
};

std::span<const ActionEntry> actions();
const ActionEntry& entryOf(Action action);
/// Throws InputError, suggesting the nearest name.
const ActionEntry& actionNamed(std::string_view name);

} // namespace toroscope
