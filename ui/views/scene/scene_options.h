#pragma once

#include <optional>

namespace toroscope {

/// The layers that stay in sight: positions `first` to `last` along an axis, both included.
struct Slice {
    int axis = 2;
    int first = 0;
    int last = 0;

    bool operator==(const Slice&) const = default;
};

/// With all links or those held, units shrink to nodes. A selected job's are at its own level.
enum class LinksShown { All, Held, Selected };

/// How near the view is. Free space is the jobs' level with `freeSpace` on.
enum class Level { Jobs, Layers, Job, Line, Unit };

/// The selected job, or else the whole machine: as it stands, in its own order, or rolled up.
enum class Unfold { No, Flat, Rolled };

struct SceneOptions {
    Level level = Level::Jobs;
    Unfold unfold = Unfold::No;
    double explode = 0; ///< 0 to 1; at 1 the layers along x stand clear of each other
    std::optional<Slice> slice;
    bool isolate = false; ///< while the selected job runs, draw no other
    bool ringOrder = false;
    bool freeSpace = false; ///< bring out the free units and the largest job that fits
    bool legend = true;
    LinksShown links = LinksShown::Selected;

    /// That level as it stands, without the free space.
    void showLevel(Level wanted) {
        level = wanted;
        unfold = Unfold::No;
        freeSpace = false;
    }
    bool operator==(const SceneOptions&) const = default;
};

} // namespace toroscope
