#pragma once

#include "ui/views/machine/weave.h"

namespace toroscope {

/// A weave in its own order, bent some of the way round. A line rolls into a ring, and a sheet into
/// a tube and then a doughnut. A block first parts into its sheets, which stand in a ring.
class WeaveShape {
public:
    /// `roll` runs from 0, flat, to 1.
    WeaveShape(const Weave& weave, double roll);

    /// A cell may have fractions. `depth` is the share of the way into the tube.
    Vec3 at(const Vec3& cell, double depth = 0) const;
    /// How far the rows along the axis have come towards closing, from 0 to 1.
    double closure(int axis) const;

    // The axes, longest first: round the hole, round the tube, and from sheet to sheet.
    int ringAxis() const { return m_axes[0]; }
    int tubeAxis() const { return m_axes[1]; }
    int sheetAxis() const { return m_axes[2]; }

    Vec3 middleOfSheet(double sheet) const;

private:
    const Weave& m_weave;
    Camera m_home;
    std::array<int, 3> m_axes{0, 1, 2};
    double m_parted = 1;
    double m_tubeBend = 0;
    double m_ringBend = 0;
    double m_tubeRadius = 0;
    double m_ringRadius = 0;
};

inline Vec3 asPoint(const Weave::Cell& cell) {
    return {1.0 * cell[0], 1.0 * cell[1], 1.0 * cell[2]};
}

} // namespace toroscope
