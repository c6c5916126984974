#pragma once

#include "core/engine/run_setup.h"
#include "core/workload/hand_job.h"

#include <span>

namespace toroscope {

/// An `[[event]]` table.
struct Event {
    Time at{};
    Action action = Action::SubmitJob;
    std::string target;             ///< a job's id, or parts of the machine as in part_targets.h
    std::optional<HandJob> job;     ///< for `submit-job`
    std::optional<HandPlace> place; ///< for `place-job` and `overrule-job`
    std::optional<Time> duration;   ///< of an outage; for good when absent
    Origin origin;
    std::optional<Time> announced; ///< for `maintenance`; see TimedEvent
    /// Where a time is written as a date, or as "day 12 04:10". Only the workload can say which
    /// second that is, so `at` or `announced` means nothing until EventClock has settled it.
    std::string atOnClock;
    std::string announcedOnClock;
    /// Where `place` is written as host names. It is an empty list until a machine has read them.
    std::string hosts;
};

/// An action's name in a file, and the keys that it takes besides `at`.
struct ActionEntry {
    std::string_view name;
    Action action;
    bool takesJob = false;   ///< the keys of a job, in place of `target`
    bool takesPlace = false; ///< `positions` or `nodes`
    bool takesDuration = false;
    bool isPlanned = false; ///< it needs a duration, and takes `announced`

    bool takesTarget() const { return !takesJob && action != Action::Defragment; }
};

std::span<const ActionEntry> actions();
const ActionEntry& entryOf(Action action);
/// Throws InputError, suggesting the nearest name.
const ActionEntry& actionNamed(std::string_view name);

} // namespace toroscope
