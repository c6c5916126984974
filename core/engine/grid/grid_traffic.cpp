#include "core/engine/grid/grid_traffic.h"

#include "core/machine/grid/clock_limit.h"

#include <algorithm>

namespace toroscope {

GridTraffic::GridTraffic(const Machine& machine, const Communication& communication)
    : m_communication(communication),
      m_routes(std::make_shared<Routes>(*machine.grid(), machine.noParts())) {
    if (communication.model == CommModel::Flit) m_flits.emplace(m_routes, communication);
}

Time GridTraffic::workDone(JobId job, Time now) const {
    const Flow& flow = m_flows.at(job);
    if (sendsFlits(flow)) return m_flits->workDone(job);
    return Time{
        std::llround(flow.done + static_cast<double>((now - flow.since).count()) / flow.stretch)};
}

Time GridTraffic::timeOfWork(JobId job, Time work) const {
    const Flow& flow = m_flows.at(job);
    if (sendsFlits(flow)) return m_flits->soonestTimeOfWork(job, work);
    const double left = (static_cast<double>(work.count()) - flow.done) * flow.stretch;
    return timeWithinClock(flow.since, left);
}

LinkTraffic GridTraffic::onLinks() const {
    LinkTraffic traffic{m_routes, loads().totals};
    for (const auto& [job, footprint] : m_loads.footprints) {
        const Flow& flow = m_flows.at(job);
        LinkTraffic::Sender& sender = traffic.senders[job] = {flow.communicatesFrom, footprint};
        if (!m_flits) continue;
        const flit::JobMessages& messages = m_flits->messages();
        const auto [arrived, timed, latencies] = messages.progress(job);
        sender.messages = messages.messagesOf(flow.ranks);
        sender.arrived = arrived;
        if (timed > 0)
            sender.meanLatency = static_cast<double>(latencies) / static_cast<double>(timed);
    }
    return traffic;
}

std::size_t GridTraffic::extraBytes() const {
    return m_flits ? m_flits->messages().roughBytes() : 0;
}

void GridTraffic::start(JobId id, const Job& job, PlacementPtr placement, Time workKept, Time now) {
    const Time computing = m_communication.fraction ? Time::zero() : job.run - workKept;
    const Time from = now + std::max(computing, Time::zero());
    m_flows[id] = {.placement = std::move(placement),
                   .ranks = job.size,
                   .run = job.run,
                   .communicatesFrom = from,
                   .since = now,
                   .done = static_cast<double>(workKept.count())};
    m_computing.emplace(from, id);
}

JobId GridTraffic::beginCommunicating(Time now) {
    const JobId job = m_computing.extract(m_computing.begin()).value().second;
    Flow& flow = m_flows.at(job);
    if (m_flits) {
        std::vector<PartId> nodes = flow.placement->ranks();
        nodes.resize(flow.ranks);
        m_flits->begin(job, std::move(nodes), flow.run, Time{std::llround(flow.done)}, now);
        flow.communicates = true;
        // Here the loads are only for show, and are kept up once somebody has asked for them.
        if (!m_loads.totals.empty()) addFootprint(job, flow);
        return job;
    }
    auto& compactTimes = loads().compactTimes;
    if (m_communication.fraction) {
        const auto [known, isNew] = compactTimes.try_emplace(flow.ranks);
        if (isNew)
            known->second = compactMessageTime(m_routes->grid(), m_communication, flow.ranks);
        flow.compactTime = known->second;
    }
    flow.communicates = true;
    updatePaces(&addFootprint(job, flow), now);
    return job;
}

void GridTraffic::remove(JobId job, Time now) {
    const Flow flow = m_flows.extract(job).mapped();
    if (!flow.communicates) {
        m_computing.erase({flow.communicatesFrom, job});
        return;
    }
    if (m_flits) m_flits->remove(job);
    const auto known = m_loads.footprints.extract(job);
    if (known) known.mapped()->subtractFrom(m_loads.totals);
    updatePaces(known ? known.mapped().get() : nullptr, now);
}

void GridTraffic::reroute(const PartSet& down, Time now) {
    m_routes = std::make_shared<Routes>(m_routes->grid(), down);
    if (!m_communication.any()) return;
    if (m_flits) m_flits->reroute(m_routes);
    for (const auto& [job, footprint] : m_loads.footprints) {
        if (!footprint->detoured && !needsDetour(*m_routes, *footprint)) continue;
        footprint->subtractFrom(m_loads.totals);
        addFootprint(job, m_flows.at(job));
    }
    updatePaces(nullptr, now);
}

bool GridTraffic::advanceTo(Time now) {
    if (!m_flits) return false;
    if (m_flits->messages().empty()) return false;
    m_flits->advanceTo(now);
    return true;
}

GridTraffic::Loads& GridTraffic::loads() const {
    if (!m_loads.totals.empty()) return m_loads;
    m_loads.totals.resize(m_routes->grid().directedLinkCount());
    for (const auto& [job, flow] : m_flows)
        if (flow.communicates) addFootprint(job, flow);
    return m_loads;
}

const Footprint& GridTraffic::addFootprint(JobId job, const Flow& flow) const {
    const std::vector<PartId> nodes = flow.placement->ranks();
    auto footprint = std::make_shared<const Footprint>(
        footprintOf(*m_routes, m_communication.pattern, std::span(nodes).first(flow.ranks)));
    footprint->addTo(m_loads.totals);
    return *(m_loads.footprints[job] = std::move(footprint));
}

void GridTraffic::updatePaces(const Footprint* changed, Time now) {
    if (m_flits) return;
    for (const auto& [job, footprint] : loads().footprints)
        if (changed == nullptr || changed == footprint.get() || changed->mayMeet(*footprint))
            updatePace(m_flows.at(job), *footprint, now);
}

void GridTraffic::updatePace(Flow& flow, const Footprint& footprint, Time now) const {
    const double time = m_communication.messageTime(
        footprint.meanHops, crowdingOf(m_routes->grid(), footprint, m_loads.totals));
    const double stretch = m_communication.fraction
                               ? m_communication.slowdown(time, flow.compactTime)
                               : time / m_communication.flits;
    // Left alone, so that rounding does not depend on how often this is asked.
    if (stretch == flow.stretch) return;
    flow.done += static_cast<double>((now - flow.since).count()) / flow.stretch;
    flow.since = now;
    flow.stretch = stretch;
}

} // namespace toroscope
