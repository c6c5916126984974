#include "ui/views/picture/line_plan.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace toroscope {
namespace {

constexpr double kHalfTurn = std::numbers::pi;

/// How many slots to the right the link's other end lies.
int reachOf(const Line& line, int link, int position, bool ringOrder) {
    const double blend = ringOrder ? 1 : 0;
    return qRound(slotOf(line, line.links[link].otherEnd(position), blend) -
                  slotOf(line, position, blend));
}

/// The link in each port from left to right, or -1, in the order that lets arcs nest.
std::vector<int> seatLinks(const Line& line, int position, bool ringOrder) {
    const auto reach = [&](int link) { return reachOf(line, link, position, ringOrder); };
    std::vector<int> left;
    std::vector<int> right;
    for (const int link : line.linksAt(position))
        (reach(link) < 0 ? left : right).push_back(link);

    const auto seats = std::max<std::size_t>(kLinkPorts, left.size() + right.size());
    for (std::vector<int>* side : {&left, &right}) {
        std::ranges::sort(*side, {},
                          [&](int link) { return std::pair(std::abs(reach(link)), link); });
        // The level port is kept for a straight link, where there is one to spare.
        if (side->size() == 1 && std::abs(reach(side->front())) > 1 &&
            left.size() + right.size() < seats)
            side->insert(side->begin(), -1);
    }
    left.resize(seats - right.size(), -1);
    left.insert(left.end(), right.rbegin(), right.rend());
    return left;
}

} // namespace

QPointF Curve::at(double t) const {
    const double s = 1 - t;
    return points[0] * (s * s * s) + points[1] * (3 * s * s * t) + points[2] * (3 * s * t * t) +
           points[3] * (t * t * t);
}

double slotOf(const Line& line, int position, double ringBlend) {
    const auto inRing = std::ranges::find(line.ring, position) - line.ring.begin();
    return std::lerp(static_cast<double>(position), static_cast<double>(inRing), ringBlend);
}

LinePlan::LinePlan(const Line& line, double ringBlend, Sizes sizes) : m_sizes(sizes) {
    arrange(line, ringBlend >= 1);
    if (ringBlend > 0 && ringBlend < 1) blendTowards(LinePlan(line, 1, sizes), ringBlend);
}

QPointF LinePlan::portAt(int position, Port port) const {
    const Switch& each = m_switches[position];
    return onRim(position, each.angles[std::ranges::find(each.ports, port) - each.ports.begin()]);
}

std::vector<QPointF> LinePlan::sparePortsOf(int position) const {
    const Switch& each = m_switches[position];
    std::vector<QPointF> spare;
    for (std::size_t port = each.ports.size(); port < each.angles.size(); ++port)
        spare.push_back(onRim(position, each.angles[port]));
    return spare;
}

Curve LinePlan::connection(const Connection& connection) const {
    const QPointF centre = switchAt(connection.position);
    const QPointF from = portAt(connection.position, connection.from);
    const QPointF to = portAt(connection.position, connection.to);
    constexpr double kPull = 0.62;
    return {{from, from + (centre - from) * kPull, to + (centre - to) * kPull, to}};
}

void LinePlan::arrange(const Line& line, bool ringOrder) {
    for (int position = 0; position < line.length; ++position) {
        Switch each{slotOf(line, position, ringOrder ? 1 : 0) * m_sizes.pitch,
                    {{Port::Kind::MinusFace}, {Port::Kind::PlusFace}},
                    {kHalfTurn * 4 / 3, kHalfTurn * 5 / 3}};
        const std::vector<int> seats = seatLinks(line, position, ringOrder);
        const auto angleOf = [&](std::ptrdiff_t seat) {
            return kHalfTurn * (1 - seat / (seats.size() - 1.0));
        };
        for (const int link : line.linksAt(position)) {
            each.ports.push_back({Port::Kind::Link, link});
            each.angles.push_back(angleOf(std::ranges::find(seats, link) - seats.begin()));
        }
        for (std::ptrdiff_t seat = 0; seat < std::ssize(seats); ++seat)
            if (seats[seat] < 0) each.angles.push_back(angleOf(seat));
        m_switches.push_back(std::move(each));
    }
    layLinks(line, ringOrder);
}

void LinePlan::layLinks(const Line& line, bool ringOrder) {
    const auto tierOf = [&](int link) {
        return std::pair(std::abs(reachOf(line, link, line.links[link].low, ringOrder)),
                         line.links[link].copy);
    };
    std::set<std::pair<int, int>> tiers;
    for (int link = 0; link < std::ssize(line.links); ++link) {
        const QPointF from = portAt(line.links[link].low, {Port::Kind::Link, link});
        const QPointF to = portAt(line.links[link].high, {Port::Kind::Link, link});
        // Only level ports that face each other are this close.
        const bool straight = std::abs(to.x() - from.x()) < m_sizes.pitch - m_sizes.radius * 1.999;
        m_links.push_back({{from, (from * 2 + to) / 3, (from + to * 2) / 3, to}, straight});
        if (!straight) tiers.insert(tierOf(link));
    }

    for (int link = 0; link < std::ssize(line.links); ++link) {
        if (m_links[link].straight) continue;
        const auto tier = std::distance(tiers.begin(), tiers.find(tierOf(link)));
        const double height = std::lerp(m_sizes.radius * 1.08, m_sizes.arcHeight,
                                        (tier + 1.0) / static_cast<double>(tiers.size()));
        auto& points = m_links[link].points;
        // Half way along, a cubic has risen three quarters of the way to its control points.
        const double control = (height - (points[0].y() + points[3].y()) / 8) / 0.75;
        const auto leaving = [&](QPointF port, int position) {
            const double lean = (port.x() - switchAt(position).x()) / m_sizes.radius;
            const double span = std::abs(points[3].x() - points[0].x());
            return QPointF(port.x() + lean * std::min(m_sizes.pitch, span) * 0.3, control);
        };
        points[1] = leaving(points[0], line.links[link].low);
        points[2] = leaving(points[3], line.links[link].high);
    }
}

void LinePlan::blendTowards(const LinePlan& other, double share) {
    for (std::size_t position = 0; position < m_switches.size(); ++position) {
        Switch& each = m_switches[position];
        const Switch& goal = other.m_switches[position];
        each.x = std::lerp(each.x, goal.x, share);
        for (std::size_t port = 0; port < each.angles.size(); ++port)
            each.angles[port] = std::lerp(each.angles[port], goal.angles[port], share);
    }
    for (std::size_t link = 0; link < m_links.size(); ++link) {
        Curve& curve = m_links[link];
        const Curve& goal = other.m_links[link];
        curve.straight = curve.straight && goal.straight;
        for (std::size_t point = 0; point < curve.points.size(); ++point)
            curve.points[point] += (goal.points[point] - curve.points[point]) * share;
    }
}

QPointF LinePlan::onRim(int position, double angle) const {
    return switchAt(position) + QPointF(std::cos(angle), std::sin(angle)) * m_sizes.radius;
}

} // namespace toroscope
