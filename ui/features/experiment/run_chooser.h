#pragma once

#include "ui/widgets/qt_classes.h"

#include <QPoint>

#include <cstddef>

namespace toroscope {

class ExperimentModel;
class Workspace;

/// Opens a run of the point in the debugger. If it has several, a menu at `place` asks which.
void openRunOfPoint(Workspace* workspace, const ExperimentModel* model, std::size_t point,
                    QWidget* parent, QPoint place);

} // namespace toroscope
