#include "ui/features/netlab/graph/graph_scene.h"

#include "ui/views/picture/distance.h"
#include "ui/views/picture/magnification.h"

#include <QLineF>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

// What software rendering draws in a fraction of a second at rest, and in a frame while moving.
constexpr std::size_t kMostStillLinks = 30'000;
constexpr std::size_t kMostMovingLinks = 4'000;
constexpr std::size_t kMostMovingNodes = 8'000;

} // namespace

GraphScene::GraphScene(const GraphDrawing& drawing, const Framing& framing, const CameraPose& pose,
                       bool still)
    : m_drawing(drawing), m_camera(framing.cameraFor(pose)), m_viewport(framing.viewport),
      m_depth(std::sqrt(dot(framing.halfExtent, framing.halfExtent))),
      m_reach(m_depth + 60 / m_camera.scale), m_layers{Sketch(m_camera), Sketch(m_camera)},
      m_raised(drawing.nodes.size()) {
    drawLinks(still);
    const QRectF bounds = QRectF({}, m_viewport).adjusted(-20, -20, 20, 20);
    for (int node = 0; node < std::ssize(drawing.nodes); ++node)
        if (const Spot spot = spotOf(node); bounds.contains(spot.at)) m_spots.push_back(spot);
    // Odd, so that it does not fall into step with the sides of a grid.
    const std::size_t stride = still ? 1 : m_spots.size() / kMostMovingNodes | 1;
    m_rough |= stride > 1;
    for (std::size_t index = 0; index < m_spots.size(); ++index) {
        const Spot& spot = m_spots[index];
        const bool raised = m_raised[spot.node] || drawing.nodes[spot.node].chosen;
        if (raised || index % stride == 0) drawNode(m_layers[raised ? 1 : 0], spot, raised);
    }
}

GraphScene::Spot GraphScene::spotOf(int node) const {
    const DrawnNode& drawn = m_drawing.nodes[node];
    return {
        node, m_camera.project(drawn.at),
        std::clamp(drawn.radius * m_camera.scale, drawn.chosen ? 4.0 : 1.1, 15 * letteringScale()),
        m_camera.nearness(drawn.at)};
}

/// A bowed link is half of an ellipse, which clears the nodes next to its ends.
Vec3 GraphScene::placeOn(const DrawnLink& link, double share) const {
    const Vec3& from = m_drawing.nodes[link.a].at;
    const Vec3 span = m_drawing.nodes[link.b].at - from;
    if (link.isStraight()) return from + span * share;
    if (link.swing != Vec3())
        return from + span * (share * share * (3 - 2 * share)) +
               link.swing * (3 * share * (1 - share) * (1 - 2 * share));
    const double angle = std::numbers::pi * share;
    return from + span * ((1 - std::cos(angle)) / 2) + link.bow * std::sin(angle);
}

std::vector<Vec3> GraphScene::pathOf(const DrawnLink& link) const {
    const int pieces = link.isStraight() ? 1 : m_drawing.links.size() > 2000 ? 6 : 20;
    std::vector<Vec3> path(pieces + 1);
    for (int point = 0; point <= pieces; ++point)
        path[point] = placeOn(link, 1.0 * point / pieces);
    return path;
}

QPolygonF GraphScene::courseOf(int link) const {
    QPolygonF course;
    for (const Vec3& point : pathOf(m_drawing.links[link]))
        course += m_camera.project(point);
    return course;
}

QPointF GraphScene::pointOn(int link, double share) const {
    return m_camera.project(placeOn(m_drawing.links[link], share));
}

/// Far things are paler, which gives a parallel projection its depth.
QColor GraphScene::hazed(const QColor& colour, const Vec3& at) const {
    if (m_drawing.flat) return colour;
    const double farness = std::clamp(0.5 - dot(at, m_camera.toward) / m_depth / 1.4, 0.0, 1.0);
    return mixed(colour, colours().background, 0.55 * farness);
}

void GraphScene::drawLinks(bool still) {
    const QRectF bounds = QRectF({}, m_viewport).adjusted(-60, -60, 60, 60);
    std::vector<QPointF> points;
    points.reserve(m_drawing.nodes.size());
    for (const DrawnNode& node : m_drawing.nodes)
        points.push_back(m_camera.project(node.at));
    // In a crowd, a link that only passes through the view tells nothing.
    const bool culls = m_drawing.links.size() > kMostMovingLinks;
    std::vector<int> raised;
    for (int index = 0; index < std::ssize(m_drawing.links); ++index) {
        const DrawnLink& link = m_drawing.links[index];
        if (link.look != DrawnLink::Look::Plain)
            raised.push_back(index);
        else if (!culls || bounds.contains(points[link.a]) || bounds.contains(points[link.b]))
            m_links.push_back(index);
    }
    m_tooCrowded = m_links.size() > kMostStillLinks;
    m_rough = !still && !m_tooCrowded && m_links.size() > kMostMovingLinks;
    if (m_tooCrowded || m_rough) m_links.clear();

    const auto slimness = [](std::size_t count) {
        return std::clamp(std::sqrt(150.0 / static_cast<double>(count + 1)), 0.3, 1.0);
    };
    // Lines that would cover the picture several times over are made see-through, so that
    // their pattern shows in place of a blot.
    const auto opacityOf = [&](const std::vector<int>& links, double slim) {
        double ink = 1;
        for (const int index : links) {
            const DrawnLink& link = m_drawing.links[index];
            const double length = QLineF(points[link.a], points[link.b]).length();
            ink += std::min(length, bounds.height()) * link.width * slim;
        }
        const double side = std::min(m_viewport.width(), m_viewport.height());
        return std::clamp(0.22 * side * side / ink, 0.1, 1.0);
    };
    const double plainSlim = slimness(m_links.size() / 2);
    const double plainOpacity = opacityOf(m_links, plainSlim);
    for (const int index : m_links) {
        const DrawnLink& link = m_drawing.links[index];
        const std::vector<Vec3> path = pathOf(link);
        const QColor colour = hazed(link.colour, (path.front() + path.back()) * 0.5);
        m_layers[0].stroke(path, {seeThrough(colour, plainOpacity), link.width * plainSlim});
    }
    const double raisedSlim = slimness(raised.size() * 3);
    const double raisedOpacity = opacityOf(raised, raisedSlim);
    for (const int index : raised) {
        const DrawnLink& link = m_drawing.links[index];
        m_raised[link.a] = m_raised[link.b] = true;
        m_links.push_back(index);
        if (link.look == DrawnLink::Look::Raised) {
            m_layers[1].stroke(pathOf(link), {seeThrough(link.colour, raisedOpacity),
                                              link.width * raisedSlim, link.width});
            continue;
        }
        std::array<Vec3, 16> dashes;
        for (std::size_t point = 0; point < dashes.size(); ++point)
            dashes[point] = placeOn(link, point / (dashes.size() - 1.0));
        m_layers[1].dashes(dashes, {colours().failure, 2, 6});
    }
}

void GraphScene::drawNode(Sketch& sketch, const Spot& spot, bool raised) const {
    const DrawnNode& node = m_drawing.nodes[spot.node];
    // Any other colour means something, and must match its key.
    const bool isPlain = node.colour == colours().freeUnit;
    const auto draw = [&](double pixels, double lift, const QColor& colour) {
        const Vec3 centre = node.at + m_camera.toward * (lift / m_camera.scale);
        const double size = pixels / m_camera.scale * (node.square ? 0.88 : 1);
        const QColor seen = raised || !isPlain ? colour : hazed(colour, node.at);
        if (node.square || pixels < 2)
            sketch.quad(centre, m_camera.right * size, m_camera.up * size, seen);
        else
            sketch.disc(centre, m_camera.right * size, m_camera.up * size, seen);
    };
    constexpr double kAboveLinks = 14;
    if (spot.radius < 3) {
        draw(spot.radius, kAboveLinks, isPlain ? colours().mutedInk : node.colour);
        return;
    }
    draw(spot.radius, kAboveLinks, mixed(node.colour, colours().ink, 0.5));
    draw(spot.radius - 1.1, kAboveLinks + 1, node.colour);
}

std::optional<GraphPart> GraphScene::partAt(QPointF point) const {
    constexpr double kSlack = 5;
    const Spot* hit = nullptr;
    double hitRank = 0;
    for (const Spot& spot : m_spots) {
        const double miss = approachOf(point, spot.at, spot.at).distance;
        if (miss > std::max(spot.radius, 3.0)) continue;
        // Of those under the pointer the nearest to the eye, and then the nearest to the pointer.
        const double rank =
            (miss <= spot.radius ? spot.nearness : -m_reach) * m_camera.scale - miss;
        if (hit != nullptr && rank <= hitRank) continue;
        hit = &spot;
        hitRank = rank;
    }
    if (hit != nullptr) return GraphPart{GraphPart::Kind::Node, hit->node};

    std::optional<GraphPart> part;
    double least = kSlack;
    for (const int link : m_links) {
        // A failed link must be easy to hit again, however many cross it.
        const double favour = m_drawing.links[link].look == DrawnLink::Look::Failed ? 3 : 0;
        const QPolygonF course = courseOf(link);
        for (qsizetype end = 1; end < course.size(); ++end) {
            const double miss = approachOf(point, course[end - 1], course[end]).distance - favour;
            if (miss >= least) continue;
            least = miss;
            part = {GraphPart::Kind::Link, link};
        }
    }
    return part;
}

} // namespace toroscope
