#pragma once

#include "core/policy/allocate/trace.h"

#include <string>
#include <string_view>

namespace toroscope {

/// The candidates of one orientation that met one fate.
struct CandidateGroup {
    Sides sides;
    Verdict verdict;
    std::vector<std::uint32_t> members; ///< indexes into Trace::candidates, best first
};

/// By verdict, the chosen one first, and then by orientation.
std::vector<CandidateGroup> groupCandidates(const Trace& trace);

/// Lower is nearer to winning, among candidates with the same verdict.
double shortfallOf(const Trace& trace, const Candidate& candidate);

/// The score of a candidate that serves, as people see it.
std::string scoreFigure(const Trace& trace, const Candidate& candidate);

/// "chosen", "tied", "worse", "no-wiring" or "units-taken"
std::string_view nameOf(Verdict verdict);

struct WalkStop {
    std::uint32_t candidate;
    int orientation; ///< from 0
    bool bestSoFar;
};

/// A tour of a decision in the allocator's order. A small one visits every candidate. A large one
/// visits, in each orientation, the first to meet each fate and each that betters all before it.
std::vector<WalkStop> walkThrough(const Trace& trace);

} // namespace toroscope
