#pragma once

#include "ui/widgets/qt_classes.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace toroscope {

/// Play, step and scrub over the cycles of a flit network, or the steps of an all-reduce. It pauses
/// when it goes out of sight.
class CyclePlayer : public QWidget {
    Q_OBJECT

public:
    /// What its controls call a cycle.
    enum class Unit { Cycle, Step };

    /// Its controls are named `name` + " play", " step", " back", " rewind", " slider" and "
    /// speed".
    CyclePlayer(const QString& name, double cyclesPerSecond, Unit unit = Unit::Cycle);

    /// Between two whole cycles only while it plays.
    double cycle() const { return m_cycle; }
    int lastCycle() const { return m_last; }
    bool isPlaying() const { return m_timer.isActive(); }
    /// Whether it came to its last cycle by playing.
    bool hasPlayedOut() const { return m_playedOut; }
    /// Pauses, and rewinds to 0 without a signal.
    void restart(int lastCycle);
    void pauseAt(int cycle);
    void play();
    /// Keeps the number boxes of `tab` from swallowing the player's keys, and has a click anywhere
    /// in it apply what was typed.
    void shareKeysWith(QWidget& tab, const QList<QAbstractSpinBox*>& boxes);

signals:
    void moved();

protected:
    void hideEvent(QHideEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    int wholeCycle() const { return static_cast<int>(m_cycle); }
    void tick();
    void updateControls();

    QString m_unit;
    bool m_playedOut = false;
    double m_cycle = 0;
    int m_last = 0;
    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    QPushButton* m_rewind;
    QPushButton* m_back;
    QPushButton* m_play;
    QPushButton* m_step;
    QSlider* m_slider;
    QLabel* m_clock;
    QComboBox* m_speed;
};

} // namespace toroscope
