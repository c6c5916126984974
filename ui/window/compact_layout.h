#pragma once

#include <QObject>

class QAction;

namespace toroscope {

/// Keeps room for the machine in a small window: a low one puts its charts away, and a narrow one
/// slims its left side.
class CompactLayout : public QObject {
public:
    /// `charts` is the switch that shows them.
    CompactLayout(QWidget* window, QWidget* leftSide, QAction* charts);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* m_leftSide;
    QAction* m_charts;
    bool m_low = false;
};

} // namespace toroscope
