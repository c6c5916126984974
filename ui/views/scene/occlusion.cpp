#include "ui/views/scene/occlusion.h"

#include <cmath>

namespace toroscope {

Occlusion::Occlusion(const Scene& scene, const std::vector<PartId>& solid) {
    constexpr Vec3 kCreviceShadows{0.29, 0.29, 0.21};
    const Lattice& lattice = scene.lattice;
    m_coveredFaces.resize(lattice.side(0) * lattice.side(1) * lattice.side(2));
    int stride = 1;
    for (int axis = 0; axis < 3; ++axis) {
        m_shadows[axis] = kCreviceShadows[axis] / std::pow(lattice.pitch(axis), 3);
        m_packed = m_packed && lattice.pitch(axis) < 1.2;

        // In ring order the next position is not the next in space.
        std::vector<int> behind(lattice.side(axis), -1);
        for (int front = 0; front < lattice.side(axis); ++front) {
            const double wanted =
                lattice.coordinate(axis, front) - scene.camera.facing(axis) * lattice.pitch(axis);
            for (int other = 0; other < lattice.side(axis); ++other)
                if (std::abs(lattice.coordinate(axis, other) - wanted) < 0.3) behind[front] = other;
        }
        for (const PartId unit : solid) {
            const int position = lattice.cellOf(unit)[axis];
            if (behind[position] >= 0)
                m_coveredFaces[unit + (behind[position] - position) * stride] |= 1U << axis;
        }
        stride *= lattice.side(axis);
    }
}

Vec3 Occlusion::shadowsOn(PartId unit) const {
    Vec3 shadows;
    const double depth = buries(unit) ? 1.35 : 1;
    for (const int axis : SetBits(m_coveredFaces[unit]))
        shadows[axis] = m_shadows[axis] * depth;
    return shadows;
}

} // namespace toroscope
