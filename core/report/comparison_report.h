#pragma once

#include "core/analysis/whatif/comparison.h"

#include <iosfwd>

namespace toroscope {

/// One metric of two runs, ready to show.
struct MetricRow {
    std::string label;
    std::string a;
    std::string b;
    std::string difference; ///< B less A, with its sign; empty when they are the same
    std::string help;
};

std::vector<MetricRow> differenceRows(const Comparison& comparison);

/// A few plain sentences: who was hit, the knock-on, and what B lost or gained.
std::string comparisonHeadline(const Comparison& comparison);

/// The headline, the rows, where the runs part and the jobs most affected, for a terminal.
std::string comparisonTable(const RunSetup& a, const Comparison& comparison);
/// One JSON object.
std::string comparisonJson(const RunSetup& a, const RunSetup& b, const Comparison& comparison);

/// A CSV row for each job that fared differently, those that waited longest in B first.
void writeAffectedJobs(std::ostream& out, const RunSetup& a, const RunSetup& b,
                       const Comparison& comparison);

/// "finished", "killed" or "stranded"
std::string_view outcomeName(const Fate& fate);
/// "victim", "later" or "earlier"
std::string_view effectName(const JobChange& change);

} // namespace toroscope
