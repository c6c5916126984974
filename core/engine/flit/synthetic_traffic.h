#pragma once

#include "core/engine/flit/traffic_setup.h"

namespace toroscope::flit {

/// In every cycle each node makes a packet with the same chance, for the target that the pattern
/// gives, and queues it without limit. Half way round a ring, a packet goes either way. A plain
/// value.
class SyntheticTraffic {
public:
    /// `load` is in flits a node a cycle, above 0 and up to 1. Throws InputError, with no origin,
    /// for a dateline with one virtual channel.
    SyntheticTraffic(const TrafficSetup& setup, double load);

    const Grid& grid() const { return m_grid; }
    const Fabric& fabric() const { return m_fabric; }
    /// Tags count the packets from 0.
    std::int64_t packetsMade() const { return m_made; }

    /// Runs the cycles before `limit`.
    void runUntil(Cycle limit, const std::function<void(const Delivery&)>& onDelivery);

private:
    void makePacket();
    void drawNextTurn();

    TrafficSetup m_setup;
    Grid m_grid;
    Fabric m_fabric;
    Random m_random;
    double m_meanGap;
    std::int64_t m_nextTurn = -1; ///< cycle × nodes + node, of the next packet
    std::int64_t m_made = 0;
    std::vector<Crossing> m_route;
};

} // namespace toroscope::flit
