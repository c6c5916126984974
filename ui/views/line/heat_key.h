#pragma once

#include "ui/views/picture/subject.h"
#include "ui/widgets/qt_classes.h"

#include <QRectF>

namespace toroscope {

inline constexpr int kHeatKeyHeight = 18;

/// Names, in one row, the levels of heat that occur on the selected line.
void paintHeatKey(QPainter& painter, const QRectF& row, const Subject& subject);

} // namespace toroscope
