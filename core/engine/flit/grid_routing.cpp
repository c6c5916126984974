#include "core/engine/flit/grid_routing.h"

namespace toroscope::flit {
namespace {

void appendLeg(const Grid& grid, const Leg& leg, Dateline dateline, std::vector<Crossing>& route) {
    ChannelClass channels = ChannelClass::Any;
    if (dateline == Dateline::On && grid.wraps(leg.axis))
        channels = leg.backward == (leg.to > leg.from) ? ChannelClass::Upper : ChannelClass::Lower;
    const int last = grid.side(leg.axis) - 1;
    const int stride = grid.stride(leg.axis);
    for (int at = leg.from; at != leg.to;) {
        const int next = leg.backward ? (at == 0 ? last : at - 1) : (at == last ? 0 : at + 1);
        const PartId lower = leg.line + (leg.backward ? next : at) * stride;
        route.push_back({grid.directed(lower, leg.axis, leg.backward), channels});
        at = next;
    }
}

} // namespace

Fabric fabricOf(const Grid& grid, const RouterModel& model) {
    return {grid.nodeCount(), grid.directedLinkCount(), model};
}

bool hasRings(const Grid& grid) {
    for (int axis = 0; axis < grid.axes(); ++axis)
        if (grid.wraps(axis)) return true;
    return false;
}

void routeInOrder(const Grid& grid, PartId from, PartId to, Dateline dateline,
                  std::vector<Crossing>& route, Random* ties) {
    route.clear();
    grid.forEachLeg(from, to, [&](Leg leg) {
        if (ties != nullptr && grid.wraps(leg.axis) &&
            2 * std::abs(leg.to - leg.from) == grid.side(leg.axis))
            leg.backward = ties->chance(0.5);
        appendLeg(grid, leg, dateline, route);
    });
}

void routeWhileInOrder(const Grid& grid, std::span<const Hop> path, std::vector<Crossing>& route) {
    route.clear();
    for (int lastAxis = -1; !path.empty() && path.front().axis > lastAxis;) {
        const Hop first = path.front();
        const int axis = lastAxis = first.axis;
        const std::size_t longest = grid.wraps(axis) ? grid.side(axis) / 2 : grid.side(axis);
        std::size_t length = 1;
        while (length < std::min(path.size(), longest) && path[length].axis == axis &&
               path[length].backward == first.backward)
            ++length;
        const int from = grid.coordinate(first.from, axis);
        appendLeg(grid,
                  {axis, first.from - from * grid.stride(axis), from,
                   grid.coordinate(path[length - 1].to, axis), first.backward},
                  Dateline::On, route);
        path = path.subspan(length);
    }
}

} // namespace toroscope::flit
