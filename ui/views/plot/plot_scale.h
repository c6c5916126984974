#pragma once

#include "ui/views/plot/plot.h"

#include <span>

namespace toroscope {

/// An axis, fitted to its values.
class PlotScale {
public:
    struct Tick {
        double value;
        QString label;
    };

    /// `gaps` is about how many intervals there is room for.
    PlotScale(const PlotAxis& axis, std::span<const double> values, int gaps);

    bool canShow(double value) const;
    /// Leaves this share of the axis free at each end.
    void setInset(double share) { m_inset = share; }
    /// 0 at the low end, and 1 at the high end.
    double shareOf(double value) const;
    const std::vector<Tick>& ticks() const { return m_ticks; }

private:
    void fitLinear(const PlotAxis& axis, int gaps);
    void fitLogarithmic(const PlotAxis& axis, int gaps);

    bool m_logarithmic;
    double m_low = 0;
    double m_high = 1;
    double m_inset = 0;
    std::vector<Tick> m_ticks;
};

/// To five figures, as the axis would name it.
QString plotValueText(const PlotAxis& axis, double value);

} // namespace toroscope
