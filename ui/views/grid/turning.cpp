#include "ui/views/grid/turning.h"

#include <cmath>

namespace toroscope {

Turning::Turning(int dimensions) : m_dimensions(dimensions) {
    for (int axis = 0; axis < kMaxGridAxes; ++axis)
        m_axes[axis][axis] = 1;
    for (int axis = 3; axis < dimensions; ++axis) {
        turn(axis, axis % 2 == 1 ? 0 : 2, axis == 3 ? 0.2 : 1.3 / (axis - 1));
        turn(axis, 1, 0.04 * axis);
    }
}

Turning::Turning(int dimensions, const std::vector<double>& matrix) : Turning(dimensions) {
    if (static_cast<int>(matrix.size()) != dimensions * dimensions) return;
    for (int cell = 0; cell < std::ssize(matrix); ++cell)
        m_axes[cell / dimensions][cell % dimensions] = matrix[cell];
}

std::vector<double> Turning::matrix() const {
    std::vector<double> cells;
    for (int axis = 0; axis < m_dimensions; ++axis)
        cells.insert(cells.end(), m_axes[axis].begin(), m_axes[axis].begin() + m_dimensions);
    return cells;
}

void Turning::turn(int first, int second, double radians) {
    const double cosine = std::cos(radians);
    const double sine = std::sin(radians);
    for (int part = 0; part < m_dimensions; ++part) {
        const double a = m_axes[first][part];
        const double b = m_axes[second][part];
        m_axes[first][part] = a * cosine + b * sine;
        m_axes[second][part] = b * cosine - a * sine;
    }
}

Vec3 Turning::shadowOf(const Point& point, double radius, bool perspective) const {
    Point turned{};
    for (int axis = 0; axis < m_dimensions; ++axis)
        for (int part = 0; part < m_dimensions; ++part)
            turned[part] += point[axis] * m_axes[axis][part];
    double gain = 1;
    for (int part = m_dimensions - 1; perspective && part >= 3; --part) {
        // Each eye stands outside all that the one before it can cast.
        const double distance = part == 3 ? 1.5 : 3;
        const double eye = distance * radius;
        gain *= eye / (eye - turned[part] * gain);
        radius *= distance / std::sqrt(distance * distance - 1);
    }
    return Vec3(turned[0], turned[1], turned[2]) * gain;
}

} // namespace toroscope
