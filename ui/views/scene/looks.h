#pragma once

#include "ui/views/picture/subject.h"
#include "ui/views/scene/scene.h"

namespace toroscope {

/// A large ghost is drawn more lightly, or it would hide the jobs that it is meant to be seen
/// against.
inline double strengthOf(const Ghost& ghost) {
    constexpr int kLargeGhost = 64;
    return ghost.placement.unitCount > kLargeGhost && ghost.kind != Ghost::Kind::FreeBox ? 0.45 : 1;
}

struct UnitLook {
    QColor colour;
    double half = kUnitHalf;
    Layer layer = Layer::Body;
    bool striped = false;
    double paleness = 0; ///< how far it fades towards the background
};

struct LinkLook {
    Pen pen;
    Layer layer = Layer::Body;
    bool outlined = false;
    bool broken = false;
    bool hasSign = false;
};

/// Decides how each part is drawn, or that it is not, from its state, the selection and options.
class Looks {
public:
    Looks(const Subject& subject, const SceneOptions& options, bool pickingByHand,
          const Scene& scene);

    std::optional<UnitLook> ofUnit(PartId unit) const;
    std::optional<LinkLook> ofLink(PartId link) const;
    /// The width of a link that nothing emphasises.
    double wireWidth() const { return m_wireWidth; }

    /// Too many to give each a sign, as when a job wants the whole machine.
    bool hasManyBlockers() const;

private:
    std::optional<UnitLook> ofWorkingUnit(PartId unit) const;
    std::optional<UnitLook> ofHeatedUnit(PartId unit) const;
    std::optional<LinkLook> ofHeatedLink(PartId link) const;
    bool standsOutInHeat(PartId part) const;
    /// Too many links are down to give each a sign, as when a plane is cut.
    bool hasManyCuts() const;

    const Subject& m_subject;
    SceneOptions m_options;
    const RunningJob* m_selected;
    std::optional<PartId> m_part;
    bool m_pickingByHand;
    bool m_detailed;
    bool m_isolating;
    bool m_receding; ///< something is emphasised, so the rest makes way
    Layer m_emphasis;
    double m_wireWidth;
    // The parts at these levels and above are few.
    int m_rareUnitHeat;
    int m_rareLinkHeat;
};

} // namespace toroscope
