#include "ui/shell/window/compact_layout.h"

#include <QAction>
#include <QResizeEvent>
#include <QWidget>

#include <utility>

namespace toroscope {

CompactLayout::CompactLayout(QWidget* window, QAction* charts) : QObject(window), m_charts(charts) {
    window->installEventFilter(this);
}

bool CompactLayout::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::Resize) return false;
    // Only on crossing, so that the user's own choice stands.
    const bool low = isLow(static_cast<QResizeEvent*>(event)->size());
    if (std::exchange(m_low, low) != low) m_charts->setChecked(!low);
    return false;
}

} // namespace toroscope
