#pragma once

#include "core/base/random.h"
#include "core/machine/positions.h"

#include <span>

namespace toroscope {

struct SliceShare {
    Sides sides;
    double percent; ///< of the slices
    bool twisted = false;

    int chips() const { return sides[0] * sides[1] * sides[2]; }
};

/// The slices that ran on TPU v4 pods on one day, smallest first: Table 2 of Jouppi et al., ISCA
/// 2023. The table leaves out the rarest, so the shares add up to 97.5%.
std::span<const SliceShare> tpuSliceMix();

/// One of those that have at most so many chips, in proportion to its share.
const SliceShare& drawTpuSlice(Random random, int mostChips);

} // namespace toroscope
