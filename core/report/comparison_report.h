#pragma once

#include "core/analysis/whatif/comparison.h"

#include <iosfwd>

namespace toroscope {

class Effects;

/// One metric of two runs, ready to show.
struct MetricRow {
    std::string label;
    std::string a;
    std::string b;
    std::string difference; ///< B less A, with its sign; empty when they are the same
    std::string help;
};

std::vector<MetricRow> differenceRows(const Comparison& comparison);

/// What no repeat can change: a run that cannot cope, who is hit, and the work that they lose.
std::string exactFindings(const Comparison& comparison);
/// The knock-on and the cost in this one pair of runs, which is one possible future.
std::string onePairText(const Comparison& comparison);
/// Why this pair's utilization is not that of the effects. Empty if both count the same time.
std::string utilizationNote(const Comparison& comparison);

// `effects` is null if no repeats were run.

/// What a reader must know to weigh the rest. Often empty.
std::string comparisonCaveats(const Comparison& comparison, const Effects* effects);

/// What is exact, and then what the change costs.
std::string comparisonHeadline(const Comparison& comparison, const Effects* effects);
/// For a terminal.
std::string comparisonTable(const Comparison& comparison, const Effects* effects);
/// One JSON object.
std::string comparisonJson(const Comparison& comparison, const Effects* effects);

/// A CSV row for each job that fared differently, those that waited longest in B first.
void writeAffectedJobs(std::ostream& out, const RunSetup& a, const RunSetup& b,
                       const Comparison& comparison);

/// "finished", "killed" or "stranded"
std::string_view outcomeName(const Fate& fate);
/// "victim", "later" or "earlier"
std::string_view effectName(const JobChange& change);

} // namespace toroscope
