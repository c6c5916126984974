#pragma once

#include "ui/views/charts/chart_pane.h"

namespace toroscope::plot {

struct CapacityLook;

/// The classes that occur in any of the runs, with their names, from the top of the stack down.
std::vector<std::pair<Capacity, QString>> capacityClassesIn(const StripData& data);

/// Where the machine went: a stack of the classes for each run, and a legend of the shares so far.
class CapacityPane : public ChartPane {
public:
    explicit CapacityPane(const StripData& data);

    QString hoverText(QPoint point) const override;
    std::optional<Capacity> blamedClassAt(QPoint point) const override;
    int legendWidth(const QFontMetrics& metrics) const override;

private:
    std::vector<Key> keys() const override { return {}; }
    void drawPlot(QPainter& painter) override;
    void drawCaptions(QPainter& painter) override;
    QString valuesAt(Time time) const override;

    /// The classes that occur in what is drawn, from the top of the stack down.
    std::vector<const CapacityLook*> classesPresent() const;
    std::vector<Curve> stackOf(const ChartedRun& run) const;
    QRect bandOf(std::size_t run, const QFontMetrics& metrics) const;
    void drawLegend(QPainter& painter);
    const CapacityLook* lookAt(QPoint point) const;

    std::array<ChartScene, 2> m_charts;
    std::array<QRect, 2> m_bands; ///< as last drawn
    std::vector<std::pair<QRect, const CapacityLook*>> m_legendRows;
};

} // namespace toroscope::plot
