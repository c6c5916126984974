#pragma once

#include "core/analysis/blame/blame.h"

namespace toroscope {

/// Charged decisions of one shape and place; or an outage, or the allocator's refusals. A run's
/// patterns share out all its idle time of a class.
struct BlamePattern {
    enum class Kind : std::uint8_t { Decisions, Outage, Refusals };

    Kind kind = Kind::Decisions;
    std::string name; ///< "8×8×4 tori at z 1-4", "link x:0,0:2-4 down"
    double unitHours = 0;
    std::optional<double> unitHoursInOther; ///< what the same pattern costs in the other run
    std::vector<std::size_t> decisions;     ///< into Blame::decisions, costliest first
    int placed = 0;                         ///< all the starts that match it, charged or not
    int withBetter = 0;
    std::string betterAt;   ///< "z 0-3", where its better places agree; or empty
    std::size_t outage = 0; ///< into Blame::outages

    double excess() const { return unitHours - unitHoursInOther.value_or(0); }
};

/// Costliest first. With another run, those that cost most beyond what they cost there are first.
/// Throws Cancelled.
std::vector<BlamePattern> patternsOf(const Blame& blame, BlamedClass idle = {},
                                     const Blame* other = nullptr,
                                     const std::stop_token& stop = {});

/// "z 1-4": a box by the axes that it does not fill. Any other place as its machine has it.
std::string shortPlaceText(const RunSetup& setup, JobId job, const Placement& placement);

} // namespace toroscope
