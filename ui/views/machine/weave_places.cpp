#include "ui/views/machine/weave_places.h"

#include "ui/model/palette.h"

#include <algorithm>
#include <cmath>

namespace toroscope {

WeavePlaces::WeavePlaces(const Lattice& lattice, const Weave& weave, double unfolding)
    : m_lattice(lattice), m_weave(weave), m_moved(eased(unfolding)),
      m_rolled(weave.wrapsAtAll() ? std::max(unfolding - 1, 0.0) : 0), m_shape(weave, m_rolled) {}

Vec3 WeavePlaces::node(const Weave::Cell& cell) const {
    return between(m_lattice.centreOf(m_weave.unitAt(cell)), m_shape.at(asPoint(cell)), m_moved);
}

std::vector<Vec3> WeavePlaces::extent() const {
    constexpr int kSteps = 12;
    std::vector<Vec3> points;
    points.reserve(m_weave.size());
    for (int index = 0; index < m_weave.size(); ++index)
        points.push_back(node(m_weave.cellAt(index)));
    // In place, rulers run round it and the switches that it passes through.
    const auto bounds = m_weave.boundsIn(m_lattice);
    for (int corner = 0; m_moved < 1 && corner < 8; ++corner) {
        const Vec3 point(bounds[corner & 1][0], bounds[corner >> 1 & 1][1], bounds[corner >> 2][2]);
        const Vec3 ruler = corner < 4 ? Vec3(0.2, -0.2, -0.4) : Vec3();
        points.push_back(between(point + ruler, points.front(), m_moved));
    }
    // A ring of few nodes reaches well beyond them.
    for (int step = 0; m_rolled > 0 && step < kSteps * kSteps * kSteps; ++step) {
        Vec3 cell;
        for (int axis = 0, rest = step; axis < 3; ++axis, rest /= kSteps) {
            const double closing = m_weave.wraps(axis) ? m_shape.closure(axis) : 0;
            cell[axis] = (m_weave.side(axis) - 1 + closing) * (rest % kSteps) / (kSteps - 1);
        }
        points.push_back(m_shape.at(cell));
    }
    return points;
}

std::vector<Path> WeavePlaces::courses(const Scene& scene, const Machine& machine, int axis,
                                       const Weave::Cell& cell, const Strand& strand) const {
    if (strand.empty()) return {};
    const int side = m_weave.side(axis);
    const bool closing = cell[axis] == side - 1;
    Weave::Cell next = cell;
    next[axis] = (cell[axis] + 1) % side;
    const double bent = m_shape.closure(axis) * (m_rolled > 0 ? 1 : 0);
    const bool straight = !closing && m_moved == 1 && bent == 0;
    const int finest = m_weave.size() > 128 ? 6 : 14;
    const int segments = straight ? 1 : std::max(finest, bent > 0 ? 40 / side : closing ? 14 : 0);

    std::vector<Path> paths;
    if (const Lines* lines = machine.lines()) {
        paths = coursesOf(scene, machine, lines->lineThrough(m_weave.unitAt(cell), axis), strand,
                          segments);
    } else {
        paths = {arcBetween(m_lattice.centreOf(m_weave.unitAt(cell)),
                            m_lattice.centreOf(m_weave.unitAt(next)), {}, segments)};
    }
    if (m_moved == 0) return paths;

    const Vec3 from = m_shape.at(asPoint(cell));
    const Vec3 to = m_shape.at(asPoint(next));
    const double height = std::min(0.22 + 0.03 * side, 0.42);
    const Path bow = closing ? arcBetween(from, to, sideOf(scene.camera, from - to) * -height,
                                          segments * std::ssize(strand))
                             : Path();
    for (int hop = 0; hop < std::ssize(strand); ++hop) {
        for (int step = 0; step <= segments; ++step) {
            const double share = (hop + 1.0 * step / segments) / std::ssize(strand);
            Vec3 point = m_shape.at(asPoint(cell) + Vec3::along(axis, share));
            // The wrap-around reaches back across the row until the row has come round to meet it.
            if (closing) {
                const Vec3 gap = to - m_shape.at(asPoint(cell) + Vec3::along(axis));
                point = between(bow[hop * segments + step], point + gap * share, std::pow(bent, 3));
            }
            paths[hop][step] = between(paths[hop][step], point, m_moved);
        }
    }
    return paths;
}

void drawSkin(Scene& scene, const Weave& weave, const WeaveShape& shape) {
    constexpr double kDepth = 0.1;
    const int ring = shape.ringAxis();
    const int tube = shape.tubeAxis();
    const double opacity = 0.74 * shape.closure(tube);
    if (weave.dimensions() < 2 || opacity == 0) return;
    const int sheets = weave.side(shape.sheetAxis());
    const int along = sheets > 2 ? 24 : 56;
    const int round = sheets > 2 ? 12 : 24;
    const Camera& camera = scene.camera;
    const bool night = presentLook() == Look::Dark;
    const QColor light =
        mixed(night ? colours().freeLink : colours().paper, colours().floor, night ? 0.35 : 0.6);
    const QColor dark = mixed(night ? colours().paper : colours().freeLink, colours().floor, 0.15);
    const auto reachOf = [&](int axis) {
        return weave.side(axis) - 1 + eased(shape.closure(axis), 0.8, 1);
    };

    struct Patch {
        std::array<Vec3, 4> corners;
        std::array<QRgb, 4> shades{};
    };
    std::vector<Patch> patches;
    for (int sheet = 0; sheet < sheets; ++sheet) {
        std::vector<Vec3> points;
        std::vector<QRgb> shades;
        std::vector<double> facings;
        for (int index = 0; index < (along + 1) * (round + 1); ++index) {
            const auto [row, column] = std::div(index, round + 1);
            Vec3 cell = Vec3::along(shape.sheetAxis(), sheet);
            cell[ring] = reachOf(ring) * row / along;
            cell[tube] = reachOf(tube) * column / round;
            points.push_back(shape.at(cell, kDepth));
            Vec3 normal = points.back() - shape.at(cell, 1);
            normal = normal * (1 / std::sqrt(dot(normal, normal) + 1e-12));
            const double lit = 0.78 * dot(normal, camera.toward) + 0.5 * dot(normal, camera.up) -
                               0.2 * dot(normal, camera.right);
            shades.push_back(
                seeThrough(mixed(dark, light, std::clamp(lit, 0.0, 1.0)), opacity).rgba());
            facings.push_back(dot(normal, camera.toward));
        }
        for (int index = 0; index < along * (round + 1); ++index) {
            if (index % (round + 1) == round) continue;
            const std::array corners{index, index + 1, index + round + 2, index + round + 1};
            if (std::ranges::all_of(corners, [&](int corner) { return facings[corner] < -0.05; }))
                continue;
            Patch& patch = patches.emplace_back();
            for (std::size_t corner = 0; corner < corners.size(); ++corner) {
                patch.corners[corner] = points[corners[corner]];
                patch.shades[corner] = shades[corners[corner]];
            }
        }
    }
    // Nearest first, so that only the front of it tints what lies behind.
    std::ranges::sort(patches, {}, [&](const Patch& patch) {
        return -camera.nearness(patch.corners[0] + patch.corners[2]);
    });
    for (const Patch& patch : patches)
        scene.sketch().quad(patch.corners, patch.shades);
}

} // namespace toroscope
