#pragma once

#include "core/machine/machine.h"

#include <optional>
#include <unordered_map>

namespace toroscope {

enum class ShapeBias : std::uint8_t { Slim, Cubic, Fat };

/// The product of the sides, which must fit an int.
int volumeOf(const Dims& sides);

/// Turns sizes into boxes, for a machine of any number of dimensions.
class Shapes {
public:
    Shapes(Dims machineSides, ShapeBias bias);

    /// Sides, longest first, of the smallest box of at least `size` units. `size` is from 1 to the
    /// machine's own.
    const Dims& forSize(int size);
    /// `sides`, longest first and one a dimension, if some rotation of them fits the machine.
    std::optional<Dims> fitted(Dims sides) const;

private:
    void search(int volume, Dims& partial, Dims& best) const;
    bool isBetter(const Dims& shape, const Dims& other) const;

    Dims m_limits;    ///< the machine's sides, longest first
    Dims m_roomAfter; ///< for each of those, the product of the later ones
    ShapeBias m_bias;
    std::unordered_map<int, Dims> m_bySize;
};

} // namespace toroscope
