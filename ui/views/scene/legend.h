#pragma once

#include "ui/views/picture/subject.h"
#include "ui/views/scene/scene_options.h"

#include <QColor>
#include <QRectF>
#include <QString>

class QPainter;

namespace toroscope {

struct LegendRow {
    /// A `Note` has no key either, and is not indented.
    enum class Key {
        None,
        Note,
        Jobs,
        Unit,
        SmallUnit,
        Links,
        Ghost,
        Striped,
        Blocker,
        Down,
        Draining,
        CutOff,
        Line,
        Scale
    };

    Key key;
    QString text;
    QColor colour{};
    QColor (*scale)(double) = nullptr; ///< for Key::Scale, which runs from 0 to `text`
};

/// The machine's name, then a row for each thing that the picture shows now.
std::vector<LegendRow> legendOf(const Subject& subject, const SceneOptions& options);
/// In the lower left corner of `bounds`.
void paintLegend(QPainter& painter, const QRectF& bounds, std::vector<LegendRow> rows);

} // namespace toroscope
