#include "ui/window/compact_layout.h"

#include <QAction>
#include <QResizeEvent>
#include <QWidget>

#include <utility>

namespace toroscope {

CompactLayout::CompactLayout(QWidget* window, QWidget* leftSide, QAction* charts)
    : QObject(window), m_leftSide(leftSide), m_charts(charts) {
    window->installEventFilter(this);
}

bool CompactLayout::eventFilter(QObject* /*watched*/, QEvent* event) {
    constexpr QSize kRoomy(1100, 600);
    constexpr int kSlimSideInLines = 17;
    if (event->type() != QEvent::Resize) return false;
    const QSize size = static_cast<QResizeEvent*>(event)->size();
    m_leftSide->setMaximumWidth(size.width() < kRoomy.width()
                                    ? kSlimSideInLines * m_leftSide->fontMetrics().height()
                                    : QWIDGETSIZE_MAX);
    // Only on crossing, so that the user's own choice stands.
    const bool low = size.height() < kRoomy.height();
    if (std::exchange(m_low, low) != low) m_charts->setChecked(!low);
    return false;
}

} // namespace toroscope
