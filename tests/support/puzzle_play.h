#pragma once

#include "core/teaching/puzzle/puzzle.h"

namespace toroscope::test {

/// The whole puzzle, asking that allocator at each turn. It must never refuse.
inline PuzzleMoves movesOfAllocator(const Puzzle& puzzle, std::string_view allocator) {
    PuzzleMoves moves;
    for (auto turn = puzzle.after(moves); turn.next; turn = puzzle.after(moves)) {
        const Snapshot& state = *turn.snapshot;
        moves.push_back(
            makeAllocator(allocator, state.setup->allocatorContext)
                ->propose({state.available, state.workload().requestOf(*turn.next)}, nullptr)
                .value()
                .order);
    }
    return moves;
}

} // namespace toroscope::test
