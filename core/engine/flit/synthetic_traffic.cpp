#include "core/engine/flit/synthetic_traffic.h"

#include "core/base/input_error.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace toroscope::flit {

SyntheticTraffic::SyntheticTraffic(const TrafficSetup& setup, double load)
    : m_setup(setup), m_grid(setup.grid()), m_fabric(fabricOf(m_grid, setup.router)),
      m_random(setup.seed, "uniform traffic"),
      m_meanGap(-1 / std::log1p(-load / setup.packetFlits)) {
    if (!(load > 0 && load <= 1)) throw std::invalid_argument("a load is above 0, and at most 1");
    if (hasRings(m_grid) && setup.dateline == Dateline::On && setup.router.virtualChannels < 2)
        throw InputError({}, "a dateline needs at least 2 virtual channels");
    drawNextTurn();
}

// The turns between two packets are geometric, so the turns without one cost nothing.
void SyntheticTraffic::drawNextTurn() {
    m_nextTurn += 1 + static_cast<std::int64_t>(m_random.exponential(m_meanGap));
}

void SyntheticTraffic::makePacket() {
    const auto from = static_cast<PartId>(m_nextTurn % m_grid.nodeCount());
    const PartId to = m_setup.drawTarget(from, m_random);
    routeInOrder(m_grid, from, to, m_setup.dateline, m_route, &m_random);
    m_fabric.send({m_made++, from, to, m_setup.packetFlits}, m_route);
    drawNextTurn();
}

void SyntheticTraffic::runUntil(Cycle limit,
                                const std::function<void(const Delivery&)>& onDelivery) {
    const auto nextPacket = [this] { return m_nextTurn / m_grid.nodeCount(); };
    while (m_fabric.now() < limit) {
        while (nextPacket() == m_fabric.now())
            makePacket();
        for (const Delivery& delivery : m_fabric.runUntil(std::min(limit, nextPacket())))
            onDelivery(delivery);
    }
}

} // namespace toroscope::flit
