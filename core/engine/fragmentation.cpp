#include "core/engine/fragmentation.h"

#include <algorithm>

namespace toroscope {
namespace {

Topology usualTopology(const Workload& workload) {
    const auto arriving = std::span(workload.jobs).first(workload.arriving);
    const auto tori = std::ranges::count_if(arriving, [&](const Job& job) {
        return workload.requests[job.request].topology == Topology::Torus;
    });
    return 2 * tori > std::ssize(arriving) ? Topology::Torus : Topology::Mesh;
}

} // namespace

FitGauge::FitGauge(const RunSetup& setup) : m_machine(setup.machine), m_allocator(setup.allocator) {
    if (m_allocator->anyUnitsWillDo()) return;
    Dims sides = m_machine->dims();
    std::ranges::sort(sides, std::greater{});
    const Topology topology = usualTopology(*setup.workload);
    for (int a = 1; a <= sides[0]; ++a)
        for (int b = 1; b <= std::min(a, sides[1]); ++b)
            for (int c = 1; c <= std::min(b, sides[2]); ++c)
                m_requests.push_back({a * b * c, {a, b, c}, topology});
    std::ranges::stable_sort(m_requests, std::greater{}, &Request::units);
}

const Request* FitGauge::largestRequest(const PartSet& available) const {
    const int free = m_machine->unitsIn(available);
    for (const Request& request : m_requests)
        if (request.units <= free && m_allocator->fits({available, request})) return &request;
    return nullptr;
}

std::optional<Placement> FitGauge::largestFit(const PartSet& available) const {
    const Request everyFreeUnit{m_machine->unitsIn(available)};
    if (everyFreeUnit.units == 0) return std::nullopt;
    const Request* request =
        m_allocator->anyUnitsWillDo() ? &everyFreeUnit : largestRequest(available);
    if (request == nullptr) return std::nullopt;
    return m_allocator->propose({available, *request}, nullptr);
}

double FitGauge::fragmentation(const PartSet& available) const {
    const int free = m_machine->unitsIn(available);
    if (free == 0 || m_allocator->anyUnitsWillDo()) return 0;
    const Request* request = largestRequest(available);
    return 1 - static_cast<double>(request != nullptr ? request->units : 0) / free;
}

} // namespace toroscope
