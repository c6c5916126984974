#pragma once

#include <QKeyEvent>
#include <QWheelEvent>

#include <cmath>
#include <optional>

// What the wheel and the keys do to any camera.

namespace toroscope {

inline double zoomFactorOf(const QWheelEvent& event) {
    constexpr double kZoomPerNotch = 1.2;
    return std::pow(kZoomPerNotch, event.angleDelta().y() / 120.0);
}

inline std::optional<double> zoomFactorOf(const QKeyEvent& event) {
    if (event.key() == Qt::Key_Plus || event.key() == Qt::Key_Equal) return 1.25;
    if (event.key() == Qt::Key_Minus) return 0.8;
    return std::nullopt;
}

/// The drag that an arrow key stands for.
inline std::optional<QPointF> dragOf(const QKeyEvent& event) {
    constexpr double kStep = 20;
    switch (event.key()) {
    case Qt::Key_Left: return QPointF(-kStep, 0);
    case Qt::Key_Right: return QPointF(kStep, 0);
    case Qt::Key_Up: return QPointF(0, -kStep);
    case Qt::Key_Down: return QPointF(0, kStep);
    default: return std::nullopt;
    }
}

} // namespace toroscope
