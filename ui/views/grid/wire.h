#pragma once

#include "core/machine/grid/grid.h"
#include "ui/views/scene/vec3.h"

#include <QPolygonF>

namespace toroscope {

struct GridScene;

/// A link's course, in spots.
struct Wire {
    Hop hop;
    Vec3 from;
    Vec3 to;
    Vec3 bow{};        ///< how far its middle stands aside
    bool stub = false; ///< it leads out of the picture, and ends short of a node
    int rank = 0;

    Vec3 at(double share) const {
        return from + (to - from) * share + bow * (4 * share * (1 - share));
    }
    int stretches() const { return bow == Vec3() ? 1 : 8; }
    QPolygonF course() const;
};

/// Straight within a block, and bowed where it would run over other nodes. Along a hidden axis it
/// is a stub. Empty if neither end is present.
std::optional<Wire> wireOf(const GridScene& scene, const Hop& hop);
/// The same from spot to spot, whether or not its ends are present.
Wire shadowOfHop(const GridScene& scene, const Hop& hop);
bool wrapsRound(const Hop& hop);

} // namespace toroscope
