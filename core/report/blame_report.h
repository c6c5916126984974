#pragma once

#include "core/analysis/blame/patterns.h"

#include <memory>
#include <string_view>

namespace toroscope {

/// A run's blame as it is shown: for one class or all three, alone or beside another run.
struct BlameReport {
    std::shared_ptr<const Blame> blame;
    BlamedClass idle;
    std::optional<double> unitHoursInOther;
    std::vector<BlamePattern> patterns;

    double unitHours() const { return blame->total.of(idle); }
};

/// Throws Cancelled.
BlameReport reportOn(std::shared_ptr<const Blame> blame, BlamedClass idle = {},
                     const Blame* other = nullptr, const std::stop_token& stop = {});

inline constexpr std::string_view kHindsightText =
    "A better place is advice with hindsight: the waiting job would have fitted if all else had "
    "stayed where it was. In a real run, later jobs move too.";

/// "12,345", or "0.25" for a small figure.
std::string unitHoursText(double unitHours);
/// How much idle time there is to explain, or why there is none.
std::string blameHeadline(const BlameReport& report);
/// "8×8×4 tori at z 1-4: 141 decisions, 20% of the idle time; better at z 4-7"
std::string patternText(const BlameReport& report, const BlamePattern& pattern);
/// Where the job went, whom it kept waiting, and where it would have done better.
std::string decisionText(const Blame& blame, const BlamedDecision& decision);

/// Both list no more than `most` patterns, and as many decisions.
std::string blameText(const BlameReport& report, std::size_t most);
std::string blameJson(const BlameReport& report, std::size_t most);

} // namespace toroscope
