#include "ui/views/pod/torus_links.h"

#include "ui/model/palette.h"
#include "ui/views/machine/cables.h"
#include "ui/views/pod/pod_scene.h"
#include "ui/views/pod/pod_text.h"

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

// In chips, from the middle of a cube.
constexpr double kFibresMeet = 3;
constexpr double kCableTurns = 4.1;
constexpr double kCableLane = 3.5;

/// Chaikin's corner cutting, which keeps the ends.
Path withRoundCorners(Path path) {
    for (int round = 0; round < 3; ++round) {
        Path cut{path.front()};
        for (std::size_t index = 1; index < path.size(); ++index)
            for (const double share : {0.25, 0.75})
                cut.push_back(between(path[index - 1], path[index], share));
        cut.push_back(path.back());
        path = std::move(cut);
    }
    return path;
}

class TorusWiring {
public:
    explicit TorusWiring(PodScene& scene)
        : m_scene(scene), m_slice(scene.focus().slice), m_box(m_slice.sidesInCubes()),
          m_stack(m_box, kTorusPitch, scene.turned), m_sketch(scene.sketch(PodLayer::Out)),
          m_chip(bodyOf(0).chip), m_pixels(m_chip * scene.turned.scale) {}

    void draw() {
        for (int index = 0; index < std::ssize(m_slice.cubes); ++index)
            for (int axis = 0; axis < kAxes; ++axis)
                joinFace(index, axis);
    }

private:
    const CubeBody& bodyOf(int index) const { return m_scene.cubes[m_slice.cubes[index]].body; }

    /// How many cubes lie between this one and the side that faces the eye.
    int depthOf(int index, int axis) const {
        const int at = m_slice.positionOf(index)[axis];
        return m_scene.turned.facing(axis) > 0 ? m_box[axis] - 1 - at : at;
    }

    bool isLost(int ocs) const { return m_scene.subject.isDown(m_scene.machine.partOfSwitch(ocs)); }

    void joinFace(int index, int axis) {
        const int next = m_slice.nextAlong(axis, index);
        const int beyond = m_slice.positionOf(index)[axis] + 1;
        const bool wraps = beyond == m_box[axis];
        const bool bundled = wraps || (axis == 2 && beyond % m_stack.height() == 0);
        const Vec3 out = Vec3::along(axis, kFibresMeet * m_chip);
        const Vec3 from = bodyOf(index).centre + out;
        const Vec3 to = bodyOf(next).centre - out;
        bool lost = false;
        for (int spot = 0; spot < pod::kLinksOnFace; ++spot) {
            const int ocs = axis * pod::kLinksOnFace + spot;
            const pod::OpticalLink plus{m_slice.cubes[index], ocs, true};
            const pod::OpticalLink minus{m_slice.cubes[next], ocs, false};
            const Vec3 first = bodyOf(index).portOf(plus);
            const Vec3 last = bodyOf(next).portOf(minus);
            drawFibre(plus, first, bundled ? from : between(first, last, 0.5), bundled);
            drawFibre(minus, last, bundled ? to : between(first, last, 0.5), bundled);
            lost |= isLost(ocs);
        }
        if (bundled) drawCable(index, axis, {from, to}, wraps, lost);
    }

    void drawFibre(const pod::OpticalLink& link, const Vec3& from, const Vec3& to, bool bundled) {
        const Subject& subject = m_scene.subject;
        const PartId part = m_scene.machine.partOf(link);
        const QColor colour = subject.hasHeat() ? heatColour(subject.heatOf(part))
                                                : axisColour(pod::axisOfSwitch(link.ocs));
        const double width = std::clamp(m_pixels * 0.075, 0.6, 1.8);
        if (isLost(link.ocs)) {
            m_sketch.line(from, to, {colours().failure, width + 2.2, 1});
            m_sketch.ball(from, {colours().failure, std::clamp(m_pixels * 0.6, 4.0, 11.0)});
        } else {
            m_sketch.line(from, to,
                          {seeThrough(colour, bundled ? 0.6 : 1), bundled ? width * 0.8 : width});
        }
        m_scene.addCourse(part, m_scene.turned, std::array{from, to}, true);
    }

    /// From a row to the lane that its cable runs back along: before the cubes, to their right, or
    /// for z beyond their left edge.
    Vec3 wayToLane(int index, int axis) const {
        const Camera& camera = m_scene.turned;
        if (axis == 2) return Vec3(-camera.facing(0), camera.facing(1), 0) * kCableLane;
        const int across = 1 - axis;
        // Twisted cables cross each other outside the block, where that can be seen.
        if (isTwistedAlong(m_slice, axis))
            return Vec3::along(across, camera.facing(across) *
                                           (kCableLane + depthOf(index, across) * kTorusPitch));
        return Vec3::along(across, camera.facing(across) * kCableLane * 0.8) -
               Vec3::along(2, camera.facing(2) * 1.7);
    }

    bool isOnNearSide(int index, int axis) const {
        if (axis == 2) return depthOf(index, 1) == 0 && depthOf(index, 0) == m_box[0] - 1;
        return depthOf(index, 1 - axis) == 0;
    }

    /// A face's links as one cable: a wrap-around, or the way from one tower to the next.
    void drawCable(int index, int axis, const std::pair<Vec3, Vec3>& ends, bool wraps, bool lost) {
        const auto& [from, to] = ends;
        const Pen pen{axisColour(axis), std::clamp(m_pixels * 0.3, 2.7, 6.5)};
        const Vec3 out = Vec3::along(axis, (kCableTurns - kFibresMeet) * m_chip);
        const bool near = isOnNearSide(index, axis);
        const bool betweenTowers = axis == 2 && m_stack.towers() > 1;
        if (!near && std::ssize(m_slice.cubes) > kMostCubesFullyWrapped) {
            m_sketch.tube(std::array{from, from + out * 0.6}, {pen.colour, pen.width * 0.7});
            m_sketch.tube(std::array{to, to - out * 0.6}, {pen.colour, pen.width * 0.7});
            return;
        }
        const bool twisted = isTwistedAlong(m_slice, axis);
        // Crossing cables each get a lane of their own.
        const Vec3 apart = twisted && !near
                               ? Vec3::along(1 - axis, m_scene.turned.facing(1 - axis) * 1.6)
                               : Vec3();
        Vec3 first = from + out + (wayToLane(index, axis) + apart) * m_chip;
        const Vec3 last =
            to - out + (wayToLane(m_slice.nextAlong(axis, index), axis) + apart) * m_chip;
        Path way{from, from + out};
        if (betweenTowers) {
            // Over the top of them all, and down beside the one that it joins.
            const double top =
                (m_stack.height() - 1) * kTorusPitch + 2 * kCableTurns + (wraps ? 2.5 : 0);
            first = last + Vec3::along(2, top * m_chip);
            Vec3 summit = from;
            summit[2] = first[2];
            const double across = std::sqrt(dot(first - summit, first - summit));
            const double bend = std::min(0.4, 3 * m_chip / across);
            way = {from, summit, between(summit, first, bend), between(first, summit, bend)};
        }
        const double corner =
            std::min(0.4, 3 * m_chip / std::sqrt(dot(last - first, last - first)));
        way.insert(way.end(), {first, between(first, last, corner), between(last, first, corner),
                               last, to - out, to});
        const Path path = withRoundCorners(std::move(way));
        const double width = near || twisted ? pen.width : pen.width * 0.62;
        m_sketch.stroke(path, {colours().background, width + 3, -width - 4});
        m_sketch.tube(path, {pen.colour, width});
        if (wraps || lost)
            drawDashed(
                m_sketch, path,
                {lost ? colours().failure : colours().paper, width * (lost ? 0.55 : 0.3), width});
    }

    PodScene& m_scene;
    const pod::Slice& m_slice;
    Sides m_box;
    CubeStack m_stack;
    Sketch& m_sketch;
    double m_chip;
    double m_pixels; ///< of a chip's side
};

} // namespace

void drawTorusLinks(PodScene& scene) {
    TorusWiring(scene).draw();
}

} // namespace toroscope
