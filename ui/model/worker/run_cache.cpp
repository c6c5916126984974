#include "ui/model/worker/run_cache.h"

#include <algorithm>

namespace toroscope {

RunCache::Opened RunCache::open(const Scenario& scenario, const std::stop_token& stop,
                                const Timeline* inUse) {
    constexpr std::size_t kKept = 4;
    std::vector<std::shared_ptr<const Machine>> machines;
    machines.reserve(m_timelines.size());
    for (const auto& timeline : m_timelines)
        machines.push_back(timeline->history().setup()->machine);
    auto [setup, warnings] = prepareRun(scenario, m_logs, stop, machines);

    std::shared_ptr<Timeline> nearest;
    Time shared = Time::min();
    for (const auto& timeline : m_timelines) {
        const Time parting = firstDifference(*setup, *timeline->history().setup());
        if (parting <= shared) continue;
        nearest = timeline;
        shared = parting;
    }
    // Skipped and rejected jobs are no part of a run, but are shown with it.
    const auto sameCounts = [&](const Workload& one, const Workload& other) {
        return one.name == other.name && one.log == other.log &&
               one.recordsRead == other.recordsRead && one.skipped == other.skipped &&
               std::ranges::equal(one.rejected, other.rejected, [](const auto& a, const auto& b) {
                   return a.name == b.name && a.reason == b.reason;
               });
    };
    std::shared_ptr<Timeline> timeline;
    if (shared == kNever && nearest.get() != inUse &&
        sameCounts(*setup->workload, *nearest->history().setup()->workload)) {
        timeline = nearest;
        std::erase(m_timelines, nearest);
    } else {
        timeline = nearest ? std::make_shared<Timeline>(setup, *nearest)
                           : std::make_shared<Timeline>(setup);
    }
    m_timelines.push_front(timeline);
    if (m_timelines.size() > kKept) m_timelines.pop_back();
    return {std::move(timeline), std::move(warnings)};
}

} // namespace toroscope
