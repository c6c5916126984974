#pragma once

#include <QList>

class QWidget;

// The order of a window's controls as they are laid out. Qt's own is that in which they were made.

namespace toroscope {

/// Whether some of it can be seen: a collapsed pane is visible to Qt.
bool isInSight(const QWidget& widget);
/// The control after or before `from`, which may be null or hidden. Null if there is none.
QWidget* nextControl(QWidget& window, const QWidget* from, bool forward);
/// The largest control of the next pane, which is its view or table if it has one.
QWidget* nextPane(QWidget& window, const QWidget* from, bool forward);

} // namespace toroscope
