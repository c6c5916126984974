#pragma once

#include "ui/views/grid/grid_layout.h"
#include "ui/views/grid/node_looks.h"
#include "ui/views/scene/sketch.h"

#include <cmath>

namespace toroscope {

/// A face of every node's cube that the eye can see.
struct CubeFace {
    int slot;                  ///< the direction that it faces along
    int way;                   ///< 1 or -1
    std::vector<QRgb> colours; ///< lit, for each kind of look
};

inline std::vector<CubeFace> facesInSight(const GridLayout& layout, const NodeLooks& looks) {

    std::vector<CubeFace> faces;
    for (int slot = 0; slot < 3; ++slot) {
        const Vec3 normal = layout.directions()[slot].edge * (1 / layout.pitch());
        if (std::abs(normal[2]) < 1e-3) continue;
        CubeFace face{slot, normal[2] < 0 ? 1 : -1, {}};
        for (const NodeLook& look : looks.kinds()) {
            // Full shading would shift a colour by several steps of a scale, and muddy a pale one.
            const bool gentle = looks.graded || (look.rank == ranks::kBody && look.size < 1);
            const Vec3 leaning = normal * (face.way * (gentle ? 0.6 : 1.25));
            face.colours.push_back(faceColour(look.colour, leaning[0], -leaning[1]).rgb());
        }
        faces.push_back(std::move(face));
    }
    return faces;
}

inline void drawParallelogram(Sketch& sketch, const Vec3& centre, const Vec3& u, const Vec3& v,
                              QRgb colour) {
    sketch.quad({centre - u - v, centre + u - v, centre + u + v, centre - u + v}, colour);
}

} // namespace toroscope
