#pragma once

#include "ui/views/cluster/node_face.h"
#include "ui/views/picture/subject.h"
#include "ui/views/scene/scene_options.h"

#include <vector>

namespace toroscope {

/// What is laid over some units: a ghost, or the place that a job has left.
struct NodeOverlay {
    PartList units;
    NodePaint paint;
    QString caption{};
};

/// How everything in a cluster looks at one moment, from wherever it is seen.
struct ClusterLooks {
    // Indexes into `paints`. The running jobs follow, in the snapshot's order.
    static constexpr int kFree = 0;
    static constexpr int kDown = 1;
    static constexpr int kCutOff = 2;
    static constexpr int kFirstHeat = 3;
    static constexpr int kFirstJob = kFirstHeat + kImpactLevels;
    /// A node with more slots than this shows each job's share, and not which slots it has.
    static constexpr int kMostSlotsInOrder = 16;

    /// With `inDepth`, what is of no interest turns to glass; otherwise it fades.
    ClusterLooks(const Subject& subject, const SceneOptions& options, bool inDepth);

    /// The unit that is drawn in the place of this one.
    PartId unitInPlaceOf(PartId unit) const { return byShare.empty() ? unit : byShare[unit]; }

    std::vector<NodePaint> paints;
    std::vector<int> paintOf; ///< by unit
    std::vector<PartId> byShare;
    std::vector<NodeOverlay> overlays;
    std::vector<bool> spanned; ///< by switch: whether the selected job's messages may cross it
};

/// The placement's leaves, the lowest switches that have them all below, and those between. With no
/// such switch, all above its leaves.
std::vector<bool> switchesSpanned(const Machine& machine, const Placement& placement);

} // namespace toroscope
