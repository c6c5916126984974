#pragma once

#include "ui/widgets/qt_classes.h"

#include <QObject>
#include <QSize>

namespace toroscope {

/// Keeps room for the panels in a low window, by putting its charts away.
class CompactLayout : public QObject {
public:
    /// `charts` is the switch that shows them.
    CompactLayout(QWidget* window, QAction* charts);

    static bool isLow(QSize window) { return window.height() < 600; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* m_charts;
    bool m_low = false;
};

} // namespace toroscope
