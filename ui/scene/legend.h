#pragma once

#include "ui/picture/subject.h"
#include "ui/scene/scene_options.h"

#include <QColor>
#include <QRectF>
#include <QString>

class QPainter;

namespace toroscope {

struct LegendRow {
    enum class Key { None, Jobs, Unit, SmallUnit, Links, Ghost, Striped, Blocker, Down, Draining };

    Key key;
    QString text;
    QColor colour{};
};

/// The machine's name, then a row for each thing that the picture shows now.
std::vector<LegendRow> legendOf(const Subject& subject, const SceneOptions& options);
/// In the lower left corner of `bounds`.
void paintLegend(QPainter& painter, const QRectF& bounds, std::vector<LegendRow> rows);

} // namespace toroscope
