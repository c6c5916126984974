#pragma once

#include "ui/views/machine/solids.h"
#include "ui/views/pod/pod_scene.h"

namespace toroscope {

/// Some chips of one cube, and how they look.
struct CubeFilling {
    ChipBits chips = 0;
    SolidLook look;
};

/// By cube: its jobs or its heat, what is free or down, and the debugger's marks.
std::vector<std::vector<CubeFilling>> cubeFillingsOf(const PodScene& scene);

/// Those of the marks that the picture shows, and the largest fit in the free space.
std::vector<Ghost> podGhostsOf(const PodScene& scene);
/// Whether there are marks that only the racks can show.
bool marksNeedRacks(const Marks& marks);

/// Calls `visit(cube, chips)` for each cube that has any of the parts' chips.
template <typename Visit>
void forEachCubeIn(const PodMachine& machine, const PartList& parts, const Visit& visit) {
    for (const PartList::Word& word : parts.words())
        if (word.index < machine.cubeCount()) visit(word.index, word.bits);
}

} // namespace toroscope
