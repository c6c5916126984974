#pragma once

#include "core/engine/flit/grid_routing.h"

namespace toroscope::flit {

/// A square mesh or torus whose nodes send packets to each other at random.
struct TrafficSetup {
    int side = 8;
    bool torus = false;
    Dateline dateline = Dateline::On; ///< on a torus
    RouterModel router = pipelinedRouter(2, 8);
    int packetFlits = 8;
    std::uint64_t seed = 1;

    Grid grid() const { return {{side, side}, torus ? kEveryAxis : 0}; }
    /// The mean over all pairs, a node and itself included, with no other traffic.
    double zeroLoadLatency() const;
    /// The load that fills the middle links, or a node's own. No router can carry more.
    double capacity() const;

    bool operator==(const TrafficSetup&) const = default;
};

/// In every cycle each node makes a packet with the same chance, for any node, itself included, and
/// queues it without limit. Half way round a ring, a packet goes either way. A plain value.
class UniformTraffic {
public:
    /// `load` is in flits a node a cycle, above 0 and up to 1. Throws InputError, with no origin,
    /// for a dateline with one virtual channel.
    UniformTraffic(const TrafficSetup& setup, double load);

    const Grid& grid() const { return m_grid; }
    const Fabric& fabric() const { return m_fabric; }
    /// Tags count the packets from 0.
    std::int64_t packetsMade() const { return m_made; }

    /// Runs the cycles before `limit`.
    void runUntil(Cycle limit, const std::function<void(const Delivery&)>& onDelivery);

private:
    void makePacket();
    void drawNextTurn();

    Grid m_grid;
    Fabric m_fabric;
    Dateline m_dateline;
    int m_packetFlits;
    Random m_random;
    double m_meanGap;
    std::int64_t m_nextTurn = -1; ///< cycle × nodes + node, of the next packet
    std::int64_t m_made = 0;
    std::vector<Crossing> m_route;
};

} // namespace toroscope::flit
