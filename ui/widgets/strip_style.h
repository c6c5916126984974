#pragma once

#include "ui/model/palette.h"

#include <QWidget>

namespace toroscope {

/// Tints a strip that lies across the window, and underlines it.
inline void tintStrip(QWidget& strip, const QColor& edge) {
    const double depth = presentLook() == Look::Dark ? 0.2 : 0.12;
    strip.setStyleSheet(
        QString("#%1 { background: %2; border-bottom: 1px solid %3 }")
            .arg(strip.objectName(), mixed(colours().paper, edge, depth).name(), edge.name()));
}

} // namespace toroscope
