#include "core/engine/flit/load_curve.h"

#include "core/base/cancelled.h"

#include <algorithm>
#include <cmath>

namespace toroscope::flit {
namespace {

constexpr double kLeastShareCarried = 0.97;
constexpr double kMostTimesZeroLoad = 10;

/// A round step, of which up to twenty reach the capacity.
double loadStepFor(const TrafficSetup& setup) {
    for (const double step : {0.01, 0.025})
        if (20 * step >= setup.capacity()) return step;
    return 0.05;
}

} // namespace

LoadPoint measureLoad(const TrafficSetup& setup, double load, Cycle cycles,
                      const std::stop_token& stop) {
    const Cycle begin = cycles / 4;
    const Cycle end = begin + cycles;
    UniformTraffic traffic(setup, load);
    std::int64_t carried = 0;
    std::int64_t followed = 0;
    Cycle latencies = 0;
    const auto note = [&](const Delivery& delivery) {
        if (delivery.arrived >= begin && delivery.arrived < end) ++carried;
        if (delivery.sent < begin || delivery.sent >= end) return;
        ++followed;
        latencies += delivery.latency();
    };
    constexpr Cycle kSlice = 500;
    const bool mayDeadlock = setup.torus && setup.dateline == Dateline::Off;
    bool deadlocked = false;
    const auto runUntil = [&](Cycle limit) {
        while (traffic.fabric().now() < limit && !deadlocked) {
            throwIfStopped(stop);
            traffic.runUntil(std::min(limit, traffic.fabric().now() + kSlice), note);
            deadlocked = mayDeadlock && traffic.fabric().deadlock();
        }
    };

    runUntil(begin);
    const std::int64_t before = traffic.packetsMade();
    runUntil(end);
    const std::int64_t made = traffic.packetsMade() - before;
    // A few packets are under way at either end, however light the load.
    const double expected = kLeastShareCarried * static_cast<double>(made) - std::sqrt(made);
    const bool keepsUp = static_cast<double>(carried) >= expected;
    while (keepsUp && followed < made && !deadlocked && traffic.fabric().now() < end + cycles)
        runUntil(traffic.fabric().now() + kSlice);

    if (deadlocked) return {.load = load, .outcome = LoadOutcome::Deadlocked};
    const double mean = static_cast<double>(latencies) / std::max(1.0, static_cast<double>(made));
    if (!keepsUp || followed < made || mean > kMostTimesZeroLoad * setup.zeroLoadLatency())
        return {.load = load, .outcome = LoadOutcome::Saturated};
    return {.load = load, .meanLatency = mean};
}

std::optional<double> LoadCurve::nextLoad() const {
    const double step = loadStepFor(m_setup);
    const double highest = m_steady.empty() ? 0 : m_steady.back().load;
    if (m_limit) {
        if (m_limit->load - highest < step / 3) return std::nullopt;
        return (highest + m_limit->load) / 2;
    }
    if (m_steady.empty()) return step / 5;
    if (highest >= 1) return std::nullopt;
    return std::min(1.0, step * static_cast<double>(m_steady.size()));
}

void LoadCurve::measureNext(const std::stop_token& stop) {
    const auto load = nextLoad();
    if (!load) return;
    // Long enough for queues to show, and for a small network to send some thousands of packets.
    const Cycle cycles = std::max(6000, 800'000 / (m_setup.side * m_setup.side));
    const LoadPoint point = measureLoad(m_setup, *load, cycles, stop);
    if (point.outcome == LoadOutcome::Steady) {
        m_steady.push_back(point);
    } else {
        m_limit = point;
    }
}

std::optional<QuotedCurve> bookSimCurve(const TrafficSetup& setup) {
    if (setup.side != 8 || setup.router != pipelinedRouter(2, 8) || setup.packetFlits != 8)
        return std::nullopt;
    if (!setup.torus)
        return QuotedCurve{{{0.005, 40.2}, {0.1, 43.1}, {0.2, 47.8}, {0.3, 61.2}}, 0.35};
    if (setup.dateline == Dateline::Off) return std::nullopt;
    return QuotedCurve{{{0.005, 33.9}, {0.1, 36.8}, {0.2, 40.9}, {0.3, 52.7}}, 0.37};
}

} // namespace toroscope::flit
