#include "ui/views/machine/tiles.h"

#include "ui/model/palette.h"
#include "ui/views/machine/overview.h"

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

/// The column and row, with fractions, that appear at `pixel`; nothing if the sheet is edge on.
std::optional<QPointF> sheetPlaceAt(const Scene& scene, QPointF pixel) {
    const Vec3& toward = scene.camera.toward;
    if (std::abs(toward[2]) < 1e-3) return std::nullopt;
    const Vec3 point = scene.camera.pointAt(pixel);
    const Vec3 hit = point - toward * (point[2] / toward[2]);
    return QPointF(hit[0] - scene.lattice.start(0) + 0.5, hit[1] - scene.lattice.start(1) + 0.5);
}

/// The first column or row in sight, and the one after the last.
std::pair<int, int> tilesInSight(const Scene& scene, int axis) {
    const double side = scene.lattice.side(axis);
    double first = side;
    double last = 0;
    const double width = scene.viewport.width();
    const double height = scene.viewport.height();
    for (const QPointF corner : {QPointF(), {width, 0}, {0, height}, {width, height}}) {
        const auto place = sheetPlaceAt(scene, corner);
        if (!place) return {0, 0};
        first = std::min(first, axis == 0 ? place->x() : place->y());
        last = std::max(last, (axis == 0 ? place->x() : place->y()) + 1);
    }
    return {static_cast<int>(std::max(first, 0.0)), static_cast<int>(std::min(last, side))};
}

QColor tileColour(const Subject& subject, const SceneOptions& options, PartId unit) {
    const QColor colour = unitColour(subject, unit);
    const RunningJob* holder = subject.holderOf(unit);
    const RunningJob* selected = subject.selectedJob();
    if (subject.isDown(unit) || subject.hasHeat() || (holder && holder == selected)) return colour;
    if (subject.isBlockingJob(holder)) return mixed(colour, colours().ink, 0.5);
    if (selected && options.isolate) return colours().background;
    if (!holder) return options.freeSpace ? colours().freeSpace : colour;
    const bool recedes = selected || options.freeSpace || !subject.marks().empty();
    return mixed(colour, colours().background, recedes ? 0.72 : 0);
}

/// A tile may be smaller than a pixel.
void signTiledOutages(Scene& scene, const Subject& subject) {
    constexpr std::size_t kMostSigns = 400;
    const QRectF view({}, scene.viewport);
    for (const auto& [unit, until] : subject.snapshot().outages) {
        if (!subject.machine().isUnit(unit)) continue;
        const QPointF at = scene.camera.project(scene.lattice.centreOf(unit));
        if (view.contains(at)) scene.outageSigns.push_back({unit, at});
        if (scene.outageSigns.size() == kMostSigns) return;
    }
}

} // namespace

void drawTiles(Scene& scene, const Subject& subject, const Viewing& viewing) {
    std::vector<Ghost> ghosts = subject.marks().ghosts;
    if (const PlacementPtr& fit = subject.snapshot().largestFit; fit && viewing.options.freeSpace)
        ghosts.push_back({Ghost::Kind::FreeBox, *fit});
    constexpr double kMostSamples = 60'000;
    constexpr int kMostSeparateTiles = 12'000;
    const Lattice& lattice = scene.lattice;
    const Machine& machine = subject.machine();
    std::vector<PartSet> ghostUnits(ghosts.size(), machine.noParts());
    for (std::size_t ghost = 0; ghost < ghosts.size(); ++ghost)
        ghostUnits[ghost].add(ghosts[ghost].placement.parts);

    const auto colourOf = [&](PartId unit) {
        if (unit >= machine.unitCount()) return colours().background;
        QColor colour = tileColour(subject, viewing.options, unit);
        for (std::size_t ghost = 0; ghost < ghosts.size(); ++ghost)
            if (ghostUnits[ghost].contains(unit))
                colour = mixed(colour, ghostColour(ghosts[ghost].kind), 0.5);
        return colour;
    };

    signTiledOutages(scene, subject);
    scene.legend = legendOf(subject, viewing.options);

    // The rim is all that shows of a sheet seen edge on.
    const Vec3 x = Vec3::along(0, lattice.side(0) / 2.0);
    const Vec3 y = Vec3::along(1, lattice.side(1) / 2.0);
    const std::array rim{x + y, x - y, Vec3() - x - y, y - x};
    for (std::size_t corner = 0; corner < rim.size(); ++corner)
        scene.sketch(Layer::Body)
            .line(rim[corner], rim[(corner + 1) % rim.size()], {colours().freeLink});

    const auto [left, right] = tilesInSight(scene, 0);
    const auto [front, back] = tilesInSight(scene, 1);
    const int count = std::max(0, right - left) * std::max(0, back - front);
    const int step = std::max(1, static_cast<int>(std::ceil(std::sqrt(count / kMostSamples))));
    const bool separate = count <= kMostSeparateTiles && scene.camera.scale >= 5;
    const double gap = separate ? 0.07 : 0;

    for (int row = front; row < back; row += step) {
        const PartId rowStart = row * lattice.side(0);
        const double depth = std::min(step, back - row);
        for (int column = left; column < right;) {
            const QColor colour = colourOf(rowStart + column);
            int end = column + step;
            while (!separate && end < right && colourOf(rowStart + end) == colour)
                end += step;
            const double width = std::min(end, right) - column;
            scene.sketch(Layer::Body)
                .quad({lattice.coordinate(0, column) + (width - 1) / 2,
                       lattice.coordinate(1, row) + (depth - 1) / 2, 0},
                      Vec3::along(0, width / 2 - gap), Vec3::along(1, depth / 2 - gap), colour);
            column = end;
        }
    }
}

std::optional<PartId> tileAt(const Scene& scene, int unitCount, QPointF pixel) {
    const auto place = sheetPlaceAt(scene, pixel);
    const Lattice& lattice = scene.lattice;
    if (!place || place->x() < 0 || place->y() < 0 || place->x() >= lattice.side(0) ||
        place->y() >= lattice.side(1))
        return std::nullopt;
    const PartId unit =
        static_cast<int>(place->y()) * lattice.side(0) + static_cast<int>(place->x());
    return unit < unitCount && lattice.inSlice(unit) ? std::optional(unit) : std::nullopt;
}

} // namespace toroscope
