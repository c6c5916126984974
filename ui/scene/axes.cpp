#include "ui/scene/axes.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/picture/signs.h"
#include "ui/scene/scene.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

/// The middle of the edge along `axis` that lies farthest in the direction `outward`.
Vec3 outermostEdge(const Scene& scene, int axis, QPointF outward) {
    const Camera& camera = scene.camera;
    // Of two edges that coincide in the picture, the nearer wins.
    const Vec3 direction =
        camera.right * outward.x() - camera.up * outward.y() + camera.toward * 1e-4;
    Vec3 middle = scene.lattice.halfExtent();
    for (int other = 0; other < 3; ++other)
        middle[other] = other == axis ? 0 : std::copysign(middle[other], direction[other]);
    return middle;
}

void paintRuler(QPainter& painter, const Scene& scene, int axis) {
    const Camera& camera = scene.camera;
    const Lattice& lattice = scene.lattice;
    const QPointF along(camera.right[axis], -camera.up[axis]);
    const double foreshortening = std::hypot(along.x(), along.y());
    if (lattice.side(axis) == 1 || foreshortening < 0.2) return;

    QPointF outward = QPointF(-along.y(), along.x()) / foreshortening;
    const bool upright = std::abs(outward.y()) < 0.05;
    if (upright ? outward.x() > 0 : outward.y() < 0) outward = -outward;
    const Vec3 middle = outermostEdge(scene, axis, outward);
    const auto pixelAt = [&](double coordinate) {
        return camera.project(middle + Vec3::along(axis, coordinate));
    };

    const double size = std::clamp(scene.viewport.height() / 42, 11.0, 18.0);
    const double half = lattice.halfExtent()[axis];
    const QPen rule(colours::kFreeLink, 1);
    painter.setPen(rule);
    painter.drawLine(pixelAt(-half), pixelAt(half));

    const double spacing = lattice.pitch(axis) * camera.scale * foreshortening;
    const int stride = static_cast<int>(std::ceil(size * 0.9 / spacing));
    const QFont font = painter.font();
    painter.setFont(sizedFont(font, size));
    for (int position = 0; position < lattice.side(axis); position += stride) {
        const QPointF tick = pixelAt(lattice.coordinate(axis, position));
        painter.setPen(rule);
        painter.drawLine(tick, tick + outward * 3.5);
        paintCentredText(painter, tick + outward * (size * 1.05), QString::number(position),
                         lattice.inSlice(axis, position) ? colours::kMutedInk : colours::kRule);
    }
    painter.setFont(sizedFont(font, size + 3, true));
    paintCentredText(painter, pixelAt(0) + outward * (size * 2.45), QString(axisName(axis)),
                     colours::kInk);
}

} // namespace

void paintAxes(QPainter& painter, const Scene& scene) {
    for (int axis = 0; axis < kAxes; ++axis)
        paintRuler(painter, scene, axis);
}

} // namespace toroscope
