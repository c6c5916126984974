#pragma once

#include "core/machine/placement.h"

#include <map>
#include <string>
#include <vector>

namespace toroscope {

enum class Verdict : std::uint8_t {
    Chosen,
    Tied,       ///< as good as the chosen one, but later in the order of ties
    Worse,      ///< would serve, with a worse score
    NoWiring,   ///< its units are free, but the available links cannot join them
    UnitsTaken, ///< some of its units are not available
};

/// One place that an allocator could have put a job. There can be over half a million of them.
struct Candidate {
    PositionSets sets{};
    Verdict verdict = Verdict::UnitsTaken;
    std::int16_t unitsTaken = 0;
    std::int16_t links = 0; ///< when it can be wired
    PositionSets freeBox{}; ///< the largest that it leaves, when that is the score
    float score = 0;        ///< under Trace::Score::Own

    bool serves() const { return verdict <= Verdict::Worse; }
    Sides sides() const {
        return {std::popcount(sets[0]), std::popcount(sets[1]), std::popcount(sets[2])};
    }
};

/// What an allocator weighed for one question.
struct Trace {
    enum class Score : std::uint8_t { None, Links, FreeBox, Own };
    /// A score of the allocator's own making.
    struct OwnScore {
        std::string name = "Score"; ///< a column's title
        std::string help;
        bool higherIsBetter = false;
    };

    Score score = Score::None;
    OwnScore own;
    std::vector<Candidate> candidates; ///< in the order of ties: orientation, then z, y and x
    /// The allocator's own words on candidates, by index, and on the whole decision.
    std::map<std::size_t, std::string> notes;
    std::string note;
    /// By index, the candidates that their `sets` do not settle: a grid's nodes, or given links.
    std::map<std::size_t, Placement> placements;
};

} // namespace toroscope
