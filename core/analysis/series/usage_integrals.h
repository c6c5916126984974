#pragma once

#include "core/engine/history.h"

namespace toroscope::series {

/// Exact means over a span of time.
struct UsageBin {
    Time from{};
    Time to{};
    CapacityShares shares{};
    double waitingJobs = 0;
    /// Utilization from the end of the warm-up until `to`; absent during the warm-up.
    std::optional<double> meanSoFar;
};

/// Usage summed over time. Running totals are kept every few steps, so that bins of any width cost
/// the same and leave out no step.
class UsageIntegrals {
public:
    explicit UsageIntegrals(const RunSetup& setup);

    void add(const Step& step);
    /// Bins of `width`, counted from `origin` and cut to the time from the run's start to `until`.
    /// `steps` begins with those that were added, and they reach `until`.
    std::vector<UsageBin> bins(const StepLog& steps, Time origin, Time width, Time until) const;

private:
    struct Totals {
        Time until{};
        CapacityShares unitSeconds{};
        double waitingSeconds = 0;
    };

    void advance(Totals& totals, const Usage& usage, Time until) const;
    Totals totalsAt(const StepLog& steps, Time time) const;
    CapacityShares sharesBetween(const Totals& earlier, const Totals& later) const;

    int m_unitCount;
    Time m_warmUp;
    std::size_t m_added = 0;
    Totals m_latest;
    std::vector<Totals> m_kept;
};

/// The mean in each of `bins` of the history's fragmentation samples, each held until the next.
std::vector<double> fragmentationIn(const std::vector<UsageBin>& bins, const History& history);

} // namespace toroscope::series
