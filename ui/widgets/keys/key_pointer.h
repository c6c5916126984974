#pragma once

#include "ui/widgets/qt_classes.h"

#include <QEvent>
#include <QList>
#include <QObject>
#include <QPoint>

#include <functional>

namespace toroscope {

/// A pointer that keys move over a picture, which hears of it as it would of the mouse. A shows it,
/// arrows move it or with Shift drag, Space clicks, Enter double-clicks, + and - scroll, and Esc
/// puts it away.
class KeyPointer : public QObject {
public:
    using Stops = std::function<QList<QPoint>()>;

    /// With `stops`, it hops between those, N visits them in turn, and the view keeps its arrow
    /// keys until A is pressed.
    explicit KeyPointer(QWidget* view, Stops stops = {});

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool isShown() const;
    bool takes(const QKeyEvent& key) const;
    void obey(const QKeyEvent& key);
    void step(QPoint direction, bool fine);
    void visitNextStop(int step);
    void showAtPoint();
    void putAway();
    void sendMouse(QEvent::Type type, QPoint point, Qt::MouseButtons held);

    QWidget* m_view;
    Stops m_stops;
    QWidget* m_cross;
    QPoint m_point{-1, -1};
    qsizetype m_visited = 0;
};

} // namespace toroscope
