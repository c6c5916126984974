#include "core/engine/flit/load_curve.h"

#include "core/base/cancelled.h"

#include <algorithm>
#include <cmath>

namespace toroscope::flit {
namespace {

constexpr double kLeastShareCarried = 0.97;
constexpr double kMostTimesZeroLoad = 10;

/// A round step, of which up to twenty reach the capacity.
double loadStepFor(double capacity) {
    for (const double step : {0.001, 0.005, 0.01, 0.025})
        if (20 * step >= capacity) return step;
    return 0.05;
}

/// Long enough for queues to show, and for a small or quiet network to send thousands of packets.
Cycle cyclesToMeasure(const TrafficSetup& setup, double load) {
    constexpr double kLeastCycles = 6000;
    constexpr double kMostCycles = 50'000;
    constexpr double kPackets = 6000;
    const double packetsACycle = load * setup.side * setup.side / setup.packetFlits;
    return std::llround(std::clamp(kPackets / packetsACycle, kLeastCycles, kMostCycles));
}

struct LatencySum {
    std::int64_t packets = 0;
    Cycle cycles = 0;

    void add(const Delivery& delivery) {
        ++packets;
        cycles += delivery.latency();
    }
    double mean() const {
        return static_cast<double>(cycles) / std::max(1.0, static_cast<double>(packets));
    }
};

} // namespace

LoadPoint measureLoad(const TrafficSetup& setup, double load, Cycle cycles,
                      const std::stop_token& stop) {
    const Cycle begin = cycles / 4;
    const Cycle end = begin + cycles;
    SyntheticTraffic traffic(setup, load);
    std::int64_t carried = 0;
    LatencySum followed;
    std::vector<LatencySum> bySource(traffic.grid().nodeCount());
    const auto note = [&](const Delivery& delivery) {
        if (delivery.arrived >= begin && delivery.arrived < end) ++carried;
        if (delivery.sent < begin || delivery.sent >= end) return;
        followed.add(delivery);
        bySource[delivery.message.from].add(delivery);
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
    // Just past the capacity, queues grow too slowly for a short run to show it.
    const bool keepsUp =
        static_cast<double>(carried) >= expected && load <= channelLoadsOf(setup).capacity();
    while (keepsUp && followed.packets < made && !deadlocked &&
           traffic.fabric().now() < end + cycles)
        runUntil(traffic.fabric().now() + kSlice);

    if (deadlocked) return {.load = load, .outcome = LoadOutcome::Deadlocked};
    // An uneven pattern can starve a few nodes, whom the mean of all would hide.
    const double judged = setup.pattern == TrafficPattern::Uniform
                              ? followed.mean()
                              : std::ranges::max(bySource, {}, &LatencySum::mean).mean();
    if (!keepsUp || followed.packets < made || judged > kMostTimesZeroLoad * zeroLoadLatency(setup))
        return {.load = load, .outcome = LoadOutcome::Saturated};
    return {.load = load, .meanLatency = followed.mean()};
}

std::optional<double> LoadCurve::nextLoad() const {
    const double step = loadStepFor(m_capacity);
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
    const LoadPoint point = measureLoad(m_setup, *load, cyclesToMeasure(m_setup, *load), stop);
    if (point.outcome == LoadOutcome::Steady) {
        m_steady.push_back(point);
    } else {
        m_limit = point;
    }
}

std::optional<QuotedCurve> bookSimCurve(const TrafficSetup& setup) {
    if (setup.pattern != TrafficPattern::Uniform || setup.side != 8 ||
        setup.router != pipelinedRouter(2, 8) || setup.packetFlits != 8)
        return std::nullopt;
    if (!setup.torus)
        return QuotedCurve{{{0.005, 40.2}, {0.1, 43.1}, {0.2, 47.8}, {0.3, 61.2}}, 0.35};
    if (setup.dateline == Dateline::Off) return std::nullopt;
    return QuotedCurve{{{0.005, 33.9}, {0.1, 36.8}, {0.2, 40.9}, {0.3, 52.7}}, 0.37};
}

} // namespace toroscope::flit
