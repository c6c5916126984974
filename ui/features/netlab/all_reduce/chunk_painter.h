#pragma once

#include "core/lab/collective/all_reduce.h"
#include "ui/widgets/qt_classes.h"

#include <QColor>
#include <QRectF>

namespace toroscope {

/// Of a chunk into which `terms` of the `nodes` have been added.
QColor chunkColour(int terms, int nodes);
void paintChunkArrow(QPainter& painter, QPointF centre, QPointF way, double length);

/// The network, with a cell in each node for each chunk. `holdings` are those after the whole part
/// of `step`, and its fraction is how far the next messages have come.
void paintChunks(QPainter& painter, const QRectF& area, const collective::AllReduce& run,
                 const collective::Holdings& holdings, double step);

} // namespace toroscope
