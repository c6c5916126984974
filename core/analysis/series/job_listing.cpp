#include "core/analysis/series/job_listing.h"

#include "core/base/natural_order.h"
#include "core/base/text.h"
#include "core/engine/simulation.h"
#include "core/policy/schedule/queue_order.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <numeric>
#include <utility>

namespace toroscope::series {
namespace {

constexpr std::size_t kJobsInBurst = 32'768;
constexpr int kRadixBits = 11;
/// The value of every name that does not start with a number.
constexpr std::int64_t kWordName = std::numeric_limits<std::int64_t>::max();

bool passesFilter(JobFilter filter, JobState state) {
    switch (filter) {
    case JobFilter::Active: return state == JobState::Running || state == JobState::Waiting;
    case JobFilter::Running: return state == JobState::Running;
    case JobFilter::Waiting: return state == JobState::Waiting;
    case JobFilter::Finished: return state == JobState::Finished || state == JobState::Killed;
    case JobFilter::All: break;
    }
    return true;
}

/// Packs the job and the task of "123", "123_45" or "123+1", so that a radix sort can order them.
std::int64_t numberInName(const std::string& name) {
    constexpr std::int64_t kTasks = std::int64_t{1} << 24;
    constexpr std::int64_t kPackedBelow = std::int64_t{1} << 38;
    const char* last = name.data() + name.size();
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(name.data(), last, number);
    if (error != std::errc{} || number >= kPackedBelow * kTasks) return kWordName;
    if (number >= kPackedBelow) return kPackedBelow * kTasks + number - kPackedBelow;
    std::int64_t task = -1;
    if (end != last) std::from_chars(end + 1, last, task);
    return std::max(number, -kPackedBelow) * kTasks +
           std::clamp<std::int64_t>(task, -1, kTasks - 2) + 1;
}

std::vector<std::int64_t> placesInOrder(const NameTable& table) {
    std::vector<int> numbers(table.names().size());
    std::iota(numbers.begin(), numbers.end(), 0);
    std::ranges::sort(numbers, [&](int a, int b) { return naturallyBefore(table[a], table[b]); });
    std::vector<std::int64_t> places(numbers.size());
    for (std::int64_t place = 0; const int number : numbers)
        places[number] = place++;
    return places;
}

} // namespace

std::optional<int> spanOfJob(const RunSeries& series, JobId job, std::size_t step) {
    const std::vector<Stretch> stretches = series.jobs().stretchesOf(job);
    const auto later = std::ranges::upper_bound(stretches, step, {}, &Stretch::started);
    if (later == stretches.begin()) return std::nullopt;
    return series.history().setup()->machine->spanOf(series.placementOf(*std::prev(later)));
}

JobListing::JobListing(const RunSeries& series, Moment moment, JobQuery query)
    : m_series(series), m_records(series.jobs()), m_setup(*series.history().setup()),
      m_scheduler(m_setup.scheduler.make()), m_moment(moment), m_query(std::move(query)),
      m_arrivals(m_records.arrivals().size()),
      m_candidates(m_arrivals +
                   (m_query.filter == JobFilter::All ? m_setup.workload->jobs.size() : 0)) {
    m_query.nameStart = lowerCase(m_query.nameStart);
    m_entries.reserve(m_setup.workload->jobs.size());
    if (m_query.sortBy == JobField::User) m_placeOfName = placesInOrder(m_setup.workload->users);
    if (m_query.sortBy == JobField::Queue) m_placeOfName = placesInOrder(m_setup.workload->queues);
    if (m_query.sortBy == JobField::State && (m_setup.rules.order == QueueOrder::FairShare ||
                                              m_setup.mayPreempt() || m_setup.mayMoveJobs()))
        for (const WaitingJob& waiting : series.history().stateAfter(moment.step).queue().inOrder())
            m_placeInQueue.emplace(waiting.job, std::ssize(m_placeInQueue));
}

bool JobListing::advance() {
    if (m_gathered < m_candidates) {
        gather();
    } else if (m_unsortedBits != 0) {
        sortByNextDigit();
    }
    if (m_gathered < m_candidates || m_unsortedBits != 0) return false;
    if (m_query.sortBy == JobField::Name) sortWordNames();
    return true;
}

void JobListing::gather() {
    for (const auto end = std::min(m_gathered + kJobsInBurst, m_candidates); m_gathered < end;
         ++m_gathered) {
        const bool amongArrivals = m_gathered < m_arrivals;
        const JobId job = amongArrivals ? m_records.arrivals()[m_gathered]
                                        : static_cast<JobId>(m_gathered - m_arrivals);
        const JobState state = m_records.stateOf(job, m_moment.step);
        if (amongArrivals == (state != JobState::Future)) consider(job, state);
    }
}

void JobListing::consider(JobId job, JobState state) {
    if (!passesFilter(m_query.filter, state)) return;
    if (const std::string& start = m_query.nameStart; !start.empty()) {
        const std::string_view name = (*m_setup.workload)[job].name;
        if (lowerCase(name.substr(0, start.size())) != start) return;
    }
    const auto value = valueOf(job);
    if (!value) {
        m_valueless.push_back(job);
        return;
    }
    constexpr std::uint64_t kSignBit = std::uint64_t{1} << 63;
    const std::uint64_t key = static_cast<std::uint64_t>(*value) ^ kSignBit;
    m_entries.push_back({m_query.descending ? ~key : key, job});
    m_unsortedBits |= m_entries.back().key ^ m_entries.front().key;
}

/// Mirrors the ranks that the simulation gives its queue. Equal ones keep the order of arrival.
std::int64_t JobListing::rankByState(JobId job, const JobStatus& status) const {
    const auto inGroup = [&](int part, std::int64_t rank) {
        constexpr int kRankBits = 58; // enough for kMaxSeconds
        return (std::int64_t{2 * static_cast<int>(status.state) + part} << kRankBits) + rank;
    };
    if (status.state == JobState::Future) return inGroup(0, 0);
    if (status.state != JobState::Waiting) return inGroup(0, status.since);
    if (const auto place = m_placeInQueue.find(job); place != m_placeInQueue.end())
        return inGroup(0, place->second);
    if (status.stops > 0) return inGroup(0, kNotYet - status.since);
    constexpr std::int64_t kLowestPriority = -(std::int64_t{1} << 57);
    return inGroup(1, queueKeyOf((*m_setup.workload)[job], m_setup.rules.order, *m_scheduler) -
                          kLowestPriority);
}

std::optional<std::int64_t> JobListing::valueOf(JobId job) const {
    const Job& spec = (*m_setup.workload)[job];
    const auto placeOf = [this](int name) {
        return name < 0 ? std::nullopt : std::optional(m_placeOfName[name]);
    };
    switch (m_query.sortBy) {
    case JobField::Name: return numberInName(spec.name);
    case JobField::Shape: return m_setup.workload->requestOf(job).units;
    case JobField::Submit: return spec.submit.count();
    case JobField::Estimate: return spec.estimate.count();
    case JobField::User: return placeOf(spec.owner.user);
    case JobField::Queue: return placeOf(spec.owner.queue);
    case JobField::Span: return spanOfJob(m_series, job, m_moment.step);
    case JobField::Priority: return spec.owner.priority;
    case JobField::Requested:
        return spec.requested > Time::zero() ? std::optional(spec.requested.count()) : std::nullopt;
    default: break;
    }
    const JobStatus status = m_records.statusOf(job, m_moment);
    if (m_query.sortBy == JobField::State) return rankByState(job, status);
    if (status.state == JobState::Future) return std::nullopt;
    if (m_query.sortBy == JobField::Wait) return status.wait.count();
    if (m_query.sortBy == JobField::Stops) return status.stops;
    if (m_query.sortBy == JobField::Preemptions) return status.preemptions;
    if (m_query.sortBy == JobField::Moves) return status.moves;
    const auto time = m_query.sortBy == JobField::End ? status.end : status.start;
    if (!time) return std::nullopt;
    return m_query.sortBy == JobField::RunTime ? status.held.count() : time->count();
}

// A radix sort is stable, takes linear time, and can rest between digits.
void JobListing::sortByNextDigit() {
    constexpr std::uint64_t kDigitMask = (1U << kRadixBits) - 1;
    const int shift = std::countr_zero(m_unsortedBits);
    m_unsortedBits &= ~(kDigitMask << shift);
    std::vector<std::uint32_t> places(kDigitMask + 1);
    for (const Entry& entry : m_entries)
        ++places[entry.key >> shift & kDigitMask];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    m_spare.resize(m_entries.size());
    for (const Entry& entry : m_entries)
        m_spare[places[entry.key >> shift & kDigitMask]++] = entry;
    m_entries.swap(m_spare);
}

// Orders the names that numberInName cannot tell apart.
void JobListing::sortWordNames() {
    const auto nameOf = [this](const Entry& entry) -> std::string_view {
        return (*m_setup.workload)[entry.job].name;
    };
    const auto before = [this](std::string_view a, std::string_view b) {
        return m_query.descending ? naturallyBefore(b, a) : naturallyBefore(a, b);
    };
    for (auto first = m_entries.begin(); first != m_entries.end();) {
        const auto last = std::find_if(first, m_entries.end(),
                                       [&](const Entry& entry) { return entry.key != first->key; });
        if (last - first > 1) std::ranges::stable_sort(first, last, before, nameOf);
        first = last;
    }
}

std::vector<JobId> JobListing::jobs() const {
    std::vector<JobId> listed;
    listed.reserve(m_entries.size() + m_valueless.size());
    for (const Entry& entry : m_entries)
        listed.push_back(entry.job);
    listed.insert(listed.end(), m_valueless.begin(), m_valueless.end());
    return listed;
}

} // namespace toroscope::series
