#include "core/engine/flit/uniform_traffic.h"

#include "core/base/input_error.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace toroscope::flit {

double TrafficSetup::zeroLoadLatency() const {
    const int squared = side * side;
    const int aroundRing = squared / 4;
    const double alongOneAxis = torus ? 1.0 * aroundRing / side : (squared - 1.0) / (3 * side);
    return unloadedLatency(router, 2 * alongOneAxis, packetFlits);
}

double TrafficSetup::capacity() const {
    const int pairsAcrossMiddle = side * side / 4;
    return std::min(1.0, (torus && side > 2 ? 2.0 : 1.0) * side / pairsAcrossMiddle);
}

UniformTraffic::UniformTraffic(const TrafficSetup& setup, double load)
    : m_grid(setup.grid()), m_fabric(fabricOf(m_grid, setup.router)), m_dateline(setup.dateline),
      m_packetFlits(setup.packetFlits), m_random(setup.seed, "uniform traffic"),
      m_meanGap(-1 / std::log1p(-load / setup.packetFlits)) {
    if (!(load > 0 && load <= 1)) throw std::invalid_argument("a load is above 0, and at most 1");
    if (hasRings(m_grid) && m_dateline == Dateline::On && setup.router.virtualChannels < 2)
        throw InputError({}, "a dateline needs at least 2 virtual channels");
    drawNextTurn();
}

// The turns between two packets are geometric, so the turns without one cost nothing.
void UniformTraffic::drawNextTurn() {
    m_nextTurn += 1 + static_cast<std::int64_t>(m_random.exponential(m_meanGap));
}

void UniformTraffic::makePacket() {
    const auto from = static_cast<PartId>(m_nextTurn % m_grid.nodeCount());
    const PartId to = m_random.between(0, m_grid.nodeCount() - 1);
    routeInOrder(m_grid, from, to, m_dateline, m_route, &m_random);
    m_fabric.send({m_made++, from, to, m_packetFlits}, m_route);
    drawNextTurn();
}

void UniformTraffic::runUntil(Cycle limit, const std::function<void(const Delivery&)>& onDelivery) {
    const auto nextPacket = [this] { return m_nextTurn / m_grid.nodeCount(); };
    while (m_fabric.now() < limit) {
        while (nextPacket() == m_fabric.now())
            makePacket();
        for (const Delivery& delivery : m_fabric.runUntil(std::min(limit, nextPacket())))
            onDelivery(delivery);
    }
}

} // namespace toroscope::flit
