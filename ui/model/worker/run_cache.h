#pragma once

#include "core/engine/timeline.h"
#include "core/scenario/prepare.h"

#include <deque>

namespace toroscope {

/// The runs last looked at, so that going back to a branch, or adding an event to one, simulates
/// only what is new.
class RunCache {
public:
    struct Opened {
        std::shared_ptr<Timeline> timeline;
        std::vector<std::string> warnings;
    };

    /// Never returns `inUse`, since a timeline has one cursor. Throws InputError or Cancelled.
    Opened open(const Scenario& scenario, const std::stop_token& stop,
                const Timeline* inUse = nullptr);

private:
    LogCache m_logs;
    std::deque<std::shared_ptr<Timeline>> m_timelines; ///< the latest first
};

} // namespace toroscope
