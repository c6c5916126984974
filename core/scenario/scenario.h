#pragma once

#include "core/base/input_error.h"
#include "core/engine/run_setup.h"
#include "core/scenario/settings.h"

#include <filesystem>

namespace toroscope {

/// A `[[job]]` table, or the job of a `submit-job` event.
struct HandJob {
    std::string id;
    Time submit{};
    Time run{};
    std::optional<Time> estimate;
    std::optional<int> size;
    std::optional<Dims> shape;
    std::optional<Topology> topology; ///< drawn by `torus-fraction` when absent
    std::optional<Orders> positions;
    Origin origin;
};

/// An `[[event]]` table.
struct Event {
    Time at{};
    Action action = Action::SubmitJob;
    std::string target;              ///< a job's id
    std::optional<HandJob> job;      ///< for `submit-job`
    std::optional<Orders> positions; ///< for `place-job` and `overrule-job`
    Origin origin;
};

/// Everything that decides a run, as the user wrote it.
struct Scenario {
    Settings settings;
    std::vector<HandJob> jobs;
    std::vector<Event> events;
};

} // namespace toroscope
