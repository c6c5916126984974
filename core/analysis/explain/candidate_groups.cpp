#include "core/analysis/explain/candidate_groups.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace toroscope {
namespace {

constexpr std::array<std::string_view, 5> kVerdictNames{"chosen", "tied", "worse", "no-wiring",
                                                        "units-taken"};

} // namespace

std::string_view nameOf(Verdict verdict) {
    return kVerdictNames[static_cast<int>(verdict)];
}

double shortfallOf(const Trace& trace, const Candidate& candidate) {
    if (!candidate.serves()) return candidate.unitsTaken;
    if (trace.score == Trace::Score::Own)
        return trace.own.higherIsBetter ? -candidate.score : candidate.score;
    return trace.score == Trace::Score::FreeBox ? -volumeOf(candidate.freeBox) : candidate.links;
}

std::string scoreFigure(const Trace& trace, const Candidate& candidate) {
    if (trace.score == Trace::Score::Own)
        return std::isfinite(candidate.score) ? fmt::format("{:.6g}", candidate.score) : "";
    return std::to_string(trace.score == Trace::Score::FreeBox ? volumeOf(candidate.freeBox)
                                                               : candidate.links);
}

std::vector<CandidateGroup> groupCandidates(const Trace& trace) {
    std::vector<CandidateGroup> groups;
    std::size_t orientationStart = 0;
    for (std::uint32_t index = 0; index < trace.candidates.size(); ++index) {
        const Candidate& candidate = trace.candidates[index];
        if (groups.empty() || groups.back().sides != candidate.sides()) {
            orientationStart = groups.size();
            for (std::size_t verdict = 0; verdict < kVerdictNames.size(); ++verdict)
                groups.push_back({candidate.sides(), static_cast<Verdict>(verdict)});
        }
        groups[orientationStart + static_cast<int>(candidate.verdict)].members.push_back(index);
    }
    std::erase_if(groups, [](const CandidateGroup& group) { return group.members.empty(); });
    std::ranges::stable_sort(groups, {}, &CandidateGroup::verdict);
    for (CandidateGroup& group : groups) {
        // A million candidates have only a few scores, so buckets are far quicker than a sort.
        std::map<double, std::vector<std::uint32_t>> byShortfall;
        for (const std::uint32_t index : group.members)
            byShortfall[shortfallOf(trace, trace.candidates[index])].push_back(index);
        auto place = group.members.begin();
        for (const auto& [shortfall, equals] : byShortfall)
            place = std::ranges::copy(equals, place).out;
    }
    return groups;
}

std::vector<WalkStop> walkThrough(const Trace& trace) {
    constexpr std::size_t kVisitAllUpTo = 80;
    std::vector<WalkStop> walk;
    std::optional<double> best;
    int orientation = -1;
    unsigned fatesSeen = 0;
    for (std::uint32_t index = 0; index < trace.candidates.size(); ++index) {
        const Candidate& candidate = trace.candidates[index];
        if (index == 0 || candidate.sides() != trace.candidates[index - 1].sides()) {
            ++orientation;
            fatesSeen = 0;
        }
        const double shortfall = shortfallOf(trace, candidate);
        const bool betters = candidate.verdict == Verdict::Chosen ||
                             (candidate.serves() && (!best || shortfall < *best));
        if (betters) best = shortfall;
        const unsigned fate = 1U << static_cast<int>(candidate.verdict);
        if (betters || (fatesSeen & fate) == 0 || trace.candidates.size() <= kVisitAllUpTo)
            walk.push_back({index, orientation, betters});
        fatesSeen |= fate;
    }
    return walk;
}

} // namespace toroscope
