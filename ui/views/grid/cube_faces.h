#pragma once

#include "ui/model/palette.h"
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

/// Slanting stripes on that parallelogram, which run on into those of the faces beside it.
inline void hatchParallelogram(Sketch& sketch, const Vec3& centre, const Vec3& u, const Vec3& v,
                               QRgb face) {
    const int stripes = std::clamp(static_cast<int>(std::hypot(u[0], u[1]) / 5), 1, 4);
    const QRgb colour = mixed(face, colours().ink, 0.5).rgb();
    const Vec3 corner = centre - u - v - Vec3(0, 0, 0.4);
    // Where a diagonal meets the sides that begin along `first`, from 0 to 2.
    const auto rim = [&](double way, const Vec3& first, const Vec3& second) {
        return corner + first * (2 * std::min(way, 1.0)) + second * (2 * std::max(way - 1, 0.0));
    };
    for (int stripe = 0; stripe < 2 * stripes; ++stripe) {
        const double from = (stripe + 0.37) / stripes;
        const double to = (stripe + 0.63) / stripes;
        sketch.quad({rim(from, u, v), rim(to, u, v), rim(to, v, u), rim(from, v, u)}, colour);
    }
}

} // namespace toroscope
