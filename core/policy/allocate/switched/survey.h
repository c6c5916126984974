#pragma once

#include "core/machine/switched/free_space.h"
#include "core/policy/allocate/trace.h"

namespace toroscope {

/// Calls `visit(sets)` for each product of `setsOf(axis, side)` in each orientation, in the order
/// of ties, until it returns false.
template <typename SetsOf, typename Visit>
void forEachPartition(const Orientations& orientations, const SetsOf& setsOf, Visit&& visit) {
    for (const Sides& sides : orientations)
        for (const PositionSet zs : setsOf(2, sides[2]))
            for (const PositionSet ys : setsOf(1, sides[1]))
                for (const PositionSet xs : setsOf(0, sides[0]))
                    if (!visit(PositionSets{xs, ys, zs})) return;
}

/// A candidate as far as the machine decides it. One that serves is `Worse` until the allocator
/// says otherwise.
inline Candidate examine(FreeSpace& space, const PositionSets& sets) {
    Candidate candidate{sets};
    candidate.unitsTaken = static_cast<std::int16_t>(space.unitsTaken(sets));
    if (candidate.unitsTaken > 0) return candidate;
    const auto wired = space.wire(sets);
    candidate.verdict = wired ? Verdict::Worse : Verdict::NoWiring;
    if (wired) candidate.links = static_cast<std::int16_t>(wired->links);
    return candidate;
}

} // namespace toroscope
