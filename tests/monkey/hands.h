#pragma once

#include <QKeyCombination>
#include <QPoint>
#include <QPointer>
#include <QWindow>

#include <QStringList>
#include <chrono>
#include <functional>

class QWidget;

// Input goes to a widget's window, as a real mouse's or keyboard's does. Qt then routes it, so
// whatever covers, blocks or grabs a control for a user does so here.

namespace toroscope::test {

/// Handles events, at least once, until `done` or the time is up. Returns whether it is done.
bool waitAtMost(std::chrono::milliseconds time, const std::function<bool()>& done);

/// Scrolls to the widget; false if it is still out of sight.
bool bringIntoSight(QWidget& widget);
/// Gives the keyboard to the widget's window, as a window manager would.
void activateWindowOf(QWidget& widget);
void pressKeys(QWidget& window, QKeyCombination keys);
/// In place of all that the widget holds, in one go, as by pasting.
void enterText(QWidget& widget, const QString& text);

/// The mouse over one widget, in its coordinates. Any event may be the end of the widget.
class Mouse {
public:
    explicit Mouse(QWidget& widget, Qt::KeyboardModifiers modifiers = {});

    void hover(QPoint point) const;
    void askForTip(QPoint point) const;
    void click(QPoint point, Qt::MouseButton button = Qt::LeftButton) const;
    void doubleClick(QPoint point) const;
    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton) const;
    void turnWheel(QPoint point, int notches) const;
    void dropFiles(QPoint point, const QStringList& paths) const;

private:
    QPoint inWindow(QPoint point) const;

    QPointer<QWindow> m_window;
    QPoint m_origin;
    Qt::KeyboardModifiers m_modifiers;
};

} // namespace toroscope::test
