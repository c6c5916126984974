#pragma once

#include "ui/views/plot/plot_scale.h"

#include <QSizeF>

#include <map>

namespace toroscope {

/// How far sideways to move each point, so that the markers and error bars at one x stand side by
/// side. Curves of one look stay together. Lengths are in pixels.
class PlotDodge {
public:
    /// A marker's width and a little air.
    static constexpr double kFullPitch = 10;

    PlotDodge() = default;
    /// `area` is that of the plot.
    PlotDodge(const Plot& plot, const PlotScale& x, const PlotScale& y, QSizeF area);

    double shiftOf(int curve, double x) const;
    /// The least distance between neighbours, which is less than the full one in a crowd.
    double pitch() const { return m_pitch; }
    /// How far the outermost marks pass the ends of the axis.
    double overhang() const { return m_overhang; }

private:
    std::vector<int> m_looks;                          ///< by curve
    std::map<std::pair<double, int>, double> m_shifts; ///< by x and look
    double m_pitch = kFullPitch;
    double m_overhang = 0;
};

/// Whether marks of different looks share an x.
bool mayBeDodged(const Plot& plot);

} // namespace toroscope
