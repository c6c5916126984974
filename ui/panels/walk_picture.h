#pragma once

#include "core/analysis/explain/job_walk.h"
#include "core/engine/snapshot.h"
#include "ui/model/marks.h"
#include "ui/views/grid/paging_step.h"

#include <QString>

// One step of a walk, as text and as what to draw.

namespace toroscope {

/// Of each of the allocator's lists.
inline constexpr std::size_t kWalkItemsShown = 24;

/// The pseudo-code, the lists and the task list. Its links are "part:N".
QString walkHtml(const JobWalk& walk, std::size_t step, const WalkFrame& frame);
Marks walkMarks(const JobWalk& walk, std::size_t step, const WalkFrame& frame);
/// Empty unless the allocator gives out pages.
std::optional<PagingStep> pagingStepOf(const JobWalk& walk, std::size_t step,
                                       const WalkFrame& frame);
/// `shown`, with the job holding only the nodes that it has at this step.
SnapshotPtr walkBackdrop(const Snapshot& shown, const JobWalk& walk, const WalkFrame& frame);

} // namespace toroscope
