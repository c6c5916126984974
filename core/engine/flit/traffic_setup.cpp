#include "core/engine/flit/traffic_setup.h"

#include <algorithm>
#include <numeric>

namespace toroscope::flit {
namespace {

constexpr int kWholePercent = 100;

/// The percentage of a node's packets that go to one target. The rest go anywhere.
struct FixedTarget {
    PartId node = 0;
    int percent = 0;
};

FixedTarget fixedTargetOf(const TrafficSetup& setup, PartId from) {
    const int side = setup.side;
    const int x = from % side;
    const int y = from / side;
    const int reach = (side + 1) / 2 - 1;
    switch (setup.pattern) {
    case TrafficPattern::Uniform: break;
    case TrafficPattern::Transpose: return {y + side * x, kWholePercent};
    case TrafficPattern::Tornado:
        return {(x + reach) % side + side * ((y + reach) % side), kWholePercent};
    case TrafficPattern::HotSpot: return {setup.hotNode(), setup.hotPercent};
    }
    return {};
}

void loadLeg(const Grid& grid, const Leg& leg, std::int64_t flits,
             std::vector<std::int64_t>& links) {
    const int side = grid.side(leg.axis);
    for (int at = leg.from; at != leg.to;) {
        const int next = (at + (leg.backward ? side - 1 : 1)) % side;
        const PartId lower = leg.line + (leg.backward ? next : at) * grid.stride(leg.axis);
        links[grid.directed(lower, leg.axis, leg.backward)] += flits;
        at = next;
    }
}

} // namespace

PartId TrafficSetup::drawTarget(PartId from, Random& random) const {
    const FixedTarget fixed = fixedTargetOf(*this, from);
    if (fixed.percent > 0 && random.between(1, kWholePercent) <= fixed.percent) return fixed.node;
    return random.between(0, side * side - 1);
}

double ChannelLoads::capacity() const {
    return 1 / std::max(busiestLink, busiestNode);
}

// In whole parts of a flit, so that links with the same load compare equal.
ChannelLoads channelLoadsOf(const TrafficSetup& setup) {
    const Grid grid = setup.grid();
    const int nodes = grid.nodeCount();
    std::vector<std::int64_t> links(grid.directedLinkCount());
    std::vector<std::int64_t> arriving(nodes);
    for (PartId from = 0; from < nodes; ++from) {
        const FixedTarget fixed = fixedTargetOf(setup, from);
        for (PartId to = 0; to < nodes; ++to) {
            const std::int64_t half =
                kWholePercent - fixed.percent + (to == fixed.node ? fixed.percent * nodes : 0);
            if (half == 0) continue;
            arriving[to] += 2 * half;
            grid.forEachLeg(from, to, [&](Leg leg) {
                const bool tied =
                    grid.wraps(leg.axis) && 2 * std::abs(leg.to - leg.from) == setup.side;
                loadLeg(grid, leg, tied ? half : 2 * half, links);
                leg.backward = !leg.backward;
                if (tied) loadLeg(grid, leg, half, links);
            });
        }
    }
    const auto inFlits = [nodes](std::int64_t parts) {
        return static_cast<double>(parts) / (2.0 * kWholePercent * nodes);
    };
    ChannelLoads loads{.busiestLink = inFlits(std::ranges::max(links)),
                       .busiestNode = inFlits(std::ranges::max(arriving)),
                       .meanHops = inFlits(std::reduce(links.begin(), links.end())) / nodes};
    std::ranges::transform(links, std::back_inserter(loads.links), inFlits);
    return loads;
}

double zeroLoadLatency(const TrafficSetup& setup) {
    return unloadedLatency(setup.router, channelLoadsOf(setup).meanHops, setup.packetFlits);
}

} // namespace toroscope::flit
