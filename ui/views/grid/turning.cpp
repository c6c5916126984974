#include "ui/views/grid/turning.h"

#include <cmath>

namespace toroscope {

Turning::Turning(int dimensions) : m_dimensions(dimensions) {
    for (int axis = 0; axis < kMaxGridAxes; ++axis)
        m_axes[axis][axis] = 1;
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

Turning::Point Turning::turned(const Point& point) const {
    Point result{};
    for (int axis = 0; axis < m_dimensions; ++axis)
        for (int part = 0; part < m_dimensions; ++part)
            result[part] += point[axis] * m_axes[axis][part];
    return result;
}

} // namespace toroscope
