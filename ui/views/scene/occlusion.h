#pragma once

#include "ui/views/scene/scene.h"

namespace toroscope {

/// Which units stand behind which, among the full-sized boxes of one layer. It darkens the crevices
/// between boxes, which is what makes a block of one colour readable, and says what may be skipped.
class Occlusion {
public:
    /// `solid` lists the units that hide what is behind them.
    Occlusion(const Scene& scene, const std::vector<PartId>& solid);

    /// How much to darken the face in sight on each axis.
    Vec3 shadowsOn(PartId unit) const;
    /// Whether all three of its faces in sight have a box close in front of them.
    bool buries(PartId unit) const { return m_packed && m_coveredFaces[unit] == 0b111; }

private:
    Vec3 m_shadows;
    bool m_packed = true;
    std::vector<std::uint8_t> m_coveredFaces; ///< for each unit, a bit an axis
};

} // namespace toroscope
