#include "core/workload/builder.h"

#include "core/machine/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace toroscope {
namespace {

constexpr std::string_view kNoTwists = "only an optical pod can make a twisted torus";

/// Even if the jobs run one after another, the clock stays far below the largest Time.
void checkTotalRunTime(const std::vector<Job>& jobs) {
    constexpr double kMostSeconds = 40 * kMaxSeconds;
    double total = 0;
    for (const Job& job : jobs)
        total += toSeconds(job.run);
    if (total > kMostSeconds)
        throw InputError(fmt::format("the run times add up to {:.3g} s, and the clock can count "
                                     "only {:g}",
                                     total, kMostSeconds));
}

} // namespace

WorkloadBuilder::WorkloadBuilder(const Machine& machine, Sizing sizing, ShapeBias bias,
                                 double torusFraction, std::uint64_t seed)
    : m_machine(machine), m_sizing(sizing), m_shapes(machine.dims(), bias),
      m_torusFraction(torusFraction), m_seed(seed), m_torusDraws(seed, "torus") {}

void WorkloadBuilder::add(const LogRecord& record, std::size_t index, double scale,
                          const LogDetail* detail) {
    ++m_workload.recordsRead;
    // 30 × 0.1 is a hair above 3 in binary, and must not round up to 4.
    const double size = std::max(1.0, std::ceil(record.processors * scale * (1 - 1e-13)));
    Topology topology = drawTopology(m_torusDraws.forItem(index));
    if (detail != nullptr && m_machine.wiresJobs()) topology = detail->topology.value_or(topology);
    const bool asksForBox =
        detail != nullptr && !detail->shape.empty() && scale == 1 && m_sizing.boxes;
    std::optional<int> request;
    if (m_machine.roundsNeeds()) {
        const bool asLogged = detail != nullptr && scale == 1;
        request = requestForNeed(
            record.name, size,
            asLogged ? Need{0, detail->shape, detail->topology, detail->hosts, detail->segment}
                     : Need{});
    } else if (detail != nullptr && detail->topology == Topology::Twisted) {
        m_workload.rejected.push_back({record.name, std::string(kNoTwists)});
    } else if (asksForBox) {
        request = requestForBox({.id = record.name, .shape = detail->shape}, topology);
    } else {
        request = requestForSize(record.name, size, topology);
    }
    constexpr double kLargestSize = std::numeric_limits<int>::max();
    keep({record.name, record.submit, record.run, record.estimate,
          static_cast<int>(std::min(size, kLargestSize)), 0, static_cast<int>(index),
          record.requested, record.owner},
         request);
}

void WorkloadBuilder::addResumed(const LogRecord& record, std::size_t index,
                                 const LogDetail* detail) {
    add(record, index, 1, detail);
    --m_workload.recordsRead;
}

void WorkloadBuilder::add(const HandJob& job) {
    job.check();
    ++m_workload.recordsRead;
    const Topology topology =
        m_machine.wiresJobs() ? job.topology.value_or(drawTopology({m_seed, "torus of " + job.id}))
                              : Topology::Mesh;
    const Dims sides = job.sides();
    const int size = job.size.value_or(volumeOf(sides));
    std::optional<int> request;
    if (m_machine.roundsNeeds()) {
        request = requestForNeed(job.id, size, {0, sides, job.topology, job.hosts, job.segment});
    } else if (job.topology == Topology::Twisted) {
        m_workload.rejected.push_back({job.id, std::string(kNoTwists)});
    } else if (!sides.empty() && m_sizing.boxes) {
        request = requestForBox(job, topology);
    } else {
        request = requestForSize(job.id, size, topology);
    }
    keep(
        {.name = job.id,
         .submit = job.submit,
         .run = job.run,
         .estimate = job.estimate.value_or(job.run),
         .size = size,
         .requested = job.estimate.value_or(Time::zero()),
         .owner = {m_workload.users.add(job.user), m_workload.queues.add(job.queue), job.priority}},
        request);
}

void WorkloadBuilder::keep(Job job, std::optional<int> request) {
    job.request = request.value_or(0);
    if (request) {
        m_workload.jobs.push_back(std::move(job));
    } else {
        m_workload.rejected.back().job = std::move(job);
    }
}

void WorkloadBuilder::skip(std::string_view reason, int count) {
    m_workload.recordsRead += count;
    m_workload.skipped[std::string(reason)] += count;
}

void WorkloadBuilder::noteLeadIn(Time end) {
    if (!jobs().empty() && jobs().front().submit < end && jobs().back().submit >= end)
        m_workload.leadInEnd = end;
}

void WorkloadBuilder::settleLoad(std::optional<double> load, LoadBy by) {
    if (load) stretchToLoad(m_workload, m_machine.unitCount(), *load, by);
    m_workload.offeredLoad = offeredLoad(m_workload, m_machine.unitCount());
}

void WorkloadBuilder::keepBetween(Time from, Time to) {
    m_workload.recordsRead -= static_cast<int>(std::erase_if(
        m_workload.jobs, [&](const Job& job) { return job.submit < from || job.submit >= to; }));
    m_workload.offeredLoad = offeredLoad(m_workload, m_machine.unitCount());
}

void WorkloadBuilder::closeArrivals() {
    auto& jobs = m_workload.jobs;
    // A long log in order, then a few jobs by hand, is the common case.
    const auto unsorted = std::ranges::is_sorted_until(jobs, {}, &Job::submit);
    std::ranges::stable_sort(unsorted, jobs.end(), {}, &Job::submit);
    std::ranges::inplace_merge(jobs, unsorted, {}, &Job::submit);
    m_workload.arriving = jobs.size();
}

bool WorkloadBuilder::hasTori() const {
    return std::ranges::any_of(m_workload.jobs, [&](const Job& job) {
        return m_workload.requests[job.request].topology == Topology::Torus;
    });
}

Workload WorkloadBuilder::finish(const std::function<bool(const Request&)>& fits) && {
    constexpr int kUnfit = -1;
    const std::vector<Request> asked = std::exchange(m_workload.requests, {});
    std::vector<int> newIndexes;
    for (const Request& request : asked) {
        const bool kept = fits(request);
        newIndexes.push_back(kept ? static_cast<int>(m_workload.requests.size()) : kUnfit);
        if (kept) m_workload.requests.push_back(request);
    }
    const std::size_t arrivals = m_workload.arriving;
    for (std::size_t index = 0; index < m_workload.jobs.size(); ++index) {
        Job& job = m_workload.jobs[index];
        const Request& request = asked[job.request];
        job.request = newIndexes[job.request];
        if (job.request != kUnfit) continue;
        m_workload.rejected.push_back({job.name, whyUnfit(request), false, job});
        if (index < arrivals) --m_workload.arriving;
    }
    std::erase_if(m_workload.jobs, [](const Job& job) { return job.request == kUnfit; });
    checkTotalRunTime(m_workload.jobs);
    return std::move(m_workload);
}

bool WorkloadBuilder::rejectsAsTooLarge(const std::string& name, double size) {
    if (size <= m_machine.unitCount()) return false;
    m_workload.rejected.push_back({name,
                                   fmt::format("needs {:.10g} {}s; the machine has {}", size,
                                               m_machine.unitNoun(), m_machine.unitCount()),
                                   true});
    return true;
}

std::optional<int> WorkloadBuilder::requestForNeed(const std::string& name, double size,
                                                   Need need) {
    if (rejectsAsTooLarge(name, size)) return std::nullopt;
    need.units = static_cast<int>(size);
    const auto [known, isNew] = m_requestsByNeed.try_emplace(std::move(need));
    if (isNew) {
        const RequestOrRefusal answer = m_machine.requestFor(known->first);
        const auto* request = std::get_if<Request>(&answer);
        if (request == nullptr) {
            known->second = std::get<std::string>(answer);
        } else if (known->first.topology == Topology::Twisted &&
                   request->topology != Topology::Twisted) {
            known->second = std::string(kNoTwists);
        } else {
            known->second = intern(*request);
        }
    }
    if (const int* index = std::get_if<int>(&known->second)) return *index;
    m_workload.rejected.push_back({name, std::get<std::string>(known->second)});
    return std::nullopt;
}

std::optional<int> WorkloadBuilder::requestForSize(const std::string& name, double size,
                                                   Topology topology) {
    if (rejectsAsTooLarge(name, size)) return std::nullopt;
    const int units = static_cast<int>(size);
    const auto [known, isNew] =
        m_requestsBySize.try_emplace(topology == Topology::Torus ? -units : units);
    if (isNew && m_sizing.boxes) {
        const Dims& shape = m_shapes.forSize(units);
        known->second = intern({volumeOf(shape), shape, topology});
    } else if (isNew) {
        known->second = intern({m_sizing.roundUp(units)});
    }
    return known->second;
}

std::optional<int> WorkloadBuilder::requestForBox(const HandJob& job, Topology topology) {
    const auto pinned =
        job.positions && m_machine.takes(*job.positions) ? job.positions : std::nullopt;
    if (pinned) {
        if (auto reason = m_machine.flawIn(*pinned)) {
            m_workload.rejected.push_back({job.id, std::move(*reason)});
            return std::nullopt;
        }
    }
    if (const auto shape = m_shapes.fitted(job.sides()))
        return intern({volumeOf(*shape), *shape, topology, pinned});
    m_workload.rejected.push_back(
        {job.id, fmt::format("shape {} does not fit the {} machine", dimsText(job.sides()),
                             dimsText(m_machine.dims()))});
    return std::nullopt;
}

int WorkloadBuilder::intern(const Request& request) {
    const auto [entry, isNew] =
        m_requestIndexes.try_emplace({request.units, request.shape, request.topology,
                                      request.pinned, request.slotsPerHost, request.segment},
                                     static_cast<int>(m_workload.requests.size()));
    if (isNew) m_workload.requests.push_back(request);
    return entry->second;
}

Topology WorkloadBuilder::drawTopology(Random random) const {
    return random.chance(m_torusFraction) ? Topology::Torus : Topology::Mesh;
}

std::string WorkloadBuilder::whyUnfit(const Request& request) const {
    if (auto reason = m_machine.whyNever(request.topology)) return *reason;
    if (request.shape.empty() || m_machine.roundsNeeds())
        return fmt::format("the allocator finds no {}, even on the empty machine",
                           requestText(request));
    return fmt::format("a {} {} cannot be wired {}, even on the empty machine",
                       dimsText(request.shape), topologyName(request.topology),
                       request.pinned ? "at its positions" : "by this allocator");
}

} // namespace toroscope
