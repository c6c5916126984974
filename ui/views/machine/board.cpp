#include "ui/views/machine/board.h"

#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/overview.h"
#include "ui/views/picture/captions.h"

#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

QColor wireOf(const Subject& subject, const RunningJob* holder) {
    return holder && !subject.hasHeat() ? wireColour(jobColour(subject.snapshot(), holder->job))
                                        : colours().freeLink;
}

} // namespace

Vec3 Board::at(QPointF point, double lift) const {
    return origin + right * point.x() + up * point.y() +
           scene.camera.toward * (lift / scene.camera.scale);
}

Path Board::trace(const Curve& curve) const {
    const int segments = curve.straight ? 1 : 24;
    Path path;
    for (int step = 0; step <= segments; ++step)
        path.push_back(at(curve.at(1.0 * step / segments)));
    return path;
}

void Board::drawSwitch(QPointF centre, double radius, int axis) const {
    constexpr int kSides = 48;
    Sketch& sketch = scene.sketch();
    const QColor colour = axisColour(axis);
    const Vec3 thickness = Vec3::along(1, std::sqrt(dot(up, up)) * radius * 0.3);
    Path rim;
    for (int side = 0; side <= kSides; ++side) {
        const double angle = 2 * std::numbers::pi * side / kSides;
        rim.push_back(at(centre + QPointF(std::cos(angle), std::sin(angle)) * radius, -3));
    }
    const QRgb wall = mixed(colour, colours().background, 0.62).rgb();
    for (int side = 0; side < kSides; ++side)
        sketch.quad({rim[side], rim[side + 1], rim[side + 1] + thickness, rim[side] + thickness},
                    wall);
    sketch.disc(at(centre, -3), right * radius, up * radius, mixed(colours().paper, colour, 0.07));
    sketch.stroke(rim, {colour, std::max(1.2, wire * 0.4)});
    scene.cover.addFace(at(centre), right * radius, up * radius, Prominence::Solid, -1);
}

void Board::drawPort(QPointF point, const RunningJob* holder) const {
    scene.sketch().ball(at(point), {holder ? wireOf(subject, holder) : colours().freeUnit,
                                    wire * 2.1, 3 * wire + 8});
}

void Board::drawWire(const Path& path, const RunningJob* holder, int turn) const {
    const double width = holder ? wire : std::max(1.0, wire * 0.34);
    const double lift = turn * wire * 1.5;
    if (turn > 0)
        scene.sketch().stroke(std::span(path).subspan(2, path.size() - 4),
                              {colours().paper, width + 3, lift - width});
    scene.sketch().tube(path, {wireOf(subject, holder), width, lift + 3});
}

void Board::drawUnit(PartId unit, const Vec3& centre, double half) const {
    const QColor colour = unitColour(subject, unit);
    scene.sketch().box(centre, half, colour);
    scene.sketch().boxEdges(centre, half, {litColour(colour, -0.6), 1.2});
    scene.units.push_back({unit, Prominence::Solid, centre, Vec3(1, 1, 1) * half});
    scene.cover.addFace(centre, scene.camera.right * (half * 1.4), scene.camera.up * (half * 1.4),
                        Prominence::Solid, -1);
    if (subject.healthOf(unit) != Health::Working)
        scene.outageSigns.push_back({unit, scene.camera.project(centre + Vec3::along(0, half))});
}

const RunningJob* userOf(const Subject& subject, const std::vector<HeldConnection>& held,
                         int position, Port port) {
    for (const auto& [connection, job] : held)
        if (connection.position == position && (connection.from == port || connection.to == port))
            return subject.snapshot().find(job);
    return nullptr;
}

QString unitLabel(const Machine& machine, PartId unit) {
    return machine.unitCount() == machine.dims().front() ? QString::number(unit)
                                                         : qText(machine.partName(unit));
}

QString holderText(const Subject& subject, PartId part) {
    constexpr int kLongestName = 8;
    if (subject.isDown(part)) return "failed";
    const RunningJob* holder = subject.holderOf(part);
    if (!holder) return "free";
    const QString name = jobCaption(subject, holder->job);
    return "job " + (name.size() > kLongestName ? name.left(kLongestName - 1) + "…" : name);
}

} // namespace toroscope
