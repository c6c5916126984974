#include "ui/features/netlab/graph/graph_layout.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace toroscope {
namespace {

void layOutShape(const topology::Circulant& /*circulant*/, GraphDrawing& drawing) {
    layOutCircle(drawing);
}

void layOutShape(const topology::Lattice& lattice, GraphDrawing& drawing) {
    const auto& sides = lattice.sides;
    const auto dimensions = std::ranges::count_if(sides, [](int side) { return side > 1; });
    if (dimensions == 1 && lattice.wraps) {
        layOutCircle(drawing);
        return;
    }
    drawing.flat = dimensions <= 2;
    std::vector<Vec3> steps(sides.size());
    std::vector<Vec3> bows(sides.size());
    std::vector<bool> isOuter(sides.size());
    Vec3 extent;
    for (int axis = 0, rank = 0; axis < std::ssize(sides); ++axis) {
        if (sides[axis] == 1) continue;
        isOuter[axis] = rank >= 3;
        const int along = drawing.flat || isOuter[axis] ? rank % 3 * 2 % 3 : rank;
        const double step = isOuter[axis] ? extent[along] + 1 + rank / 3.0 : 1;
        steps[axis] = Vec3::along(along, step);
        bows[axis] = Vec3::along(along == 2 ? 0 : 2, isOuter[axis] ? 0.16 * step : 0.36);
        extent[along] += step * (sides[axis] - 1);
        ++rank;
    }
    for (int node = 0; node < std::ssize(drawing.nodes); ++node) {
        DrawnNode& drawn = drawing.nodes[node];
        drawn.radius = drawing.flat ? 0.22 : 0.15;
        for (int axis = 0, rest = node; axis < std::ssize(sides); rest /= sides[axis++])
            drawn.at = drawn.at + steps[axis] * (rest % sides[axis]);
    }
    for (DrawnLink& link : drawing.links) {
        const int axis = lattice.axisOf({link.a, link.b});
        if (link.b - link.a != lattice.strideOf(axis))
            link.bow = bows[axis] * (isOuter[axis] ? -1 : 1);
        else if (isOuter[axis])
            link.bow = bows[axis];
    }
}

/// As the plain torus, but a twisted link runs on past the end of its row, and swings back into the
/// start of another.
void layOutShape(const topology::TwistedTorus& torus, GraphDrawing& drawing) {
    layOutShape(torus.plain, drawing);
    for (DrawnLink& link : drawing.links) {
        const int axis = torus.axisOf({link.a, link.b});
        const int stride = torus.plain.strideOf(axis);
        if (!torus.isShort(axis) || link.b - link.a == stride) continue;
        const Vec3 step = drawing.nodes[stride].at - drawing.nodes[0].at;
        constexpr double kReach = 1.3; // with rows of 4, it then passes between the nodes
        link.bow = {};
        link.swing = step * (torus.next(link.a, axis) == link.b ? kReach : -kReach);
        link.colour = mixed(colours().accent, colours().background, 0.45);
    }
}

void layOutShape(const topology::FatTree& tree, GraphDrawing& drawing) {
    const int width = tree.width();
    const double rise = std::max(1.5, 0.85 * width / tree.height);
    drawing.flat = true;
    for (int node = 0; node < std::ssize(drawing.nodes); ++node) {
        const int level = node / width;
        const int place = node % width;
        const double across = level < tree.height ? place : std::min(2 * place + 0.5, width - 1.0);
        drawing.nodes[node] = {
            .at = {across, 0, level * rise}, .radius = 0.38, .square = level > 0};
    }
    for (std::size_t index = 1; index < drawing.links.size(); ++index) {
        DrawnLink& link = drawing.links[index];
        DrawnLink& before = drawing.links[index - 1];
        if (link.a != before.a || link.b != before.b) continue;
        link.bow = Vec3::along(0, 0.1);
        before.bow = Vec3::along(0, -0.1);
    }
}

/// Each group is an arc of one circle, with its local links outside and the global ones across.
void layOutShape(const topology::Dragonfly& fly, GraphDrawing& drawing) {
    const double span = fly.routers + std::max(1.2, fly.routers / 4.0);
    const double radius = span * fly.groups() / (2 * std::numbers::pi);
    drawing.flat = true;
    for (int node = 0; node < std::ssize(drawing.nodes); ++node) {
        // Router 0 leads to the next groups, and so stands nearest to them.
        const double along =
            fly.groupOf(node) * span + (fly.routers - 1) / 2.0 - node % fly.routers;
        drawing.nodes[node] = {
            .at = {radius * std::sin(along / radius), 0, radius * std::cos(along / radius)},
            .radius = 0.38};
    }
    for (DrawnLink& link : drawing.links) {
        if (fly.groupOf(link.a) != fly.groupOf(link.b)) continue;
        link.colour = colours().mutedInk;
        if (link.b - link.a == 1) continue;
        const Vec3 middle = (drawing.nodes[link.a].at + drawing.nodes[link.b].at) * 0.5;
        const double depth = std::sqrt(dot(middle, middle));
        link.bow = middle * ((radius + 0.45 * (link.b - link.a)) / depth - 1);
    }
}

/// A column for each stage, from left to right; or as a tree, a level for each from the top down.
void layOutShape(const topology::Butterfly& fly, GraphDrawing& drawing) {
    const int rows = fly.rows();
    const double gap = std::max(1.5, 0.85 * rows / (fly.stages - 1));
    drawing.flat = true;
    for (int node = 0; node < std::ssize(drawing.nodes); ++node) {
        const double stage = fly.stageOf(node) * gap;
        const double row = node % rows;
        drawing.nodes[node] = {.at =
                                   fly.isTwoEndedTree ? Vec3{row, 0, -stage} : Vec3{stage, 0, -row},
                               .radius = 0.38,
                               .square = node >= 2 * rows};
    }
}

} // namespace

GraphDrawing layOutGraph(const topology::Shape& shape, const topology::Graph& graph) {
    GraphDrawing drawing;
    drawing.nodes.resize(graph.nodeCount());
    drawing.links.reserve(graph.links().size());
    for (const auto& [a, b] : graph.links())
        drawing.links.push_back({a, b});
    std::visit([&](const auto& each) { layOutShape(each, drawing); }, shape);
    return drawing;
}

void placeOnCircle(GraphDrawing& drawing, std::span<const int> order, int gapAfter) {
    const auto count = static_cast<double>(order.size());
    const double gap = gapAfter > 0 ? std::max(0.5, count / 12) : 0;
    const double round = count + 2 * gap;
    const double radius = std::max(round / (2 * std::numbers::pi), 1.0);
    drawing.flat = true;
    for (int place = 0; place < std::ssize(order); ++place) {
        const double along =
            gapAfter == 0 ? place : place + 0.5 + gap * (place < gapAfter ? 0.5 : 1.5);
        const double angle = 2 * std::numbers::pi * along / round;
        DrawnNode& node = drawing.nodes[order[place]];
        node.at = {radius * std::sin(angle), 0, radius * std::cos(angle)};
        node.radius = 0.32;
    }
}

void layOutCircle(GraphDrawing& drawing) {
    std::vector<int> order(drawing.nodes.size());
    std::iota(order.begin(), order.end(), 0);
    placeOnCircle(drawing, order);
}

} // namespace toroscope
