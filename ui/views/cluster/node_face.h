#pragma once

#include "ui/views/scene/sketch.h"

#include <QColor>
#include <QPolygonF>
#include <QString>

#include <span>
#include <vector>

namespace toroscope {

/// A cluster is sketched in the view's own pixels. `nearness` is towards the eye.
inline Vec3 abovePixel(QPointF pixel, double nearness = 0) {
    return {pixel.x(), -nearness, -pixel.y()};
}
inline QPointF pixelUnder(const Vec3& point) {
    return {point[0], -point[2]};
}
void fillPixels(Sketch& sketch, const QRectF& box, const QColor& colour, double nearness);
/// Each stretch by itself, so that corners stay square.
void strokePixels(Sketch& sketch, const QPolygonF& course, const Pen& pen, double nearness);

/// How some units look: those of one job, or all that are free.
struct NodePaint {
    /// In a torus. Of two at one place in the picture, the later gets the click.
    enum class Body : std::uint8_t { Glass, Empty, Solid };

    QColor fill;
    QColor edge{};
    QColor rule{}; ///< between its nodes
    QColor hatch{};
    double weight = 1; ///< of the edge
    Body body = Body::Solid;
    QString name{};
    int units = 0; ///< of its job
    QString detail{};
    QColor ink{};
};

/// A rectangle of a face's cells that have one paint. It ends before `right` and `bottom`.
struct FacePatch {
    int paint;
    int left;
    int top;
    int right;
    int bottom;
};

/// Cells in rows: the front of a rack, one side of a torus's plane, or a ring. A cell is a unit.
struct NodeFace {
    static constexpr int kBare = -1;

    int columns = 1;
    int rows = 1;
    int cellsPerNode = 1; ///< along a row
    Vec3 origin{};        ///< a corner, or a ring's centre
    Vec3 across{};        ///< from a cell to the next
    Vec3 down{};
    double outerRadius = 0; ///< above 0 for a ring, which runs clockwise from the top
    double innerRadius = 0;
    QPointF lean{};            ///< right and up, for the light: see faceColour
    std::vector<int> paints{}; ///< row by row; kBare where nothing is drawn

    bool isRing() const { return outerRadius > 0; }
    Vec3 at(double column, double row) const;
    Vec3 middleOf(const FacePatch& patch) const {
        return at((patch.left + patch.right) / 2.0, (patch.top + patch.bottom) / 2.0);
    }
    /// In pixels.
    QSizeF cellSize() const;
    QPolygonF outlineOf(int column, int row) const;
    /// Runs along the rows, joined with those of the same length below.
    std::vector<FacePatch> patches() const;
};

/// Fills the patches, rules their nodes, and outlines each stretch of one paint.
void drawFace(Sketch& sketch, const NodeFace& face, std::span<const FacePatch> patches,
              std::span<const NodePaint> paints);

} // namespace toroscope
