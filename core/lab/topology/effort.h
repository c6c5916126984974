#pragma once

#include "core/base/cancelled.h"

#include <algorithm>
#include <functional>
#include <string_view>

namespace toroscope::topology {

/// How much work one figure may take. Work is counted in steps and not in seconds, so that a
/// result is the same on every computer.
struct Effort {
    /// A few seconds' worth.
    static constexpr double kUsualSteps = 2e9;
    static constexpr double kMostTimes = 1e6;

    double times = 1;
    std::stop_token stop{};
    /// Called often, with what is being worked out and the share that is done.
    std::function<void(std::string_view task, double share)> progress{};
    /// Raised to the `times` that would have allowed whatever was refused.
    double timesWanted = 0;

    double steps() const { return times * kUsualSteps; }
    bool allows(double wanted) {
        if (wanted <= steps()) return true;
        timesWanted = std::max(timesWanted, wanted / kUsualSteps);
        return false;
    }
    /// Throws Cancelled if asked to stop.
    void report(std::string_view task, double share) const {
        throwIfStopped(stop);
        if (progress) progress(task, share);
    }
};

} // namespace toroscope::topology
