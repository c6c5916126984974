#include "core/policy/allocate/switched/boxes.h"

namespace toroscope {

Contiguity::Contiguity(const AllocatorContext& context) {
    const Cabling cabling = context.machine->lines()->cabling();
    const bool roundTheRing =
        cabling == Cabling::Torus || (cabling == Cabling::MultiTorus && !context.workloadHasTori);
    for (int axis = 0; axis < kAxes; ++axis)
        m_axes[axis] = axisOf(context.machine->lines()->line(axis), roundTheRing);
}

Contiguity::Axis Contiguity::axisOf(const Line& line, bool roundTheRing) {
    std::array<unsigned, kMaxSide> neighbours{};
    for (int index = 0; index < line.length - (roundTheRing ? 0 : 1); ++index) {
        const int one = roundTheRing ? line.ring[index] : index;
        const int next = roundTheRing ? line.ring[(index + 1) % line.length] : index + 1;
        neighbours[one] |= 1U << next;
        neighbours[next] |= 1U << one;
    }

    Axis axis;
    const unsigned setCount = 1U << line.length;
    for (unsigned set = 1; set < setCount; ++set)
        for (const int position : SetBits(set))
            axis.beside[set] |= neighbours[position] & ~set;
    for (unsigned set = 1; set < setCount; ++set) {
        Runs& runs = axis.runs[set];
        for (unsigned rest = set; rest != 0;) {
            unsigned run = 1U << std::countr_zero(rest);
            while ((axis.beside[run] & rest) != 0)
                run |= axis.beside[run] & rest;
            runs.sets[runs.count++] = run;
            rest &= ~run;
        }
        if (runs.count == 1) axis.bySize[std::popcount(set)].push_back(set);
    }
    return axis;
}

std::optional<Wired> Contiguity::firstWirableBox(FreeSpace& space,
                                                 const Orientations& orientations) const {
    std::optional<Wired> first;
    forEachFreeBox(space, orientations, [&](const PositionSets& sets) {
        first = space.wire(sets);
        return !first;
    });
    return first;
}

} // namespace toroscope
