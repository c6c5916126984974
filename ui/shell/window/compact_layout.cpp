#include "ui/shell/window/compact_layout.h"

#include <QAction>
#include <QLayout>
#include <QResizeEvent>
#include <QSplitter>
#include <QWidget>

#include <utility>

namespace toroscope {

CompactLayout::CompactLayout(QWidget* window, QWidget* leftSide, QSplitter* rows, QAction* charts)
    : QObject(window), m_leftSide(leftSide), m_charts(charts) {
    window->installEventFilter(this);
    // A splitter would keep the room of what is hidden.
    connect(charts, &QAction::toggled, rows, [rows](bool shown) {
        rows->widget(1)->layout()->activate();
        const int bottom = shown ? kUsualChartsHeight : 1;
        rows->setSizes({std::max(rows->height() - bottom, bottom), bottom});
    });
}

bool CompactLayout::eventFilter(QObject* /*watched*/, QEvent* event) {
    constexpr int kRoomyWidth = 1100;
    constexpr int kSlimSideInLines = 17;
    if (event->type() != QEvent::Resize) return false;
    const QSize size = static_cast<QResizeEvent*>(event)->size();
    m_leftSide->setMaximumWidth(size.width() < kRoomyWidth
                                    ? kSlimSideInLines * m_leftSide->fontMetrics().height()
                                    : QWIDGETSIZE_MAX);
    // Only on crossing, so that the user's own choice stands.
    const bool low = isLow(size);
    if (std::exchange(m_low, low) != low) m_charts->setChecked(!low);
    return false;
}

} // namespace toroscope
