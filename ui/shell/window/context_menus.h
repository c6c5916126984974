#pragma once

#include "core/workload/workload.h"
#include "ui/widgets/qt_classes.h"

#include <QPoint>

namespace toroscope {

class Workspace;

/// Pops up what can be done to a job, to a part and to all that the part belongs to.
void showContextMenu(Workspace* workspace, std::optional<JobId> job, std::optional<PartId> part,
                     QPoint global, QWidget* parent);

} // namespace toroscope
