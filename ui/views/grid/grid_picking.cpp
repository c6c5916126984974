#include "ui/views/grid/grid_picking.h"

#include "ui/views/picture/distance.h"
#include "ui/views/picture/signs.h"

namespace toroscope {
namespace {

constexpr double kWireSlack = 3;

struct GridHit {
    PartId part;
    double depth; ///< with its rank's lift
};

/// Where the wire passes the pixel, if it does.
std::optional<Vec3> passingOf(const Wire& wire, QPointF pixel) {
    const int stretches = wire.stretches();
    for (int index = 0; index < stretches; ++index) {
        const auto [distance, along] = approachOf(pixel, pixelOf(wire.at(1.0 * index / stretches)),
                                                  pixelOf(wire.at((index + 1.0) / stretches)));
        if (distance <= kWireSlack) return wire.at((index + along) / stretches);
    }
    return std::nullopt;
}

std::optional<GridHit> nodeUnder(const GridPicker& picker, QPointF pixel) {
    const GridScene& scene = picker.scene;
    const GridLayout& layout = scene.layout;
    const double reach = std::max(layout.pitch(), 12.0);
    std::optional<GridHit> best;
    layout.forEachNodeIn(
        {pixel - QPointF(reach, reach), QSizeF(2 * reach, 2 * reach)},
        [&](PartId node, const Vec3& spot) {
            const NodeLook& look = picker.looks.of(node);
            const QPointF offset = pixel - pixelOf(spot);
            const bool covers = layout.isRotating()
                                    ? std::hypot(offset.x(), offset.y()) <= scene.radiusOf(look) + 1
                                    : layout.cubeCovers(offset, std::max(scene.sizeOf(look), 0.3));
            if (look.size == 0 || !covers) return;
            // Of the free nodes in a solid block, the eye sees the one on the far wall.
            const int rank = scene.rankOf(look);
            const double depth =
                (rank == ranks::kHollow ? -spot[2] : spot[2]) + scene.lift(rank)[2];
            if (!best || depth < best->depth) best = GridHit{node, depth};
        });
    return best;
}

/// The nodes at a link's ends come before it.
bool isClearOfEnds(const GridScene& scene, const Wire& wire, QPointF pixel) {
    const NodeLook full{.size = 1};
    const double radius = scene.layout.isRotating()
                              ? scene.radiusOf(full)
                              : std::max(scene.layout.pitch() * scene.sizeOf(full) * 0.55, 5.0);
    return QLineF(pixel, pixelOf(wire.from)).length() > radius &&
           (wire.stub || QLineF(pixel, pixelOf(wire.to)).length() > radius);
}

} // namespace

std::optional<PartId> GridPicker::at(QPointF pixel) const {
    const Grid& grid = scene.layout.grid();
    if (scene.star && scene.star->covers(pixel)) return scene.star->partAt(pixel);
    if (scene.transit || !scene.room().contains(pixel)) return std::nullopt;
    for (const PartSign& sign : scene.signs)
        if (QLineF(pixel, sign.at).length() <= scene.signRadius) return sign.part;
    for (const Callout& callout : scene.callouts)
        if (callout.present && passingOf(callout.wire, pixel) &&
            isClearOfEnds(scene, callout.wire, pixel))
            return grid.linkOf(callout.wire.hop);

    std::optional<GridHit> best = nodeUnder(*this, pixel);
    // A link has to lie well in front of a node to be meant.
    if (best) best->depth -= scene.layout.pitch() * 0.6;
    for (const Wire& wire : scene.wires) {
        const auto passing = passingOf(wire, pixel);
        if (!passing) continue;
        const double depth = (*passing)[2] + scene.lift(wire.rank)[2];
        if (!best || depth < best->depth) best = GridHit{grid.linkOf(wire.hop), depth};
    }
    return best ? std::optional(best->part) : std::nullopt;
}

QPolygonF GridPicker::shapeOf(PartId part) const {
    const GridLayout& layout = scene.layout;
    if (part < layout.grid().nodeCount()) {
        if (!layout.isPresent(part)) return {};
        const QPointF centre = pixelOf(scene.spotOf(part));
        const NodeLook& look = looks.of(layout.standIn(part));
        if (layout.isRotating()) return circleAround(centre, scene.radiusOf(look) + 1);
        if (layout.pitch() < 7 || scene.transit) return circleAround(centre, 4.5);
        const auto corners = layout.silhouette(centre, std::max(scene.sizeOf(look), 0.4));
        return QList<QPointF>(corners.begin(), corners.end());
    }
    const auto isOf = [&](const Wire& wire) { return layout.grid().linkOf(wire.hop) == part; };
    for (const Callout& callout : scene.callouts)
        if (callout.present && isOf(callout.wire)) return callout.wire.course();
    const auto wire = std::ranges::find_if(scene.wires, isOf);
    return wire == scene.wires.end() ? QPolygonF() : wire->course();
}

std::optional<QPoint> GridPicker::pixelFor(PartId part) const {
    if (const QPolygonF inset = scene.star ? scene.star->shapeOf(part) : QPolygonF();
        !inset.empty())
        return inset.boundingRect().center().toPoint();
    const QPolygonF shape = shapeOf(part);
    if (shape.empty()) return std::nullopt;
    std::vector<QPointF> tries;
    if (part < scene.layout.grid().nodeCount()) {
        const QPointF centre = pixelOf(scene.spotOf(part));
        for (const double share : {0.0, 0.25, 0.5, 0.8})
            for (const QPointF corner : shape)
                tries.push_back(centre + (corner - centre) * share);
    } else {
        for (qsizetype index = 1; index < shape.size(); ++index)
            for (const double share : {0.5, 0.4, 0.6, 0.3, 0.7})
                tries.push_back(QLineF(shape[index - 1], shape[index]).pointAt(share));
    }
    const auto found =
        std::ranges::find_if(tries, [&](QPointF point) { return at(point.toPoint()) == part; });
    return (found == tries.end() ? tries.front() : *found).toPoint();
}

} // namespace toroscope
