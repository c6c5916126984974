#include "ui/views/machine/cables.h"

#include "core/machine/switched/switches.h"
#include "ui/model/palette.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

Vec3 switchCentre(const Scene& scene, const Machine& machine, LineId line, int position) {
    return scene.lattice.centreOf(machine.lines()->unitOn(line, position));
}

double slotsBetween(const Lattice& lattice, int axis, int from, int to) {
    return (lattice.coordinate(axis, to) - lattice.coordinate(axis, from)) / lattice.pitch(axis);
}

double heightOfArc(double span) {
    return std::min(0.2 + 0.05 * std::abs(span), 0.44);
}

double pixelLengthOf(const Camera& camera, const Path& path) {
    double length = 0;
    for (std::size_t index = 1; index < path.size(); ++index)
        length += QLineF(camera.project(path[index - 1]), camera.project(path[index])).length();
    return length;
}

} // namespace

std::vector<Strand> strandsOn(const Machine& machine, const Placement& placement, LineId line) {
    const Lines& lines = *machine.lines();
    std::vector<Strand> strands;
    for (const auto& [position, from, to] : connectionsOn(machine, placement, line)) {
        if (to.kind != Port::Kind::Link) continue;
        if (from.kind != Port::Kind::Link) strands.emplace_back();
        strands.back().push_back({lines.linkPart(line, to.link), position,
                                  lines.line(line.axis).links[to.link].otherEnd(position)});
    }
    return strands;
}

std::array<PartId, 2> unitsAtEndsOf(const Machine& machine, PartId part) {
    if (machine.isUnit(part)) return {part, part};
    const auto [line, link] = machine.lines()->placeOfLink(part);
    const LineLink& ends = machine.lines()->line(line.axis).links[link];
    return {machine.lines()->unitOn(line, ends.low), machine.lines()->unitOn(line, ends.high)};
}

Path arcBetween(const Vec3& from, const Vec3& to, const Vec3& bulge, int segments) {
    Path path;
    for (int step = 0; step <= segments; ++step) {
        const double share = 1.0 * step / segments;
        const double along = std::lerp(share, (1 - std::cos(share * std::numbers::pi)) / 2, 0.75);
        path.push_back(between(from, to, along) + bulge * std::sin(share * std::numbers::pi));
    }
    return path;
}

Vec3 pointOn(const Path& path, double share) {
    const double along = std::clamp(share, 0.0, 1.0) * (path.size() - 1.0);
    const std::size_t index = std::min(static_cast<std::size_t>(along), path.size() - 2);
    return between(path[index], path[index + 1], along - index);
}

Vec3 sideOf(const Camera& camera, const Vec3& heading) {
    const Vec3 across = camera.across(heading);
    return dot(across, camera.up + camera.right * 0.2) < 0 ? across * -1 : across;
}

Path courseOf(const Scene& scene, const Machine& machine, PartId link) {
    const auto [line, index] = machine.lines()->placeOfLink(link);
    const auto [low, high, copy] = machine.lines()->line(line.axis).links[index];
    const Vec3 from = switchCentre(scene, machine, line, low);
    const Vec3 to = switchCentre(scene, machine, line, high);
    const double span = std::abs(slotsBetween(scene.lattice, line.axis, low, high));
    // It straightens as ring order brings its ends together.
    const double bend = copy > 0 ? 1 : std::min(span - 1, 1.0);
    if (std::abs(bend) < 1e-6) return {from, to};
    // Skipping links take turns above and below, or they would cross.
    const bool lone = machine.unitCount() == machine.dims()[line.axis];
    const double way = copy > 0 ? (copy % 2 == 1 ? -1 : 1) : span < 2.5 && low % 2 == 1 ? -1 : 1;
    const int segments =
        std::clamp(static_cast<int>(std::sqrt(span * scene.camera.scale) * 0.7), 4, 24);
    const double height = (heightOfArc(span) + 0.05 * copy) * (lone                        ? 1.45
                                                               : scene.lattice.isCrowded() ? 0.6
                                                                                           : 1.15);
    return arcBetween(from, to, sideOf(scene.camera, to - from) * (way * bend * height), segments);
}

std::vector<Path> coursesOf(const Scene& scene, const Machine& machine, LineId line,
                            const Strand& strand, int segments) {
    const Vec3 side = sideOf(scene.camera, Vec3::along(line.axis));
    std::vector<Path> paths;
    for (const LinkStep& step : strand) {
        const double span = slotsBetween(scene.lattice, line.axis, step.from, step.to);
        // A switch that is only passed through stands a little aside from its unit.
        const auto endAt = [&](int position, bool passed) {
            return switchCentre(scene, machine, line, position) +
                   side * (passed ? std::copysign(0.3, strand.back().to - strand.front().from) : 0);
        };
        const double bend = span < 0 ? -1 : std::min(span - 1, 1.0);
        const double height = strand.size() > 1 ? 0.12 : heightOfArc(span);
        paths.push_back(arcBetween(endAt(step.from, &step != &strand.front()),
                                   endAt(step.to, &step != &strand.back()), side * (bend * height),
                                   segments));
    }
    return paths;
}

void drawDashed(Sketch& sketch, const Path& path, const Pen& pen) {
    constexpr double kDash = 6;
    const Camera& camera = sketch.camera();
    const double length = pixelLengthOf(camera, path);
    const double dash = length / (std::clamp(static_cast<int>(length / kDash), 3, 201) | 1);
    Path dashes{path.front()};
    double wanted = dash;
    for (std::size_t index = 1; index < path.size() && dash > 0; ++index) {
        const double piece = pixelLengthOf(camera, {path[index - 1], path[index]});
        for (; wanted <= piece + dash / 100 && piece > 0; wanted += dash)
            dashes.push_back(between(path[index - 1], path[index], wanted / piece));
        wanted -= piece;
    }
    sketch.dashes(dashes, pen);
}

void drawLink(Scene& scene, const Subject& subject, PartId link, const Path& path, const Pen& pen,
              Layer layer) {
    constexpr std::size_t kMostSigns = 60;
    Sketch& sketch = scene.sketch(layer);
    const bool down = subject.isDown(link);
    const bool selected = link == subject.selectedPart();
    const bool blocking = subject.isBlockingPart(link) && !down;
    const double width = down || selected || blocking ? std::max(pen.width, 3.5) : pen.width;
    const QPointF middle = scene.camera.project(pointOn(path, 0.5));
    if (selected && !down) sketch.stroke(path, {colours().ink, width + 4, pen.lift - 5});
    if (down) {
        sketch.stroke(path, {colours().paper, width + 2, pen.lift});
        drawDashed(sketch, path, {colours().failure, width, pen.lift + 5});
        for (const double share : {0.15, 0.5, 0.85})
            scene.cover.blot(scene.camera.project(pointOn(path, share)), share == 0.5 ? 9 : 4);
        if (selected || scene.outageSigns.size() < kMostSigns)
            scene.outageSigns.push_back({link, middle});
    } else {
        sketch.tube(path, {pen.colour, width, pen.lift + (selected ? 5 : 0)});
    }
    if (blocking && scene.blockerSigns.size() < kMostSigns) scene.blockerSigns.push_back(middle);
    for (std::size_t index = 1; index < path.size() && width > 2; ++index)
        scene.cover.reserve(scene.camera.project(path[index - 1]),
                            scene.camera.project(path[index]));
    scene.links.push_back(
        {link, layer == Layer::Body ? Prominence::Solid : Prominence::Over, path});
}

Pen linkPen(const Subject& subject, PartId link, double width) {
    if (subject.hasHeat() && subject.heatOf(link) != Impact::Level::Harmless)
        return {heatColour(subject.heatOf(link)), width};
    const RunningJob* holder = subject.hasHeat() ? nullptr : subject.holderOf(link);
    if (!holder) return {colours().freeLink, std::max(1.0, width * 0.34)};
    return {wireColour(jobColour(subject.snapshot(), holder->job)), width};
}

std::vector<QPointF> drawLinksInTheWay(Scene& scene, const Subject& subject,
                                       std::span<const PartId> links, double width,
                                       const Vec3& offset) {
    constexpr std::size_t kMostLinks = 48;
    std::vector<QPointF> middles;
    for (const PartId link : links.first(std::min(links.size(), kMostLinks))) {
        Path path = courseOf(scene, subject.machine(), link);
        for (Vec3& point : path)
            point = point + offset;
        drawLink(scene, subject, link, path, linkPen(subject, link, width), Layer::Over);
        middles.push_back(scene.camera.project(pointOn(path, 0.5)));
    }
    return middles;
}

} // namespace toroscope
