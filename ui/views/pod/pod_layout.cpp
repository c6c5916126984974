#include "ui/views/pod/pod_layout.h"

#include "ui/views/pod/chip_blocks.h"
#include "ui/views/scene/legend.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

using PodShows = PodFocus::Shows;

/// The side of a chip at which a box of so many chips each way fills the room.
double chipToFill(QSizeF room, const Vec3& half, const Camera& turned) {
    return std::max(0.05, std::min(room.width() / spanOf(half, turned.right),
                                   room.height() / spanOf(half, turned.up)));
}

/// The largest racks; but full rows are worth a little size.
int rackColumnsFor(int cubes, QSizeF room) {
    const auto worth = [=](int columns) {
        const int rows = (cubes + columns - 1) / columns;
        return std::min(room.width() / columns, room.height() / rows * 1.08) *
               (cubes % columns == 0 ? 1.14 : 1);
    };
    int best = 1;
    for (int columns = 2; columns <= cubes; ++columns)
        if (worth(columns) > worth(best)) best = columns;
    return best;
}

void standInRacks(PodLayout& layout, const QRectF& room, double textSize, const Camera& turned) {
    const double width = room.width() / layout.columns;
    const double height = std::min(room.height() / layout.rows(), width * 1.15);
    layout.racks.setSize({std::min(width, height * 1.25) * layout.columns, height * layout.rows()});
    layout.racks.moveCenter(room.center());
    const bool flat = layout.flatness > 0;
    const Vec3 half = CubeBody{.flatness = layout.flatness}.halfExtent();
    for (int cube = 0; cube < std::ssize(layout.cubes); ++cube) {
        QRectF inside = layout.rackOf(cube);
        const double edge = inside.height() * 0.045;
        // The name is in the top left corner, which a cube's outline leaves nearly free.
        const double name = std::min(textSize, inside.height() * 0.24);
        const bool below = flat || inside.height() < textSize * 4;
        inside.adjust(edge + (flat ? 0 : name * 0.7), edge + name * (below ? 0.8 : 0.3), -edge,
                      -edge * 0.6);
        layout.cubes[cube] = {inside.center(),
                              chipToFill(inside.size(), half, flat ? Camera(0, 90) : turned)};
    }
}

void standInTorus(PodLayout& layout, const PodFocus& focus, QRectF room, const Camera& turned) {
    constexpr double kForWrapArounds = 2.3;
    const CubeStack stack(focus.slice.sidesInCubes(), kTorusPitch, turned);
    const Vec3 reach = Vec3(1, 1, 0.55) * kForWrapArounds + Vec3(2, 2, 2);
    QRectF aside = room;
    if (focus.swap) {
        aside.setWidth(room.width() * 0.2);
        room.setLeft(aside.right() - room.width() * 0.04);
    }
    const double chip = std::min(stack.chipToFit(room.size(), reach), room.height() / 12);
    for (int index = 0; index < std::ssize(focus.slice.cubes); ++index) {
        const Vec3 at = stack.offsetOf(focus.slice.positionOf(index)) * chip;
        layout.cubes[focus.slice.cubes[index]] = {
            room.center() + QPointF(dot(at, turned.right), -dot(at, turned.up)), chip,
            dot(at, turned.toward), 0, true};
    }
    if (!focus.swap) return;
    const double size = chipToFill(aside.size() * 0.85, {2, 2, 2}, turned);
    layout.cubes[focus.swap->broken] = {
        {aside.center().x(), aside.bottom() - 5 * size}, size, room.width(), 0, true};
}

void standInRing(PodLayout& layout, const SwitchRing& ring, const Camera& turned) {
    const double chip = chipToFill({ring.cubeSize, ring.cubeSize}, {2, 2, 2}, turned);
    for (int cube = 0; cube < ring.cubes; ++cube)
        layout.cubes[cube] = {ring.centre +
                                  ring.towards(cube) * (ring.radius + 7 + ring.cubeSize * 0.6),
                              chip, 0, 0, true};
    layout.racks = {};
}

} // namespace

bool PodFocus::standsLike(const PodFocus& other) const {
    return shows == other.shows && slice.cubes == other.slice.cubes &&
           slice.sides == other.slice.sides && swap == other.swap && cube == other.cube;
}

PodRooms::PodRooms(QSizeF viewport, bool legend, PodFocus::Shows shows)
    : textSize(legendTextSize(viewport)) {
    const QMarginsF kept = legend ? legendRoom(viewport) : QMarginsF();
    const double top = textSize * 2.5;
    stage = QRectF({}, viewport) - kept - QMarginsF(6, top, 12, 5);
    stage.setSize(stage.size().expandedTo({20, 20}));
    if (kept.left() > 0) column = QRectF(8, top, kept.left() - 12, viewport.height() - top);
    const bool tall = shows == PodShows::Torus || shows == PodShows::Cube;
    strip = stage;
    strip.setTop(stage.bottom() - std::min(textSize * (tall ? 8.6 : 5.8), stage.height() * 0.22));
    stage.setBottom(strip.top() - std::min(textSize, stage.height() * 0.03));
    locator = column.isEmpty() ? QRectF(stage.topLeft(), QSizeF(1, 1) * stage.width() * 0.16)
                               : QRectF(column.topLeft() + QPointF(0, textSize * 1.6),
                                        QSizeF(1, 0.9) * column.width());
}

QRectF PodLayout::rackOf(int cube) const {
    const QSizeF cell(racks.width() / columns, racks.height() / rows());
    const auto [row, column] = std::div(cube, columns);
    const double gap = std::min(cell.height() * 0.035, 5.0);
    return QRectF(racks.topLeft() + QPointF(column * cell.width(), row * cell.height()), cell)
        .adjusted(gap, gap, -gap, -gap);
}

CubeStack::CubeStack(const Sides& box, double pitch, const Camera& turned)
    : m_box(box), m_pitch(pitch), m_turned(turned) {
    constexpr int kTallestUncut = 5;
    if (box[2] <= kTallestUncut) return;
    // So that they are together a little wider than high.
    m_towers = std::max(1, qRound(std::sqrt(1.4 * box[2] / (box[0] + box[1]))));
    m_towers = (box[2] + height() - 1) / height();
}

Vec3 CubeStack::offsetOf(const pod::Point& position) const {
    const auto [tower, storey] = std::div(position[2], height());
    return Vec3(position[0], position[1], storey) * m_pitch - halfOfTower() +
           m_turned.right * (towerPitch() * (tower - (m_towers - 1) / 2.0));
}

double CubeStack::chipToFit(QSizeF room, const Vec3& reach) const {
    const Vec3 half = halfOfTower() + reach;
    const double width = spanOf(half, m_turned.right) + towerPitch() * (m_towers - 1);
    return std::max(0.05,
                    std::min(room.width() / width, room.height() / spanOf(half, m_turned.up)));
}

SwitchRing::SwitchRing(const PodRooms& rooms, int cubeCount)
    : centre(rooms.stage.center()), cubes(cubeCount) {
    const double whole = std::min(rooms.stage.width(), rooms.stage.height()) / 2;
    const double outer = std::max(whole - rooms.textSize * 2.2, whole / 2);
    cubeSize = std::min(outer * 2 * std::numbers::pi / cubes * 0.85, outer * 0.27);
    radius = std::max(outer - cubeSize * 1.2 - 7, outer / 3);
}

QPointF SwitchRing::towards(double place) const {
    const double angle = 2 * std::numbers::pi * place / cubes;
    return {std::sin(angle), -std::cos(angle)};
}

double SwitchRing::pitch() const {
    return 2 * std::numbers::pi * radius / cubes;
}

PodLayout podLayoutOf(const PodFocus& focus, int cubes, QSizeF viewport, bool legend,
                      const Camera& turned) {
    const PodRooms rooms(viewport, legend, focus.shows);
    PodLayout layout{
        .cubes = std::vector<CubeStand>(cubes),
        .columns = rackColumnsFor(cubes, PodRooms(viewport, legend, PodShows::Racks).stage.size()),
        .flatness = focus.shows == PodShows::Layers ? 1.0 : 0.0};
    standInRacks(layout, focus.showsRacks() ? rooms.stage : rooms.locator,
                 focus.showsRacks() ? rooms.textSize : 0, turned);
    if (focus.shows == PodShows::Torus) standInTorus(layout, focus, rooms.stage, turned);
    if (focus.shows == PodShows::Switch) standInRing(layout, {rooms, cubes}, turned);
    if (focus.shows == PodShows::Cube)
        layout.cubes[focus.cube] = {
            rooms.stage.center(),
            chipToFill(rooms.stage.size() * 0.97, CubeBody{.spread = 1}.halfExtent(), turned), 0, 1,
            true};
    return layout;
}

PodLayout podLayoutBetween(const PodLayout& from, PodLayout to, double share) {
    if (share >= 1 || from.cubes.size() != to.cubes.size()) return to;
    const auto partWay = [share](QPointF a, QPointF b) { return a + (b - a) * share; };
    for (std::size_t cube = 0; cube < to.cubes.size(); ++cube) {
        const CubeStand& old = from.cubes[cube];
        CubeStand& now = to.cubes[cube];
        now = {partWay(old.at, now.at), std::lerp(old.chip, now.chip, share),
               std::lerp(old.depth, now.depth, share), std::lerp(old.spread, now.spread, share),
               old.out || now.out};
    }
    to.racks = from.racks.isEmpty() || to.racks.isEmpty()
                   ? QRectF()
                   : QRectF(partWay(from.racks.topLeft(), to.racks.topLeft()),
                            partWay(from.racks.bottomRight(), to.racks.bottomRight()));
    to.flatness = std::lerp(from.flatness, to.flatness, share);
    return to;
}

} // namespace toroscope
