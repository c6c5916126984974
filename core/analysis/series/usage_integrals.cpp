#include "core/analysis/series/usage_integrals.h"

#include <algorithm>

namespace toroscope::series {
namespace {

constexpr std::size_t kStepsBetweenTotals = 32;

} // namespace

UsageIntegrals::UsageIntegrals(const RunSetup& setup)
    : m_unitCount(setup.machine->unitCount()), m_warmUp(setup.warmUp), m_latest{setup.start()},
      m_kept{m_latest} {}

void UsageIntegrals::advance(Totals& totals, const Usage& usage, Time until) const {
    if (until <= totals.until) return;
    const double seconds = toSeconds(until - totals.until);
    usage.addTo(totals.unitSeconds, m_unitCount, seconds);
    totals.waitingSeconds += usage.waitingJobs * seconds;
    totals.until = until;
}

void UsageIntegrals::add(const Step& step) {
    advance(m_latest, step.before, step.time);
    if (++m_added % kStepsBetweenTotals == 0) m_kept.push_back(m_latest);
}

UsageIntegrals::Totals UsageIntegrals::totalsAt(const StepLog& steps, Time time) const {
    const auto kept = std::ranges::upper_bound(m_kept, time, {}, &Totals::until) - 1;
    Totals totals = *kept;
    for (std::size_t index = (kept - m_kept.begin()) * kStepsBetweenTotals;
         index < m_added && totals.until < time; ++index) {
        advance(totals, steps[index].before, std::min(steps[index].time, time));
    }
    return totals;
}

CapacityShares UsageIntegrals::sharesBetween(const Totals& earlier, const Totals& later) const {
    const double whole = toSeconds(later.until - earlier.until) * m_unitCount;
    CapacityShares shares{};
    for (std::size_t index = 0; index < shares.size(); ++index)
        shares[index] = (later.unitSeconds[index] - earlier.unitSeconds[index]) / whole;
    return shares;
}

std::vector<UsageBin> UsageIntegrals::bins(const StepLog& steps, Time origin, Time width,
                                           Time until) const {
    until = std::min(until, m_latest.until);
    Totals earlier = m_kept.front();
    const Time warm = earlier.until + m_warmUp;
    const Totals whenWarm = totalsAt(steps, warm);
    std::vector<UsageBin> result;
    while (earlier.until < until) {
        const Time edge = origin + ((earlier.until - origin) / width + 1) * width;
        const Totals later = totalsAt(steps, std::min(edge, until));
        UsageBin bin{earlier.until, later.until, sharesBetween(earlier, later)};
        bin.waitingJobs =
            (later.waitingSeconds - earlier.waitingSeconds) / toSeconds(bin.to - bin.from);
        if (bin.to > warm) bin.meanSoFar = utilizationOf(sharesBetween(whenWarm, later));
        result.push_back(bin);
        earlier = later;
    }
    return result;
}

std::vector<double> fragmentationIn(const std::vector<UsageBin>& bins, const History& history) {
    const auto& samples = history.fragmentation();
    std::vector<double> means;
    means.reserve(bins.size());
    std::size_t next = 0;
    double held = 0;
    for (const UsageBin& bin : bins) {
        double sum = 0;
        Time since = bin.from;
        for (; next < samples.size() && samples[next].moment.time < bin.to; ++next) {
            const Time time = std::max(samples[next].moment.time, since);
            sum += held * toSeconds(time - since);
            since = time;
            held = samples[next].fragmentation;
        }
        sum += held * toSeconds(bin.to - since);
        means.push_back(sum / toSeconds(bin.to - bin.from));
    }
    return means;
}

} // namespace toroscope::series
