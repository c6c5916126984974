#include "ui/views/scene/link_drawing.h"

#include "ui/model/palette.h"

#include <algorithm>
#include <cmath>

namespace toroscope {

LinkDrawing::LinkDrawing(Scene& scene, const Subject& subject, const CableLayout& cabling,
                         const DepthCue& cue, bool moving)
    : m_scene(scene), m_subject(subject), m_machine(subject.machine()), m_cabling(cabling),
      m_cue(cue), m_moving(moving) {}

void LinkDrawing::drawMachine(const Looks& looks, const Occlusion& cover) {
    for (int axis = 0; axis < kAxes; ++axis)
        for (const LineId line : m_machine.lines()->along(axis))
            drawLine(line, looks, cover);
}

void LinkDrawing::drawLine(LineId line, const Looks& looks, const Occlusion& cover) {
    const Line& cabling = m_machine.lines()->line(line.axis);
    // Inside a crossbar the free links would be a grey fog, and most of the frame's cost.
    const bool heldOnly = cabling.ideal && !m_scene.close && !isOnSurface(line);
    std::array<std::optional<LinkLook>, kMaxSide> dots;
    for (int link = 0; link < std::ssize(cabling.links); ++link) {
        const PartId part = m_machine.lines()->linkPart(line, link);
        const auto look = looks.ofLink(part);
        if (!look || (heldOnly && look->layer == Layer::Body && !m_subject.holderOf(part)) ||
            !isInSight(line, link))
            continue;
        if (m_moving && look->layer == Layer::Body && isBuried(line, link, cover)) {
            m_scene.rough = true;
            continue;
        }
        drawLink(line, link, *look);
        if (m_scene.skeletal && !look->broken) continue;
        for (const int end : {cabling.links[link].low, cabling.links[link].high})
            if (!dots[end] || look->pen.width > dots[end]->pen.width) dots[end] = look;
    }
    for (int position = 0; !m_scene.detailed && position < cabling.length; ++position)
        if (dots[position]) drawDot(line, position, *dots[position]);
}

void LinkDrawing::drawLink(LineId line, int link, LinkLook look) {
    const PartId part = m_machine.lines()->linkPart(line, link);
    const Curve& curve = m_cabling.plan(line.axis).link(link);
    const std::size_t first = m_scene.linkPoints.size();
    m_cabling.trace(line, curve, segmentsOf(curve), m_scene.linkPoints);
    m_scene.links.push_back({part, look.layer, first, m_scene.linkPoints.size() - first});
    const auto path = m_scene.pathOf(m_scene.links.back());

    if (look.broken) {
        drawBrokenLink(line, link, look);
        return;
    }

    const LineLink& ends = m_machine.lines()->line(line.axis).links[link];
    const std::array opacity{opacityAt(line, ends.low, look.layer),
                             opacityAt(line, ends.high, look.layer)};
    if (look.outlined) {
        m_scene.sketch(look.layer).stroke(path, {colours().ink, look.pen.width + 2.5}, opacity);
        look.pen.lift = 4;
        if (m_subject.isBlockingPart(part))
            m_scene.blockerSigns.push_back(
                m_scene.camera.project(m_cabling.place(line, curve.at(0.5))));
    }
    m_scene.sketch(look.layer).stroke(path, look.pen, opacity);
}

void LinkDrawing::drawBrokenLink(LineId line, int link, const LinkLook& look) {
    const Curve& curve = m_cabling.plan(line.axis).link(link);
    const double pixels =
        std::abs(curve.points[3].x() - curve.points[0].x()) * m_scene.camera.scale;
    std::vector<Vec3> path;
    m_cabling.trace(line, curve, std::clamp(static_cast<int>(pixels / 6), 3, 41) | 1, path);
    Sketch& sketch = m_scene.sketch(look.layer);
    if (look.outlined) sketch.stroke(path, {colours().ink, look.pen.width + 5});
    if (look.hasSign) sketch.stroke(path, {colours().paper, look.pen.width + 2, 4});
    sketch.dashes(path, {look.pen.colour, look.pen.width, 8});
    if (!look.hasSign) return;
    m_scene.outageSigns.push_back({m_machine.lines()->linkPart(line, link),
                                   m_scene.camera.project(m_cabling.place(line, curve.at(0.5)))});
}

void LinkDrawing::drawDot(LineId line, int position, const LinkLook& look) {
    const double radius = std::max(0.07, look.pen.width * 1.4 / m_scene.camera.scale);
    m_cabling.disc(m_scene.sketch(look.layer), line, m_cabling.plan(line.axis).switchAt(position),
                   radius, 0, look.pen.colour);
}

void LinkDrawing::drawGhost(const Ghost& ghost, double wireWidth) {
    const QColor colour = ghostColour(ghost.kind);
    const Pen pen{m_scene.detailed ? colour : seeThrough(colour.darker(150), strengthOf(ghost)),
                  wireWidth + 0.3, 2};
    // From afar, dashes are too fine to follow, but a former wiring must not pass for a live one.
    const bool dashed = m_scene.detailed || ghost.kind == Ghost::Kind::Former;
    std::vector<Vec3> path;
    const auto draw = [&](LineId line, const Curve& curve) {
        constexpr double kDash = 5;
        const double pixels =
            (curve.points[3] - curve.points[0]).manhattanLength() * m_scene.camera.scale;
        path.clear();
        const int dashes = std::clamp(static_cast<int>(pixels / kDash), 5, 61) | 1;
        m_cabling.trace(line, curve, dashed ? dashes : segmentsOf(curve), path);
        if (dashed)
            m_scene.sketch(Layer::Ghosts).dashes(path, pen);
        else
            m_scene.sketch(Layer::Ghosts).stroke(path, pen);
    };

    std::vector<PartId> units = ghost.placement.units();
    std::erase_if(units, [this](PartId unit) { return !m_scene.lattice.inSlice(unit); });
    const Occlusion cover(m_scene, units);
    for (const PartId part : ghost.placement.links()) {
        const auto [line, link] = m_machine.lines()->placeOfLink(part);
        if (!isInSight(line, link) || isBuried(line, link, cover) ||
            m_subject.isRegained(ghost, part))
            continue;
        draw(line, m_cabling.plan(line.axis).link(link));
        const LineLink& ends = m_machine.lines()->line(line.axis).links[link];
        for (const int end : {ends.low, ends.high})
            if (!m_scene.detailed) drawDot(line, end, {pen, Layer::Ghosts});
    }
    for (int axis = 0; m_scene.detailed && axis < kAxes; ++axis) {
        for (const LineId line : linesOf(ghost.placement, axis)) {
            for (const Connection& each : connectionsOn(m_machine, ghost.placement, line)) {
                const PartId unit = m_machine.lines()->unitOn(line, each.position);
                if (m_scene.lattice.inSlice(unit) && m_cue.shows(m_scene.lattice.centreOf(unit)))
                    draw(line, m_cabling.plan(axis).connection(each));
            }
        }
    }
}

bool LinkDrawing::isInSight(LineId line, int link) const {
    const LineLink& ends = m_machine.lines()->line(line.axis).links[link];
    const PartId low = m_machine.lines()->unitOn(line, ends.low);
    const PartId high = m_machine.lines()->unitOn(line, ends.high);
    const Lattice& lattice = m_scene.lattice;
    if (!lattice.inSlice(low) || !lattice.inSlice(high)) return false;
    if (!m_scene.close) return true;
    // A link to a unit that is out of sight would be a loose end, unless it leaves the focus.
    const auto keeps = [&](const Vec3& near, const Vec3& far) {
        return m_cue.shows(near) && (m_cue.shows(far) || m_cue.palenessAt(near, Layer::Body) < 0.3);
    };
    return keeps(lattice.centreOf(low), lattice.centreOf(high)) ||
           keeps(lattice.centreOf(high), lattice.centreOf(low));
}

bool LinkDrawing::isBuried(LineId line, int link, const Occlusion& cover) const {
    const LineLink& ends = m_machine.lines()->line(line.axis).links[link];
    return !m_scene.detailed && cover.buries(m_machine.lines()->unitOn(line, ends.low)) &&
           cover.buries(m_machine.lines()->unitOn(line, ends.high));
}

double LinkDrawing::opacityAt(LineId line, int position, Layer layer) const {
    const Vec3 centre = m_scene.lattice.centreOf(m_machine.lines()->unitOn(line, position));
    if (m_scene.close) return m_cue.shows(centre) ? 1 - m_cue.palenessAt(centre, layer) : 0;
    const double haze = m_scene.skeletal ? m_cue.palenessAt(centre, layer) : 0;
    // Stretched by exploding, links would cover the very layers that it lays open.
    return layer == Layer::Body ? (1 - haze) / std::max(1.0, m_scene.lattice.pitch(line.axis) - 1.5)
                                : 1;
}

/// Whether no unit stands over the faces that carry this line's switches.
bool LinkDrawing::isOnSurface(LineId line) const {
    const Lattice& lattice = m_scene.lattice;
    const int axis = CableLayout::faceOf(line.axis);
    const int position = positionsAcross(line)[otherAxes(line.axis).first == axis ? 0 : 1];
    const int outward = position + static_cast<int>(m_scene.camera.facing(axis));
    return outward < 0 || outward == lattice.side(axis) || !lattice.inSlice(axis, outward);
}

int LinkDrawing::segmentsOf(const Curve& curve) const {
    if (curve.straight) return 1;
    const double pixels =
        std::abs(curve.points[3].x() - curve.points[0].x()) * m_scene.camera.scale;
    const int smooth = std::clamp(static_cast<int>(std::sqrt(pixels) * 0.8), 4, 24);
    if (!m_moving) return smooth;
    m_scene.rough = true;
    return std::max(3, smooth / 2);
}

} // namespace toroscope
