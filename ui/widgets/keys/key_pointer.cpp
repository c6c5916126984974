#include "ui/widgets/keys/key_pointer.h"

#include "ui/model/palette.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>
#include <QWidget>

#include <algorithm>
#include <limits>

namespace toroscope {
namespace {

class PointerCross : public QWidget {
public:
    explicit PointerCross(QWidget* view) : QWidget(view) {
        setObjectName("key pointer");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(21, 21);
        hide();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const int middle = width() / 2;
        for (const QPen& pen : {QPen(colours().paper, 3), QPen(colours().ink, 1)}) {
            painter.setPen(pen);
            painter.drawLine(0, middle, width(), middle);
            painter.drawLine(middle, 0, middle, height());
        }
    }
};

/// Null for a key that is no arrow.
QPoint arrowDirection(int key) {
    switch (key) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
    }
}

/// `from` itself if none lies that way.
QPoint nearestStop(const QList<QPoint>& stops, QPoint from, QPoint direction) {
    QPoint nearest = from;
    int least = std::numeric_limits<int>::max();
    for (const QPoint stop : stops) {
        const int ahead = QPoint::dotProduct(stop - from, direction);
        const int aside = std::abs(QPoint::dotProduct(stop - from, direction.transposed()));
        if (ahead <= 0 || ahead + 3 * aside >= least) continue;
        least = ahead + 3 * aside;
        nearest = stop;
    }
    return nearest;
}

} // namespace

KeyPointer::KeyPointer(QWidget* view, Stops stops)
    : QObject(view), m_view(view), m_stops(std::move(stops)), m_cross(new PointerCross(view)) {
    if (view->focusPolicy() == Qt::NoFocus) view->setFocusPolicy(Qt::TabFocus);
    view->installEventFilter(this);
}

bool KeyPointer::isShown() const {
    return !m_cross->isHidden();
}

bool KeyPointer::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::FocusOut || (type == QEvent::MouseMove && event->spontaneous())) putAway();
    if (type != QEvent::ShortcutOverride && type != QEvent::KeyPress) return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (!m_view->hasFocus() || !takes(key)) return false;
    if (type == QEvent::KeyPress) obey(key);
    event->accept();
    return true;
}

bool KeyPointer::takes(const QKeyEvent& key) const {
    const bool control = key.modifiers().testFlag(Qt::ControlModifier);
    if (key.modifiers().testAnyFlags(Qt::AltModifier | Qt::MetaModifier) ||
        (control && key.modifiers().testFlag(Qt::ShiftModifier) && key.key() != Qt::Key_Plus))
        return false;
    if (!arrowDirection(key.key()).isNull()) return isShown() || (!m_stops && !control);
    switch (key.key()) {
    case Qt::Key_A: return !control;
    case Qt::Key_N: return isShown() && m_stops && !control;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Minus: return isShown() || !m_stops;
    case Qt::Key_Space:
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Escape: return isShown() && !control;
    default: return false;
    }
}

void KeyPointer::obey(const QKeyEvent& key) {
    constexpr int kDrag = 40;
    constexpr int kWheelNotch = 120;
    const bool shift = key.modifiers().testFlag(Qt::ShiftModifier);
    const QPoint direction = arrowDirection(key.key());
    if (key.key() == Qt::Key_Escape || (key.key() == Qt::Key_A && isShown())) {
        putAway();
        return;
    }
    if (!m_view->rect().contains(m_point)) m_point = m_view->rect().center();
    if (key.key() == Qt::Key_A) {
        visitNextStop(0);
    } else if (key.key() == Qt::Key_N) {
        visitNextStop(shift ? -1 : 1);
    } else if (key.key() == Qt::Key_Space) {
        sendMouse(QEvent::MouseButtonPress, m_point, Qt::LeftButton);
        sendMouse(QEvent::MouseButtonRelease, m_point, {});
    } else if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) {
        sendMouse(QEvent::MouseButtonDblClick, m_point, Qt::LeftButton);
        sendMouse(QEvent::MouseButtonRelease, m_point, {});
    } else if (direction.isNull()) {
        QWheelEvent wheel(m_point, m_view->mapToGlobal(m_point), {},
                          {0, key.key() == Qt::Key_Minus ? -kWheelNotch : kWheelNotch}, {},
                          key.modifiers() & Qt::ControlModifier, Qt::NoScrollPhase, false);
        QApplication::sendEvent(m_view, &wheel);
    } else if (shift) {
        sendMouse(QEvent::MouseButtonPress, m_point, Qt::LeftButton);
        sendMouse(QEvent::MouseMove, m_point + direction * kDrag, Qt::LeftButton);
        sendMouse(QEvent::MouseButtonRelease, m_point + direction * kDrag, {});
    } else {
        step(direction, key.modifiers().testFlag(Qt::ControlModifier));
    }
    showAtPoint();
}

void KeyPointer::step(QPoint direction, bool fine) {
    constexpr int kStride = 10;
    const QPoint next = m_stops && !fine ? nearestStop(m_stops(), m_point, direction)
                                         : m_point + direction * (fine ? 1 : kStride);
    if (m_view->rect().contains(next)) m_point = next;
}

void KeyPointer::visitNextStop(int step) {
    const QList<QPoint> stops = m_stops ? m_stops() : QList<QPoint>();
    if (stops.empty()) return;
    m_visited = (m_visited + step + stops.size()) % stops.size();
    m_point = stops[m_visited];
}

void KeyPointer::showAtPoint() {
    m_cross->move(m_point - m_cross->rect().center());
    m_cross->show();
    const QString tipBefore = m_view->toolTip();
    sendMouse(QEvent::MouseMove, m_point, {});
    if (m_view->toolTip() != tipBefore)
        QToolTip::showText(m_view->mapToGlobal(m_point), m_view->toolTip(), m_view);
}

void KeyPointer::putAway() {
    if (!isShown()) return;
    m_cross->hide();
    QToolTip::hideText();
    QEvent leaving(QEvent::Leave);
    QApplication::sendEvent(m_view, &leaving);
}

void KeyPointer::sendMouse(QEvent::Type type, QPoint point, Qt::MouseButtons held) {
    QMouseEvent event(type, point, m_view->mapToGlobal(point),
                      type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, held, {});
    QApplication::sendEvent(m_view, &event);
}

} // namespace toroscope
