#include "ui/scene/looks.h"

#include "ui/model/palette.h"

#include <algorithm>

namespace toroscope {

Looks::Looks(const Subject& subject, const SceneOptions& options, bool pickingByHand,
             const Scene& scene)
    : m_subject(subject), m_options(options), m_selected(subject.selectedJob()),
      m_part(subject.selectedPart()), m_pickingByHand(pickingByHand), m_detailed(scene.detailed),
      m_isolating(options.isolate && m_selected && !pickingByHand),
      m_receding(m_selected || !subject.marks().empty() || options.freeSpace || pickingByHand),
      // Close up, whatever stood in front has been cut away, and true depth reads better.
      m_emphasis(scene.close ? Layer::Body : Layer::Emphasis),
      m_wireWidth(std::clamp(scene.camera.scale / 42, 1.0, 4.0)) {}

std::optional<UnitLook> Looks::ofUnit(PartId unit) const {
    constexpr double kQuietHalf = 0.1;
    constexpr double kRecededHalf = 0.19;
    const RunningJob* holder = m_subject.holderOf(unit);
    const bool marked = unit == m_part || m_subject.isBlockingPart(unit);

    if (!holder) {
        if (marked) return UnitLook{colours::kFreeUnit, kUnitHalf, m_emphasis};
        if (m_isolating) return std::nullopt;
        const QColor colour = m_options.freeSpace ? colours::kFreeSpace : colours::kFreeUnit;
        if (m_pickingByHand || m_options.freeSpace)
            return UnitLook{colour, m_detailed ? kUnitHalf : 0.27, m_emphasis};
        // Small, to let the jobs behind show, unless it has switches to carry.
        const bool carries = m_detailed || (m_options.links == LinksShown::All && !m_receding);
        return UnitLook{colour, carries ? kUnitHalf : kQuietHalf};
    }

    const QColor colour = jobColour(holder->job);
    const bool blocking = m_subject.isBlockingJob(holder);
    if (marked || blocking || holder == m_selected) {
        const Layer layer = m_pickingByHand ? Layer::Body : m_emphasis;
        // Its stripes say enough; in full colour a large blocker would drown the ghost.
        const double paleness = blocking && !marked && holder != m_selected ? 0.4 : 0;
        return UnitLook{mixed(colour, colours::kBackground, paleness), kUnitHalf, layer, blocking};
    }
    if (m_isolating) return std::nullopt;
    if (!m_receding) return UnitLook{colour};
    if (m_detailed) return UnitLook{mixed(colour, colours::kBackground, 0.6)};
    return UnitLook{mixed(colour, colours::kBackground, 0.74), kRecededHalf};
}

std::optional<LinkLook> Looks::ofLink(PartId link) const {
    const RunningJob* holder = m_subject.holderOf(link);
    const double strong = m_wireWidth + 0.8;
    if (link == m_part || m_subject.isBlockingPart(link))
        return LinkLook{{holder ? wireColour(holder->job) : colours::kMutedInk, strong + 1},
                        m_emphasis};
    if (holder && holder == m_selected) {
        const double depth = m_detailed ? 0.1 : 0.45;
        return LinkLook{{mixed(wireColour(holder->job), colours::kInk, depth), strong}, m_emphasis};
    }
    if (m_isolating || m_options.links == LinksShown::Selected) return std::nullopt;

    const bool all = m_options.links == LinksShown::All;
    if (!holder && !all) return std::nullopt;
    if (m_receding && !m_detailed && !all) return std::nullopt;
    const QColor colour = holder ? wireColour(holder->job) : colours::kFreeLink;
    const double paleness = !m_receding ? 0 : m_detailed ? 0.4 : 0.7;
    return LinkLook{{mixed(colour, colours::kBackground, paleness),
                     holder ? m_wireWidth : std::max(1.0, m_wireWidth / 2)}};
}

} // namespace toroscope
