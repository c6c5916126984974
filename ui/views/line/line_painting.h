#pragma once

#include "ui/views/line/line_layout.h"
#include "ui/views/picture/subject.h"
#include "ui/widgets/qt_classes.h"

namespace toroscope {

struct LineAccents {
    std::optional<PartId> hovered;
    bool doomed = false;  ///< a click would fail or remove the hovered part
    bool cabling = false; ///< the links are the subject, so free ones are drawn boldly
};

/// Paints the subject's selected line.
void paintLine(QPainter& painter, const LineLayout& layout, const Subject& subject,
               const LineAccents& accents);

} // namespace toroscope
