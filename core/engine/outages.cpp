#include "core/engine/outages.h"

#include <algorithm>

namespace toroscope {
namespace {

/// Far enough that no run reaches it, and near enough that adding a span cannot overflow.
constexpr double kEndOfTimeSeconds = 40 * kMaxSeconds;

} // namespace

PartList Outages::dueAt(Time time) const {
    PartList parts;
    for (auto due = m_byEnd.lower_bound({time, 0}); due != m_byEnd.end() && due->first == time;
         ++due)
        parts.add(due->second);
    return parts;
}

void Outages::add(PartId part, Time end) {
    if (has(part)) end = std::max(end, m_until.at(part));
    remove(part);
    m_until[part] = end;
    m_byEnd.emplace(end, part);
}

void Outages::remove(PartId part) {
    if (const auto outage = m_until.extract(part)) m_byEnd.erase({outage.mapped(), part});
}

FailureGenerator::FailureGenerator(const RunSetup& setup, Target target)
    : m_random(setup.failures.seed, target == Target::Links ? "link-failures" : "unit-failures") {
    const bool units = target == Target::Units;
    const double rate = units ? setup.failures.unitRate : setup.failures.linkRate;
    if (rate <= 0) return;
    auto parts = setup.machine->allParts().ids();
    std::erase_if(parts, [&](PartId part) {
        const Machine& machine = *setup.machine;
        return machine.isUnit(part) != units || !machine.canFail(part) ||
               (units && part % machine.unitsPerHost() != 0);
    });
    if (parts.empty()) return;
    constexpr double kWeek = 7 * 86400;
    m_meanGap = kWeek / (rate * static_cast<double>(parts.size()));
    m_parts = std::make_shared<const std::vector<PartId>>(std::move(parts));
    m_time = setup.start();
    advance();
}

void FailureGenerator::advance() {
    const double gap = m_random.exponential(m_meanGap);
    m_time = toSeconds(m_time) + gap < kEndOfTimeSeconds
                 ? m_time + std::max(fromSeconds(gap), kTick)
                 : kNever;
    m_part = (*m_parts)[m_random.between(0, static_cast<int>(m_parts->size()) - 1)];
}

Time patienceLimit(const RunSetup& setup) {
    if (setup.failures.linkRate <= 0 && setup.failures.unitRate <= 0) return kNever;
    const Workload& workload = *setup.workload;
    Time lastPlanned = setup.start();
    Time longest{};
    double work = 0;
    const int axes = static_cast<int>(setup.machine->dims().size());
    for (const Job& job : workload.jobs) {
        lastPlanned = std::max(lastPlanned, job.submit);
        const Time run = job.run + setup.communication.allowance(job.size, axes);
        longest = std::max(longest, run);
        work += workload.requests[job.request].units * toSeconds(run);
    }
    // Waiting for a scheduled repair is no fault of the random failures.
    for (const TimedEvent& event : setup.events) {
        if (event.action == Action::RepairLink || event.action == Action::RepairUnit)
            lastPlanned = std::max(lastPlanned, event.at);
        if (event.duration) lastPlanned = std::max(lastPlanned, event.at + *event.duration);
    }
    constexpr double kPatience = 20;
    const double due = toSeconds(lastPlanned - setup.start()) + work / setup.machine->unitCount();
    const double seconds = kPatience * std::max(due, toSeconds(longest));
    return setup.start() + fromSeconds(std::min(seconds, kEndOfTimeSeconds));
}

} // namespace toroscope
