#pragma once

#include "ui/views/grid/grid_content.h"
#include "ui/views/grid/neighbour_star.h"
#include "ui/views/grid/wire.h"
#include "ui/views/scene/sketch.h"

namespace toroscope {

/// A link that is painted over the whole picture.
struct Callout {
    enum class Role { Neighbour, Route, Bottleneck, Selected };

    Wire wire;
    Role role;
    bool present = true; ///< false for a hop of a route that runs outside the slice
};

struct PartSign {
    enum class Kind { Down, Draining, CutOff, Blocker };

    PartId part;
    QPointF at;
    Kind kind;
};

/// The nodes on their way from one layout to another.
struct Transit {
    GridLayout from;
    double share = 0;
};

/// One frame of a grid, ready to be rendered, annotated and picked from.
struct GridScene {
    GridLayout layout;
    std::optional<Transit> transit{};
    bool solid = false;  ///< nodes are too small to stand apart, so each block is one body
    bool linked = false; ///< the links within blocks are drawn
    bool looped = false; ///< wrap-around links are drawn whole, and not as stubs
    bool rough = false;

    Sketch sketch{};
    std::vector<Wire> wires{};
    std::vector<Callout> callouts{};
    std::vector<PartSign> signs{};
    double signRadius = 7;
    std::optional<NeighbourStar> star{};

    QRectF view() const { return {{}, layout.stance().viewport}; }
    /// The part of it that the legend and the insets leave.
    QRectF room() const { return view() - layout.stance().reserved; }
    /// Where the node is now, even in transit.
    Vec3 spotOf(PartId node) const {
        const Vec3 goal = layout.spotOf(node);
        return transit ? goal + (transit->from.spotOf(node) - goal) * (1 - transit->share) : goal;
    }
    /// As a share of the pitch.
    double sizeOf(const NodeLook& look) const;
    /// The same for a ball of the rotating projection, in pixels.
    double radiusOf(const NodeLook& look) const;
    int rankOf(const NodeLook& look) const;
    /// Brings a spot in front of everything of lower rank.
    Vec3 lift(int rank) const { return {0, 0, -rank * rankDepth()}; }
    double rankDepth() const {
        return std::max(layout.depth(), transit ? transit->from.depth() : 0);
    }
};

/// While `moving`, it may leave out detail.
GridScene buildGridScene(const Subject& subject, const GridContent& content, GridLayout layout,
                         std::optional<Transit> transit, bool moving);

} // namespace toroscope
