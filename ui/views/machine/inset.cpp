#include "ui/views/machine/inset.h"

#include "core/workload/workload.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/floor.h"
#include "ui/views/machine/solids.h"
#include "ui/views/picture/captions.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace toroscope {
namespace {

/// The scale, beside the machine's own, at which a box just fits.
double scaleToFit(const Camera& camera, const Vec3& half, const QRectF& box) {
    return std::min(box.width() / spanOf(half, camera.right),
                    box.height() / spanOf(half, camera.up)) /
           camera.scale;
}

/// Empty if the column has no room for the picture.
QRectF takeInsetRoom(Scene& scene, const QStringList& lines) {
    const double size = scene.textSize();
    QRectF box(scene.column.topLeft() + QPointF(0, size * 1.35 * lines.size() + 4),
               QSizeF(1, 0.95) * scene.column.width());
    if (!scene.column.contains(box)) return {};
    for (int line = 0; line < lines.size(); ++line)
        scene.labels.push_back({{box.center().x(), scene.column.top() + size * (0.7 + 1.35 * line)},
                                lines[line],
                                size,
                                line == 0 ? colours().ink : colours().mutedInk,
                                line == 0,
                                box.width(),
                                true});
    scene.column.setTop(box.bottom() + 10);
    return box;
}

void drawInsetJob(Scene& scene, const Lattice& lattice, const std::vector<PartId>& units,
                  const QColor& colour) {
    Solids solids(scene, lattice, Layer::Inset);
    SolidLook look = jobLook(colour);
    look.rank = Prominence::Nothing;
    solids.add(units, look);
    solids.draw(SolidLook::Pass::Solid);
}

void drawModel(Scene& scene, Lattice lattice, const std::vector<PartId>& units,
               const QColor& colour, const QRectF& box) {
    const double scale = scaleToFit(scene.sketch(Layer::Inset).camera(), lattice.halfBlock(), box);
    const Vec3 middle = scene.sketch(Layer::Inset).camera().pointAt(box.center());
    lattice.shrinkTo(middle, scale);
    drawFrame(scene.sketch(Layer::Inset), middle, lattice.halfBlock() * scale,
              {colours().freeLink});
    drawInsetJob(scene, lattice, units, colour);
}

/// The request's units in the machine's lower front corner, its longest side on the longest axis.
std::vector<PartId> unitsInCorner(const Lattice& lattice, const Request& request,
                                  Lattice::Cell& sides) {
    std::array<int, 3> axes{0, 1, 2};
    std::ranges::stable_sort(axes, {}, [&](int axis) { return -lattice.side(axis); });
    for (int rank = 0; rank < 3; ++rank) {
        const int whole = lattice.side(axes[rank]);
        sides[axes[rank]] =
            rank < std::ssize(request.shape) ? std::min(request.shape[rank], whole) : whole;
    }
    std::vector<PartId> units;
    for (PartId unit = 0; unit < lattice.cellCount() && std::ssize(units) < request.units; ++unit)
        if (std::ranges::equal(lattice.cellOf(unit), sides, std::less())) units.push_back(unit);
    return units;
}

} // namespace

void drawHeadOfQueue(Scene& scene, const Subject& subject) {
    const Snapshot& snapshot = subject.snapshot();
    if (!snapshot.head || scene.lattice.isTiled()) return;
    const Request& request = snapshot.workload().requestOf(*snapshot.head);
    const double top = scene.column.top();
    const QRectF box =
        takeInsetRoom(scene, {"First in the queue", "Job " + jobCaption(subject, *snapshot.head) +
                                                        ", " + qText(requestText(request))});
    if (box.isEmpty()) return;
    scene.headBox = QRectF(QPointF(box.left(), top), box.bottomRight());
    Lattice lattice(subject.machine(), {}, 0);
    Lattice::Cell sides{};
    const std::vector<PartId> units = unitsInCorner(lattice, request, sides);
    const QColor colour = jobColour(snapshot, *snapshot.head);
    const Vec3 half(sides[0] * 0.5, sides[1] * 0.5, sides[2] * lattice.halfUnit()[2]);
    if (scaleToFit(scene.sketch(Layer::Inset).camera(), half, box) < 1)
        return drawModel(scene, lattice, units, colour, box);
    lattice.shrinkTo(
        scene.sketch(Layer::Inset).camera().pointAt(box.center()) + lattice.halfBlock() - half, 1);
    drawInsetJob(scene, lattice, units, colour);
}

bool drawLocator(Scene& scene, const Subject& subject, const std::vector<PartId>& units,
                 const QColor& colour, const QString& title) {
    const QRectF box = takeInsetRoom(scene, {title});
    if (!box.isEmpty()) drawModel(scene, Lattice(subject.machine(), {}, 0), units, colour, box);
    return !box.isEmpty();
}

} // namespace toroscope
