#pragma once

#include "ui/views/scene/lattice.h"
#include "ui/views/scene/sketch.h"

#include <QString>

#include <algorithm>

namespace toroscope {

/// Each layer is drawn over those before it, however deep in the machine it lies.
enum class Layer : std::uint8_t {
    Body,
    Emphasis, ///< the selected job and blockers
    Room,     ///< free boxes, and links that are singled out
    Ghosts,
    Outages,
    Lens,
};
inline constexpr std::size_t kLayerCount = 6;

struct UnitTarget {
    PartId part;
    Layer layer;
    Vec3 centre;
    double half;
};

struct LinkTarget {
    PartId part;
    Layer layer;
    std::size_t first; ///< index into Scene::linkPoints
    std::size_t count;
};

struct SceneLabel {
    QPointF at;
    QString text;
    double size;         ///< pixels
    bool tagged = false; ///< on a round tag, since it lies over a wire
};

/// Marks a part that is down or draining.
struct OutageSign {
    PartId part;
    QPointF at;
};

/// The round inset that enlarges the selected unit.
struct Lens {
    QPointF centre;
    double radius;
};

/// One frame, ready to be rendered, annotated and picked from.
struct Scene {
    Lattice lattice;
    Camera camera;
    QSizeF viewport;
    bool detailed = false; ///< switches are large enough to show their ports
    bool close = false;    ///< only the neighbourhood of the camera's target is drawn
    bool skeletal = false; ///< units are small and links run through them, so the eye gets in
    bool rough = false;    ///< something was left out for speed

    std::array<Sketch, kLayerCount> layers;
    std::vector<UnitTarget> units;
    std::vector<LinkTarget> links;
    std::vector<Vec3> linkPoints;
    std::vector<SceneLabel> labels;
    std::vector<QPointF> blockerSigns;
    std::vector<OutageSign> outageSigns;
    std::optional<Lens> lens;

    /// A crowd of signs shrinks, so as not to hide what it marks.
    double outageSignRadius() const {
        return std::clamp(camera.scale * 0.24, 7.0, 13.0) * (outageSigns.size() > 24 ? 0.65 : 1);
    }
    Sketch& sketch(Layer layer) { return layers[static_cast<std::size_t>(layer)]; }
    std::span<const Vec3> pathOf(const LinkTarget& link) const {
        return std::span(linkPoints).subspan(link.first, link.count);
    }
};

} // namespace toroscope
