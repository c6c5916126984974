#pragma once

#include "core/workload/workload.h"

#include <QPoint>

class QWidget;

namespace toroscope {

class Workspace;

/// Pops up what can be done to a job, to a part and to all that the part belongs to.
void showContextMenu(Workspace* workspace, std::optional<JobId> job, std::optional<PartId> part,
                     QPoint global, QWidget* parent);

} // namespace toroscope
