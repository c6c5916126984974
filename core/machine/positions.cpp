#include "core/machine/positions.h"

#include "core/machine/names.h"

#include <fmt/core.h>

namespace toroscope {

std::string positionsText(const PositionSets& sets) {
    std::string text;
    for (int axis = 0; axis < kAxes; ++axis) {
        text += fmt::format("{}{}", axis > 0 ? ", " : "", axisName(axis));
        for (unsigned rest = sets[axis]; rest != 0;) {
            const int first = std::countr_zero(rest);
            const int length = std::countr_one(rest >> first);
            text += length > 1 ? fmt::format(" {}-{}", first, first + length - 1)
                               : fmt::format(" {}", first);
            rest &= ~0U << (first + length);
        }
    }
    return text;
}

std::string sidesText(const Sides& sides) {
    return dimsText({sides.begin(), sides.end()}, "×");
}

} // namespace toroscope
