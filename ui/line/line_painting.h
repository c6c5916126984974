#pragma once

#include "ui/line/line_layout.h"
#include "ui/picture/subject.h"

class QPainter;

namespace toroscope {

/// Paints the subject's selected line.
void paintLine(QPainter& painter, const LineLayout& layout, const Subject& subject,
               std::optional<PartId> hovered);

} // namespace toroscope
