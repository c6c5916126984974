#pragma once

#include "core/engine/snapshot.h"
#include "core/scenario/study.h"
#include "core/teaching/puzzle/levels.h"

namespace toroscope {

class CarelessPlayer;

inline constexpr int kLargestPuzzleSeed = 999'999'999;

/// Where the player put each job so far, in queue order.
using PuzzleMoves = std::vector<Orders>;

/// "Be the allocator": a short queue, all submitted at once and served in order. The player says
/// where each job goes, and the clock runs only while the head fits nowhere. Immutable.
class Puzzle {
public:
    struct Rival {
        std::string_view allocator;
        Time makespan;
    };
    struct Standing {
        /// As the next job is due to be placed, or at the end.
        SnapshotPtr snapshot;
        std::optional<JobId> next;
        /// At the end: 100 for matching the best allocator, and more for beating it.
        std::optional<int> score;
    };

    /// The same for ever, for one level and seed. It is one in which careless play loses to the
    /// allocators, and in which the best of them can be beaten, if a few dozen draws find such.
    Puzzle(const PuzzleLevel& level, std::int64_t seed);
    /// The same puzzle, made sooner by a player who has made others of this level and no other.
    Puzzle(const PuzzleLevel& level, std::int64_t seed, CarelessPlayer& player);

    const PuzzleLevel& level() const { return *m_level; }
    std::int64_t seed() const { return m_seed; }
    /// Best first.
    const std::vector<Rival>& rivals() const { return m_rivals; }
    /// The shortest makespan that was met while making the puzzle, which may not be the least.
    Time par() const { return m_par; }
    /// The moves that take that long.
    const PuzzleMoves& bestMoves() const { return m_bestMoves; }

    /// Replays the moves. Throws InputError, with no origin, for one that is not legal.
    Standing after(const PuzzleMoves& moves) const;
    /// The run of these moves, beside a branch for each allocator.
    Study studyOf(const PuzzleMoves& moves) const;

private:
    void make(CarelessPlayer& player);
    RunSetupPtr prepare(const Scenario& scenario) const;
    Scenario pinned(const PuzzleMoves& moves) const;

    const PuzzleLevel* m_level;
    std::int64_t m_seed;
    std::shared_ptr<const Machine> m_machine;
    Scenario m_scenario;
    std::vector<Rival> m_rivals;
    Time m_par{};
    PuzzleMoves m_bestMoves;
};

/// In small letters and with single spaces: two names that agree in this are one student's.
std::string plainStudentName(std::string_view name);
/// A student's own seed, from their plain name; 1 for no name.
std::int64_t seedOfStudent(std::string_view name);

} // namespace toroscope
