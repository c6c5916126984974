#pragma once

#include "core/machine/grid/grid.h"
#include "ui/views/scene/vec3.h"

namespace toroscope {

/// A rotation in up to eight dimensions, and the shadow that it casts in three.
class Turning {
public:
    using Point = std::array<double, kMaxGridAxes>;

    /// A little askew in each dimension past the third, so that no two nodes coincide.
    explicit Turning(int dimensions = 3);
    /// From `matrix()`. One of another size is ignored.
    Turning(int dimensions, const std::vector<double>& matrix);

    std::vector<double> matrix() const;

    /// In the plane of two of the body's own axes.
    void turn(int first, int second, double radians);
    /// `radius` is that of the whole body. With `perspective`, each dimension past the third is
    /// looked along in turn, and what is nearer in it comes out larger.
    Vec3 shadowOf(const Point& point, double radius, bool perspective) const;
    bool operator==(const Turning&) const = default;

private:
    int m_dimensions;
    std::array<Point, kMaxGridAxes> m_axes{}; ///< where each of the body's axes points
};

} // namespace toroscope
