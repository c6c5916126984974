#pragma once

#include "core/engine/flit/synthetic_traffic.h"

#include <stop_token>

// Latency against load.

namespace toroscope::flit {

enum class LoadOutcome : std::uint8_t {
    Steady,
    /// The load is more than the busiest link or node can take; or under 97% of it arrived; or the
    /// mean latency, of all nodes or under an uneven pattern of one, is over ten times that at no
    /// load.
    Saturated,
    Deadlocked,
};

struct LoadPoint {
    double load = 0;        ///< flits a node a cycle
    double meanLatency = 0; ///< from a packet's making to its last flit's arrival, if it is Steady
    LoadOutcome outcome = LoadOutcome::Steady;
};

/// Warms up for a quarter of `cycles`, and then follows to its end every packet that is made in the
/// next `cycles`. Throws Cancelled.
LoadPoint measureLoad(const TrafficSetup& setup, double load, Cycle cycles,
                      const std::stop_token& stop = {});

/// Raises the load until the network fails to carry it, and then closes in on where it does.
class LoadCurve {
public:
    explicit LoadCurve(const TrafficSetup& setup)
        : m_setup(setup), m_capacity(channelLoadsOf(setup).capacity()) {}

    double capacity() const { return m_capacity; }
    bool complete() const { return !nextLoad(); }
    void measureNext(const std::stop_token& stop = {});

    /// By load.
    const std::vector<LoadPoint>& steady() const { return m_steady; }
    /// The lowest load so far that was not carried.
    const std::optional<LoadPoint>& limit() const { return m_limit; }

private:
    std::optional<double> nextLoad() const;

    TrafficSetup m_setup;
    double m_capacity;
    std::vector<LoadPoint> m_steady;
    std::optional<LoadPoint> m_limit;
};

/// Figures quoted from runs of BookSim 2. The first point's load stands for "near zero".
struct QuotedCurve {
    std::vector<LoadPoint> points;
    double saturation = 0;
};

/// Empty unless the network is set up as in those runs.
std::optional<QuotedCurve> bookSimCurve(const TrafficSetup& setup);

} // namespace toroscope::flit
