#pragma once

#include "core/studies/cost/cable_study.h"

namespace toroscope::cost {

/// "The multi-torus has 1,344 more links, and costs 9.4% more a year."
std::string premiumSentence(const CableStudy& study);
/// The break-even point with its interval, or that there is none. Empty before any runs.
std::string breakEvenSentence(const CableStudy& study);
/// "Example prices: unit 100,000, …", or "Prices: …" with those that are still examples marked.
std::string pricesSentence(const Prices& prices);

/// For people.
std::string costTable(const CableStudy& study);
/// A row for each share of torus jobs, with the prices and the method that made it.
std::string costCsv(const CableStudy& study);
std::string costJson(const CableStudy& study);

} // namespace toroscope::cost
