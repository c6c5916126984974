#pragma once

#include "core/machine/grid/grid.h"

namespace toroscope {

/// A rotation in up to eight dimensions.
class Turning {
public:
    using Point = std::array<double, kMaxGridAxes>;

    explicit Turning(int dimensions = 3);
    /// From `matrix()`. One of another size is ignored.
    Turning(int dimensions, const std::vector<double>& matrix);

    std::vector<double> matrix() const;

    /// In the plane of two of the body's own axes.
    void turn(int first, int second, double radians);
    Point turned(const Point& point) const;
    bool operator==(const Turning&) const = default;

private:
    int m_dimensions;
    std::array<Point, kMaxGridAxes> m_axes{}; ///< where each of the body's axes points
};

} // namespace toroscope
