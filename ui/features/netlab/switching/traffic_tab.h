#pragma once

#include "core/engine/flit/synthetic_traffic.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class Background;
class CyclePlayer;
class LoadChart;
class TrafficInputs;
class WormsView;

/// A mesh or torus under a pattern of traffic: its worms, and its latency against load.
class TrafficTab : public QWidget {
    Q_OBJECT

public:
    TrafficTab();

    /// Within the controls' ranges. It rewinds to cycle 0, and plays on if it was playing.
    void setTraffic(const flit::TrafficSetup& setup, double load);
    /// Sets up a torus with no dateline, and plays until it deadlocks.
    void showDeadlock();
    /// Skips the cycles in which the network fills up, until the inputs change.
    void startAt(int cycle);
    int firstCycle() const { return m_firstCycle; }
    void setPicturesOnly(bool only);
    CyclePlayer& player() { return *m_player; }
    const TrafficInputs& inputs() const { return *m_inputs; }
    /// Whether the picture has yet to reach the player's cycle.
    bool isSeeking() const;

private:
    /// A run at one cycle.
    struct Moment {
        flit::SyntheticTraffic traffic;
        std::int64_t arrived = 0;
        flit::Cycle latencies = 0;

        void runUntil(flit::Cycle cycle);
    };

    Moment firstMoment() const;
    void restart();
    void follow();
    void draw();

    QWidget* m_controls;
    TrafficInputs* m_inputs;
    WormsView* m_view;
    QBoxLayout* m_middle;
    LoadChart* m_chart;
    QLabel* m_status;
    QLabel* m_deadlock;
    CyclePlayer* m_player;
    Background* m_background;
    std::optional<Moment> m_shown;
    int m_firstCycle = 0;
};

} // namespace toroscope
