#include "ui/views/cluster/node_face.h"

#include "ui/model/palette.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

class FacePainter {
public:
    FacePainter(Sketch& sketch, const NodeFace& face)
        : m_sketch(sketch), m_face(face), m_cell(face.cellSize()),
          m_weight(std::clamp(std::min(m_cell.width() * face.cellsPerNode, m_cell.height()) / 13,
                              0.45, 1.4)) {}

    void fill(const FacePatch& patch, const NodePaint& paint) {
        if (paint.fill.alpha() == 0) return;
        QColor lit = m_face.lean.isNull()
                         ? paint.fill
                         : faceColour(paint.fill, m_face.lean.x(), m_face.lean.y());
        lit.setAlpha(paint.fill.alpha());
        alongRow(patch.left, patch.right, [&](double from, double to) {
            m_sketch.quad({m_face.at(from, patch.top), m_face.at(to, patch.top),
                           m_face.at(to, patch.bottom), m_face.at(from, patch.bottom)},
                          lit.rgba());
        });
    }

    void rule(const FacePatch& patch, const NodePaint& paint) {
        constexpr double kClosest = 4.5;
        if (!paint.rule.isValid()) return;
        const Pen pen{paint.rule, std::min(m_weight * 1.2, 1.0)};
        for (int row = patch.top + 1; m_cell.height() >= kClosest && row <= patch.bottom; ++row)
            if (row < patch.bottom || paintAt(patch.left, row) == patch.paint)
                rowLine(row, patch.left, patch.right, pen);
        const int stride = m_cell.width() >= kClosest ? 1 : m_face.cellsPerNode;
        if (m_cell.width() * stride < kClosest) return;
        const Pen betweenNodes{pen.colour, stride < m_face.cellsPerNode ? 3 : pen.width};
        for (int column = patch.left; column < patch.right; ++column)
            if (column % stride == 0 && (column > patch.left || m_face.isRing()))
                columnLine(column, patch.top, patch.bottom,
                           column % m_face.cellsPerNode == 0 ? betweenNodes : pen);
    }

    /// The stripes are in step from patch to patch.
    void hatch(const FacePatch& patch, const NodePaint& paint) {
        if (!paint.hatch.isValid()) return;
        const double step = 4 + 4 * m_weight;
        const QRectF box(QPointF(patch.left * m_cell.width(), patch.top * m_cell.height()),
                         QPointF(patch.right * m_cell.width(), patch.bottom * m_cell.height()));
        for (auto stripe = static_cast<int>((box.left() + box.top()) / step) + 1;
             stripe * step < box.right() + box.bottom(); ++stripe) {
            const double sum = stripe * step;
            const auto pointAt = [&](double x) {
                return m_face.at(x / m_cell.width(), (sum - x) / m_cell.height());
            };
            m_sketch.line(pointAt(std::max(box.left(), sum - box.bottom())),
                          pointAt(std::min(box.right(), sum - box.top())),
                          {paint.hatch, 0.6 + 0.6 * m_weight});
        }
    }

    void outline(const FacePatch& patch, const NodePaint& paint) {
        if (!paint.edge.isValid()) return;
        const Pen pen{paint.edge,
                      paint.weight * (paint.weight > 1 ? 0.45 + m_weight / 2 : m_weight), 0.5};
        const auto forEachEdge = [&](int first, int end, const auto& beyond, const auto& draw) {
            for (int from = first; from < end; ++from) {
                int to = from;
                while (to < end && beyond(to) != patch.paint)
                    ++to;
                if (to > from) draw(from, to);
                from = to;
            }
        };
        for (const bool isEnd : {false, true}) {
            const int row = isEnd ? patch.bottom : patch.top;
            const int column = isEnd ? patch.right : patch.left;
            const int back = isEnd ? 0 : 1;
            forEachEdge(
                patch.left, patch.right, [&](int at) { return paintAt(at, row - back); },
                [&](int from, int to) { rowLine(row, from, to, pen); });
            forEachEdge(
                patch.top, patch.bottom, [&](int at) { return paintAt(column - back, at); },
                [&](int from, int to) { columnLine(column, from, to, pen); });
        }
    }

private:
    int paintAt(int column, int row) const {
        if (m_face.isRing()) column = (column + m_face.columns) % m_face.columns;
        const bool within = column >= 0 && column < m_face.columns && row >= 0 && row < m_face.rows;
        return within ? m_face.paints[column + m_face.columns * row] : NodeFace::kBare;
    }

    /// In one stretch, or round a ring in as many as make it look round.
    template <typename Draw>
    void alongRow(int from, int to, const Draw& draw) const {
        const double sides = 8 * std::sqrt(m_face.outerRadius);
        const int steps = 1 + static_cast<int>(sides * (to - from) / m_face.columns);
        const double each = 1.0 * (to - from) / steps;
        for (int step = 0; step < steps; ++step)
            draw(from + step * each, from + (step + 1) * each);
    }

    void rowLine(int row, int left, int right, const Pen& pen) {
        alongRow(left, right, [&](double from, double to) {
            m_sketch.line(m_face.at(from, row), m_face.at(to, row), pen);
        });
    }
    void columnLine(int column, int top, int bottom, const Pen& pen) {
        m_sketch.line(m_face.at(column, top), m_face.at(column, bottom), pen);
    }

    Sketch& m_sketch;
    const NodeFace& m_face;
    QSizeF m_cell;
    double m_weight; ///< lines are thinner on small nodes
};

} // namespace

void fillPixels(Sketch& sketch, const QRectF& box, const QColor& colour, double nearness) {
    sketch.quad(abovePixel(box.center(), nearness), {box.width() / 2, 0, 0},
                {0, 0, box.height() / 2}, colour);
}

void strokePixels(Sketch& sketch, const QPolygonF& course, const Pen& pen, double nearness) {
    for (qsizetype end = 1; end < course.size(); ++end)
        sketch.line(abovePixel(course[end - 1], nearness), abovePixel(course[end], nearness), pen);
}

Vec3 NodeFace::at(double column, double row) const {
    if (!isRing())
        return {origin[0] + across[0] * column + down[0] * row,
                origin[1] + across[1] * column + down[1] * row,
                origin[2] + across[2] * column + down[2] * row};
    const double angle = 2 * std::numbers::pi * column / columns;
    return origin + Vec3(std::sin(angle), 0, std::cos(angle)) *
                        std::lerp(outerRadius, innerRadius, row / rows);
}

QSizeF NodeFace::cellSize() const {
    if (isRing())
        return {std::numbers::pi * (outerRadius + innerRadius) / columns,
                (outerRadius - innerRadius) / rows};
    return {std::hypot(across[0], across[2]), std::hypot(down[0], down[2])};
}

QPolygonF NodeFace::outlineOf(int column, int row) const {
    const int steps = isRing() ? 1 + 48 / columns : 1;
    QPolygonF outline;
    for (int step = 0; step <= steps; ++step) {
        outline.prepend(pixelUnder(at(column + 1.0 * step / steps, row)));
        outline.append(pixelUnder(at(column + 1.0 * step / steps, row + 1)));
    }
    return outline;
}

std::vector<FacePatch> NodeFace::patches() const {
    std::vector<FacePatch> found;
    std::vector<int> above(columns, -1); // the last patch to begin in each column
    for (int row = 0; row < rows; ++row) {
        const int* line = &paints[static_cast<std::size_t>(row) * columns];
        for (int left = 0, right = 0; left < columns; left = right) {
            while (right < columns && line[right] == line[left])
                ++right;
            if (line[left] == kBare) continue;
            if (FacePatch* last = above[left] < 0 ? nullptr : &found[above[left]];
                last && last->bottom == row && last->right == right && last->paint == line[left]) {
                ++last->bottom;
            } else {
                above[left] = static_cast<int>(found.size());
                found.push_back({line[left], left, row, right, row + 1});
            }
        }
    }
    return found;
}

void drawFace(Sketch& sketch, const NodeFace& face, std::span<const FacePatch> patches,
              std::span<const NodePaint> paints) {
    FacePainter painter(sketch, face);
    for (const FacePatch& patch : patches)
        painter.fill(patch, paints[patch.paint]);
    for (const FacePatch& patch : patches) {
        painter.rule(patch, paints[patch.paint]);
        painter.hatch(patch, paints[patch.paint]);
    }
    for (const FacePatch& patch : patches)
        painter.outline(patch, paints[patch.paint]);
}

} // namespace toroscope
