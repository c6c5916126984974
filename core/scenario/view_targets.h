#pragma once

#include "core/machine/switched/lines.h"
#include "core/scenario/saved_view.h"
#include "core/workload/workload.h"

namespace toroscope {

/// What the names of a SavedView stand for in a run.
struct ViewTargets {
    std::optional<JobId> job;
    std::optional<PartId> part;
    std::optional<PartId> secondNode;
    std::optional<LineId> line;
    std::optional<std::pair<int, int>> slice; ///< an axis, and a position along it
    std::optional<PartId> sliceNode;
    std::vector<int> axes; ///< those named, then the rest that are longer than 1; or empty
    std::optional<std::array<int, 2>> turnPlane;
    std::vector<SavedView::Stop> breakpoints;
    /// A name that fits nothing is left out and reported here, since a flag may change the machine.
    std::vector<InputError> misfits;
};

ViewTargets findViewTargets(const SavedView& view, const Machine& machine,
                            const Workload& workload);

} // namespace toroscope
