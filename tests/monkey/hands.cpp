#include "tests/monkey/hands.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QDropEvent>
#include <QMimeData>
#include <QScrollArea>
#include <QTest>
#include <QThread>

#include <algorithm>

namespace toroscope::test {

bool waitAtMost(std::chrono::milliseconds time, const std::function<bool()>& done) {
    for (const QDeadlineTimer deadline(time);; QThread::msleep(2)) {
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (done()) return true;
        if (deadline.hasExpired()) return false;
    }
}

bool bringIntoSight(QWidget& widget) {
    for (QWidget* above = &widget; !above->isWindow(); above = above->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(above->parentWidget()))
            area->ensureWidgetVisible(&widget, 0, 0);
    return !widget.visibleRegion().isEmpty();
}

void activateWindowOf(QWidget& widget) {
    const QPointer<QWidget> window = widget.window();
    if (QApplication::activePopupWidget() != nullptr || QApplication::activeWindow() == window)
        return;
    window->activateWindow();
    waitAtMost(std::chrono::seconds(1),
               [&] { return window.isNull() || QApplication::activeWindow() == window; });
}

void pressKeys(QWidget& window, QKeyCombination keys) {
    const Qt::KeyboardModifiers modifiers = keys.keyboardModifiers();
    const bool types = keys.key() <= Qt::Key_AsciiTilde && !modifiers.testFlag(Qt::ControlModifier);
    const QString text = types ? QString(QChar(keys.key())).toLower() : QString();
    // QTest::keyClick would go on to release the modifiers in a window that the key has closed.
    const QPointer<QWindow> handle = window.window()->windowHandle();
    for (const bool down : {true, false})
        if (handle) QTest::simulateEvent(handle, down, keys.key(), modifiers, text, false, 1);
}

void enterText(QWidget& widget, const QString& text) {
    QKeyEvent selectAll(QEvent::KeyPress, Qt::Key_A, Qt::ControlModifier);
    QApplication::sendEvent(&widget, &selectAll);
    QKeyEvent typing(QEvent::KeyPress, text.isEmpty() ? Qt::Key_Delete : Qt::Key_unknown, {}, text);
    QApplication::sendEvent(&widget, &typing);
}

Mouse::Mouse(QWidget& widget, Qt::KeyboardModifiers modifiers)
    : m_window(widget.window()->windowHandle()), m_origin(widget.mapTo(widget.window(), QPoint())),
      m_modifiers(modifiers) {}

QPoint Mouse::inWindow(QPoint point) const {
    point += m_origin;
    return {std::max(0, std::min(point.x(), m_window->width() - 1)),
            std::max(0, std::min(point.y(), m_window->height() - 1))};
}

void Mouse::hover(QPoint point) const {
    if (m_window) QTest::mouseEvent(QTest::MouseMove, m_window, {}, m_modifiers, inWindow(point));
}

void Mouse::askForTip(QPoint point) const {
    hover(point);
    if (!m_window) return;
    const QPoint global = m_window->mapToGlobal(inWindow(point));
    const QWidget* top = QWidget::find(m_window->winId());
    if (QWidget* under = top != nullptr ? top->childAt(inWindow(point)) : nullptr) {
        QHelpEvent asking(QEvent::ToolTip, under->mapFromGlobal(global), global);
        QApplication::sendEvent(under, &asking);
    }
}

void Mouse::click(QPoint point, Qt::MouseButton button) const {
    if (m_window) QTest::mouseClick(m_window, button, m_modifiers, inWindow(point));
}

void Mouse::doubleClick(QPoint point) const {
    if (m_window) QTest::mouseDClick(m_window, Qt::LeftButton, m_modifiers, inWindow(point));
}

void Mouse::drag(QPoint from, QPoint to, Qt::MouseButton button) const {
    if (m_window) QTest::mousePress(m_window, button, m_modifiers, inWindow(from));
    hover((from + to) / 2);
    hover(to);
    if (m_window) QTest::mouseRelease(m_window, button, m_modifiers, inWindow(to));
}

void Mouse::turnWheel(QPoint point, int notches) const {
    if (!m_window) return;
    const QPoint at = inWindow(point);
    QWheelEvent turn(at, m_window->mapToGlobal(at), {},
                     {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, m_modifiers,
                     Qt::NoScrollPhase, false);
    QApplication::sendEvent(m_window, &turn);
}

void Mouse::dropFiles(QPoint point, const QStringList& paths) const {
    if (!m_window) return;
    QMimeData data;
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls << QUrl::fromLocalFile(path);
    data.setUrls(urls);
    QDragEnterEvent enter(inWindow(point), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(m_window, &enter);
    QDropEvent drop(inWindow(point), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDragLeaveEvent leave;
    QApplication::sendEvent(m_window, enter.isAccepted() ? static_cast<QEvent*>(&drop) : &leave);
}

} // namespace toroscope::test
