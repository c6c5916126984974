#pragma once

#include "core/engine/snapshot.h"

#include <QString>

// Rich text about a grid machine, with links as in job_text.h.

namespace toroscope {

/// A node's index, its neighbours and the route to `secondNode`; or a link's loads.
QString gridPartHtml(const Snapshot& snapshot, PartId part, std::optional<PartId> secondNode);
/// Empty unless the job is running.
QString contentionHtml(const Snapshot& snapshot, JobId job);

} // namespace toroscope
