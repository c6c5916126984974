#pragma once

#include "core/engine/timeline.h"

namespace toroscope::test {

/// A run that is simulated at once, to take snapshots of.
class PlayedRun {
public:
    static constexpr std::size_t kAllSteps = std::numeric_limits<std::size_t>::max();

    explicit PlayedRun(std::string_view toml, std::size_t steps = kAllSteps);

    Timeline& timeline() { return m_timeline; }
    const History& history() const { return m_timeline.history(); }
    SnapshotPtr at(Moment moment);
    SnapshotPtr at(Time time) { return at(history().at(time)); }

private:
    Timeline m_timeline;
};

/// Four units, first come first served, and these jobs; `more` adds tables.
///
///     id   units   submitted   runs
///     1    2       0 s         0 to 100 s
///     2    4       10 s        100 to 200 s
///     3    1       20 s        200 to 400 s
std::string threeJobs(std::string_view more = {});

/// For threeJobs(): unit 0 is down from 250 to 350 s, which moves job 3 to unit 1.
inline constexpr std::string_view kUnitOutage = R"(
[[event]]
at = 250
action = "fail-unit"
target = "0"
[[event]]
at = 350
action = "repair-unit"
target = "0"
)";

} // namespace toroscope::test
