#include "core/analysis/whatif/repeats.h"

#include "core/base/cancelled.h"

#include <algorithm>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

namespace toroscope {
namespace {

/// Hands out the runs repeat by repeat, so that every change's interval narrows together.
class RepeatRunner {
public:
    RepeatRunner(const RepeatPlan& plan, const RepeatOptions& options)
        : m_plan(plan), m_options(options), m_sides(plan.changes + 1),
          m_runs(m_sides * (plan.isExact ? 1 : options.repeats)),
          m_effects(plan.changes, Effects(plan.isExact, plan.variation, plan.unitNoun)) {}

    std::vector<Effects> run(const std::stop_token& stop) && {
        const std::stop_callback relay(stop, [this] { m_stop.request_stop(); });
        const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
        const std::size_t threads =
            std::min(m_options.threads > 0 ? m_options.threads : cores, m_runs);
        {
            std::vector<std::jthread> helpers;
            while (helpers.size() + 1 < threads)
                helpers.emplace_back([this] { work(); });
            work();
        }
        if (m_fault) std::rethrow_exception(m_fault);
        return std::move(m_effects);
    }

private:
    struct Underway {
        RepeatStart start;
        std::vector<SideFigures> sides;
        std::size_t done = 0;
    };

    void work() {
        std::unique_lock lock(m_mutex);
        try {
            while (m_nextRun < m_runs) {
                throwIfStopped(m_stop.get_token());
                const int number = static_cast<int>(m_nextRun / m_sides) + 1;
                const std::size_t side = m_nextRun++ % m_sides;
                if (side == 0)
                    m_underway[number] = {m_plan.startOf(number),
                                          std::vector<SideFigures>(m_sides)};
                Underway& repeat = m_underway.at(number);
                lock.unlock();
                double counted = 0;
                const auto countUpTo = [&](double share) {
                    if (!m_options.onProgress) return;
                    const std::scoped_lock counting(m_mutex);
                    m_runsDone += share - std::exchange(counted, share);
                    m_options.onProgress(m_runsDone / static_cast<double>(m_runs));
                };
                repeat.sides[side] = measureSide(repeat.start.stateOf(side), repeat.start.yardstick,
                                                 m_stop.get_token(), countUpTo);
                countUpTo(1);
                lock.lock();
                ++repeat.done;
                report();
            }
        } catch (...) {
            if (!lock) lock.lock();
            if (!m_fault) m_fault = std::current_exception();
            m_stop.request_stop();
        }
    }

    void report() {
        while (!m_underway.empty() && m_underway.begin()->second.done == m_sides) {
            const auto& [number, repeat] = *m_underway.begin();
            for (std::size_t change = 0; change < m_effects.size(); ++change)
                m_effects[change].add(number, repeat.start.yardstick, repeat.sides.front(),
                                      repeat.sides[change + 1]);
            m_underway.erase(m_underway.begin());
            if (m_options.onRepeat) m_options.onRepeat(m_effects);
        }
    }

    const RepeatPlan& m_plan;
    const RepeatOptions& m_options;
    std::size_t m_sides;
    std::size_t m_runs;
    std::stop_source m_stop;

    std::mutex m_mutex; ///< guards all that follows
    std::size_t m_nextRun = 0;
    double m_runsDone = 0; ///< with the shares of those under way
    std::map<int, Underway> m_underway;
    std::vector<Effects> m_effects;
    std::exception_ptr m_fault;
};

} // namespace

std::vector<Effects> runRepeats(const RepeatPlan& plan, const RepeatOptions& options,
                                const std::stop_token& stop) {
    if (!plan.startOf)
        return std::vector(plan.changes, Effects(true, Variation::None, plan.unitNoun));
    return RepeatRunner(plan, options).run(stop);
}

} // namespace toroscope
