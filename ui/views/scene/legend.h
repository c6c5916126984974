#pragma once

#include "ui/views/picture/subject.h"
#include "ui/views/scene/scene_options.h"

#include <QColor>
#include <QMarginsF>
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
        WrapAround,
        Ring,
        Dashes,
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
/// For the legend, and for other lettering beside it.
double legendTextSize(QSizeF viewport);

/// The room that a picture keeps for its legend: a column on the left, or in a narrow picture a
/// strip below. It depends on the size alone, so that the machine stands still as rows come and go.
QMarginsF legendRoom(QSizeF viewport);

/// Within that room, at the bottom. If `backed`, it hides what is behind it.
void paintLegend(QPainter& painter, const QRectF& bounds, const std::vector<LegendRow>& rows,
                 bool backed = false);

} // namespace toroscope
