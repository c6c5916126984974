#pragma once

#include "core/engine/snapshot.h"

#include <QString>

// Rich text about a grid machine, with links as in job_text.h.

namespace toroscope {

/// Its index with the arithmetic, and its neighbours.
QString nodeHtml(const Snapshot& snapshot, PartId node);
QString routeHtml(const Snapshot& snapshot, PartId from, PartId to);
/// The load each way, and whose it is.
QString gridLinkHtml(const Snapshot& snapshot, PartId link);
/// Empty unless the job is running.
QString contentionHtml(const Snapshot& snapshot, JobId job);

} // namespace toroscope
