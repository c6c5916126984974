#pragma once

#include <QToolBar>

class QLabel;
class QMenu;
class QSlider;

namespace toroscope {

class Workspace;

/// Play, step and speed, with the clock and the machine's state in a line.
class RunControls : public QToolBar {
    Q_OBJECT

public:
    /// Its actions go into `menu` too.
    RunControls(Workspace* workspace, QMenu* menu, QWidget* parent = nullptr);

    const QLabel& clock() const { return *m_clock; }
    const QLabel& state() const { return *m_state; }

private:
    void addTransport(QMenu* menu);
    void addSpeed(QMenu* menu);
    void chooseSpeed();
    void refresh();

    Workspace* m_workspace;
    QAction* m_play = nullptr;
    QList<QAction*> m_backward;
    QList<QAction*> m_forward;
    QList<QAction*> m_continue;
    QSlider* m_speed;
    QLabel* m_speedText;
    QLabel* m_clock;
    QLabel* m_state;
    bool m_showsPause = false;
};

} // namespace toroscope
