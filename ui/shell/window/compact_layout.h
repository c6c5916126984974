#pragma once

#include <QObject>
#include <QSize>

class QAction;
class QSplitter;
class QWidget;

namespace toroscope {

/// Keeps room for the machine in a small window: a low one puts its charts away, and a narrow one
/// slims its left side.
class CompactLayout : public QObject {
public:
    static constexpr int kUsualChartsHeight = 160; ///< with the timeline

    /// `charts` is the switch that shows them, in the last of `rows`.
    CompactLayout(QWidget* window, QWidget* leftSide, QSplitter* rows, QAction* charts);

    static bool isLow(QSize window) { return window.height() < 600; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* m_leftSide;
    QAction* m_charts;
    bool m_low = false;
};

} // namespace toroscope
