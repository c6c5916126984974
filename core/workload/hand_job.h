#pragma once

#include "core/base/input_error.h"
#include "core/base/time.h"
#include "core/machine/machine.h"

#include <optional>
#include <string>

namespace toroscope {

/// A `[[job]]` table, or the job of a `submit-job` event.
struct HandJob {
    std::string id;
    Time submit{}; ///< an event's job is submitted at the event's time instead
    Time run{};
    std::optional<Time> estimate;
    std::optional<int> size;
    std::optional<Dims> shape;
    std::optional<Topology> topology; ///< drawn by `torus-fraction` when absent
    std::optional<Orders> positions;
    Origin origin;
    std::string user; ///< empty for none
    std::string queue;
    std::int64_t priority = 0;
    int hosts = 0; ///< these two as in Need
    int segment = 0;

    /// The box that it asks for, by its positions or its shape; empty if it has only a size.
    Dims sides() const;
    /// Throws InputError if it has no size, shape or positions, or if they disagree.
    void check() const;
};

} // namespace toroscope
