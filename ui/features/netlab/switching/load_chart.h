#pragma once

#include "core/engine/flit/load_curve.h"
#include "ui/views/plot/plot_view.h"

namespace toroscope {

class Background;

/// Latency against load. It is measured point by point in the background, while it is in sight.
class LoadChart : public PlotView {
    Q_OBJECT

public:
    LoadChart();

    /// Marks `load`, and starts afresh if the network is another.
    void setTraffic(const flit::TrafficSetup& setup, double load);
    const flit::LoadCurve& curve() const { return m_curve; }

signals:
    void loadChosen(double load);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void measureOn();
    void draw();

    flit::TrafficSetup m_setup;
    double m_load = 0;
    flit::LoadCurve m_curve{m_setup};
    Background* m_background;
};

} // namespace toroscope
