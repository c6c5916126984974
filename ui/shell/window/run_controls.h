#pragma once

#include "ui/widgets/qt_classes.h"

#include <QToolBar>

namespace toroscope {

class Workspace;

/// Play, step and speed, with the clock and a sentence on what is happening now.
class RunControls : public QToolBar {
    Q_OBJECT

public:
    /// Its actions go into `menu` too.
    RunControls(Workspace* workspace, QMenu* menu, QWidget* parent = nullptr);

    const QLabel& clock() const { return *m_clock; }
    /// Whole, even where the bar has room for only a part.
    const QString& sentence() const { return m_sentence; }
    /// Whether the sentence says why the first job waits, which a lesson may be asking.
    void setTellsWhy(bool tells);
    /// Whether two runs are on screen, so that the sentence must say which it is about.
    void setNamesRun(bool names);
    /// In an assignment, any of its numbers may be the answer.
    void setSilent(bool silent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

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
    QString m_sentence;
    bool m_tellsWhy = true;
    bool m_namesRun = false;
    bool m_silent = false;
    bool m_showsPause = false;
};

} // namespace toroscope
