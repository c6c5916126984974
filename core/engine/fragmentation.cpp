#include "core/engine/fragmentation.h"

#include "core/policy/allocate/stepwise.h"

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

FitGauge::FitGauge(const RunSetup& setup)
    : m_machine(setup.machine), m_allocator(gaugeFor(setup.allocator, setup.allocatorContext)) {
    if (!m_machine->lines()) return;
    Dims sides = m_machine->dims();
    std::ranges::sort(sides, std::greater{});
    const Topology topology = usualTopology(*setup.workload);
    for (int a = 1; a <= sides[0]; ++a)
        for (int b = 1; b <= std::min(a, sides[1]); ++b)
            for (int c = 1; c <= std::min(b, sides[2]); ++c)
                m_requests.push_back({a * b * c, {a, b, c}, topology});
    std::ranges::stable_sort(m_requests, std::greater{}, &Request::units);
}

Request FitGauge::largestRequest(const PartSet& available) const {
    if (const auto* own = m_allocator->stepwise()) return own->largestRequest(available);
    const int free = m_machine->unitsIn(available);
    for (int units = free; m_requests.empty() && units > 0; --units)
        if (m_allocator->fits({available, Request{units}})) return {units};
    for (const Request& request : m_requests)
        if (request.units <= free && m_allocator->fits({available, request})) return request;
    return {0};
}

std::optional<Placement> FitGauge::largestFit(const PartSet& available) const {
    const int free = m_machine->unitsIn(available);
    if (free == 0) return std::nullopt;
    if (m_allocator->anyUnitsWillDo())
        return Placement{available.firstWords(m_machine->unitWords()), free};
    const Request request = largestRequest(available);
    if (request.units == 0) return std::nullopt;
    return m_allocator->propose({available, request}, nullptr);
}

double FitGauge::fragmentation(const PartSet& available) const {
    const int free = m_machine->unitsIn(available);
    if (free == 0 || m_allocator->anyUnitsWillDo()) return 0;
    return fragmentationOf(largestRequest(available).units, free);
}

} // namespace toroscope
