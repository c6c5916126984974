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
    /// Set for a loop, which swings out this far past each end and runs back beside its row.
    Vec3 overhang{};

    Vec3 at(double share) const;
    bool isLoop() const { return overhang != Vec3(); }
    int stretches() const;
    QPolygonF course() const;
};

/// Straight within a block, a loop where it wraps round one, and bowed where it would run over
/// other nodes. Along a hidden axis it is a stub. Empty if neither end is present.
std::optional<Wire> wireOf(const GridScene& scene, const Hop& hop);
/// The same from spot to spot, whether or not its ends are present.
Wire shadowOfHop(const GridScene& scene, const Hop& hop);
bool wrapsRound(const Hop& hop);

} // namespace toroscope
