#pragma once

#include "core/engine/flit/grid_routing.h"

namespace toroscope::flit {

/// Where the node at x,y sends its packets, among sides of k.
enum class TrafficPattern : std::uint8_t {
    Uniform,   ///< to any node with the same chance, itself included
    Transpose, ///< to y,x
    Tornado,   ///< ⌈k/2⌉ − 1 further along each axis, modulo k: just short of half way round
    HotSpot,   ///< a share of them to one node, and the rest as Uniform
};

/// A square mesh or torus whose nodes send packets to each other.
struct TrafficSetup {
    int side = 8;
    bool torus = false;
    Dateline dateline = Dateline::On; ///< on a torus
    RouterModel router = pipelinedRouter(2, 8);
    int packetFlits = 8;
    std::uint64_t seed = 1;
    TrafficPattern pattern = TrafficPattern::Uniform;
    int hotPercent = 10; ///< the hot spot's share

    Grid grid() const { return {{side, side}, torus ? kEveryAxis : 0}; }
    /// In the middle.
    PartId hotNode() const { return side / 2 * (side + 1); }
    PartId drawTarget(PartId from, Random& random) const;

    bool operator==(const TrafficSetup&) const = default;
};

/// What a pattern asks of a network when every node sends one flit, whatever its routers are like.
struct ChannelLoads {
    std::vector<double> links; ///< the flits that cross each directed link, on average
    double busiestLink = 0;
    double busiestNode = 0; ///< the most flits that one node takes in
    double meanHops = 0;

    /// The load that fills the busiest link or node. No router can carry more.
    double capacity() const;
};

ChannelLoads channelLoadsOf(const TrafficSetup& setup);
/// The mean over the pattern's packets, with no other traffic.
double zeroLoadLatency(const TrafficSetup& setup);

} // namespace toroscope::flit
