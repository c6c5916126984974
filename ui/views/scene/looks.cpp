#include "ui/views/scene/looks.h"

#include "ui/model/palette.h"

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

int rareHeatOf(const HeatCounts& counts) {
    int room = std::reduce(counts.begin(), counts.end()) / 6;
    int level = kImpactLevels;
    while (level > 1 && counts[level - 1] <= room)
        room -= counts[--level];
    return level;
}

} // namespace

Looks::Looks(const Subject& subject, const SceneOptions& options, bool pickingByHand,
             const Scene& scene)
    : m_subject(subject), m_options(options), m_selected(subject.selectedJob()),
      m_part(subject.selectedPart()), m_pickingByHand(pickingByHand), m_detailed(scene.detailed),
      m_isolating(options.isolate && m_selected && !pickingByHand),
      m_receding(m_selected || !subject.marks().empty() || options.freeSpace || pickingByHand),
      // Close up, whatever stood in front has been cut away, and true depth reads better.
      m_emphasis(scene.close ? Layer::Body : Layer::Emphasis),
      m_wireWidth(std::clamp(scene.camera.scale / 42, 1.0, 4.0)),
      m_rareUnitHeat(subject.hasHeat() ? rareHeatOf(subject.unitHeat()) : kImpactLevels),
      m_rareLinkHeat(subject.hasHeat() ? rareHeatOf(subject.linkHeat()) : kImpactLevels) {}

bool Looks::hasManyBlockers() const {
    constexpr std::size_t kMostSigns = 64;
    return !m_detailed && m_subject.marks().blockingParts.size() > kMostSigns;
}

bool Looks::hasManyCuts() const {
    constexpr int kMostSigns = 60;
    const auto& outages = m_subject.snapshot().outages;
    auto cut = outages.lower_bound(m_subject.machine().unitCount());
    return !m_detailed && std::ranges::advance(cut, kMostSigns, outages.end()) == 0;
}

std::optional<UnitLook> Looks::ofUnit(PartId unit) const {
    // With its wiring in sight a unit stays among its neighbours, and only its sign shows through.
    const Layer front = m_detailed || m_emphasis == Layer::Body ? Layer::Body : Layer::Outages;
    switch (m_subject.healthOf(unit)) {
    case Health::Down: return UnitLook{colours().failure, kUnitHalf, front};
    case Health::Draining:
        return UnitLook{jobColour(m_subject.snapshot(), m_subject.holderOf(unit)->job), kUnitHalf,
                        front};
    case Health::Working: break;
    }
    return m_subject.hasHeat() && !m_pickingByHand ? ofHeatedUnit(unit) : ofWorkingUnit(unit);
}

/// The selected job, or else the worst parts if they are few, show through all the others.
bool Looks::standsOutInHeat(PartId part) const {
    if (part == m_part) return true;
    if (m_selected) return m_subject.holderOf(part) == m_selected;
    return static_cast<int>(m_subject.heatOf(part)) >=
           (m_subject.machine().isUnit(part) ? m_rareUnitHeat : m_rareLinkHeat);
}

std::optional<UnitLook> Looks::ofHeatedUnit(PartId unit) const {
    const Impact::Level level = m_subject.heatOf(unit);
    const bool standsOut = standsOutInHeat(unit);
    if (m_isolating && !standsOut) return std::nullopt;
    const double half = 0.07 + 0.07 * severityOf(level) + (standsOut ? 0.07 : 0);
    const double paleness = m_selected && !standsOut ? 0.7 : 0;
    if (m_detailed)
        return UnitLook{.colour = heatColour(level), .paleness = std::max(paleness, 0.2)};
    return UnitLook{heatColour(level), half, standsOut ? m_emphasis : Layer::Body, false, paleness};
}

std::optional<LinkLook> Looks::ofHeatedLink(PartId link) const {
    const Impact::Level level = m_subject.heatOf(link);
    const bool standsOut = standsOutInHeat(link);
    if (!standsOut && (m_isolating || m_options.links == LinksShown::Selected)) return std::nullopt;
    if (level == Impact::Level::Harmless) {
        if (!m_detailed && m_options.links != LinksShown::All) return std::nullopt;
        return LinkLook{{seeThrough(colours().freeLink, m_detailed ? 1 : 0.4)}};
    }
    if (standsOut)
        return LinkLook{{heatColour(level), m_wireWidth + 0.9},
                        m_detailed ? Layer::Body : m_emphasis};
    return LinkLook{{seeThrough(heatColour(level), m_selected ? 0.2 : 0.8), m_wireWidth}};
}

std::optional<UnitLook> Looks::ofWorkingUnit(PartId unit) const {
    constexpr double kQuietHalf = 0.1;
    constexpr double kRecededHalf = 0.16;
    const RunningJob* holder = m_subject.holderOf(unit);
    const bool marked = unit == m_part || m_subject.isBlockingPart(unit);

    if (!holder) {
        if (marked) return UnitLook{colours().freeUnit, kUnitHalf, m_emphasis};
        if (m_isolating) return std::nullopt;
        const QColor colour = m_options.freeSpace ? colours().freeSpace : colours().freeUnit;
        if (m_pickingByHand || m_options.freeSpace)
            return UnitLook{colour, m_detailed ? kUnitHalf : 0.27, m_emphasis};
        // Small, to let the jobs behind show, unless it has switches to carry.
        const bool carries = m_detailed || (m_options.links == LinksShown::All && !m_receding);
        return UnitLook{.colour = colour,
                        .half = carries ? kUnitHalf : kQuietHalf,
                        .paleness = m_receding ? 0.4 : 0};
    }

    const bool blocking = m_subject.isBlockingJob(holder);
    // Paler where wires or stripes have to be read on it.
    const double paleness = m_detailed || (blocking && holder != m_selected) ? 0.35 : 0;
    const QColor colour = jobColour(m_subject.snapshot(), holder->job);
    if (marked || blocking || holder == m_selected)
        return UnitLook{colour, kUnitHalf, m_pickingByHand ? Layer::Body : m_emphasis, blocking,
                        paleness};
    if (m_isolating) return std::nullopt;
    if (!m_receding) return UnitLook{.colour = colour, .paleness = paleness};
    if (m_detailed) return UnitLook{.colour = colour, .paleness = 0.65};
    return UnitLook{.colour = colour, .half = kRecededHalf, .paleness = 0.72};
}

std::optional<LinkLook> Looks::ofLink(PartId link) const {
    const RunningJob* holder = m_subject.holderOf(link);
    const double strong = m_wireWidth + 0.45;
    if (m_subject.isDown(link)) {
        const bool hasSign = link == m_part || !hasManyCuts();
        return LinkLook{{colours().failure, hasSign ? strong + 1 : strong},
                        Layer::Outages,
                        link == m_part,
                        true,
                        hasSign};
    }
    if (m_subject.hasHeat() && !m_pickingByHand && link != m_part) return ofHeatedLink(link);
    if (link == m_part || (m_subject.isBlockingPart(link) && !hasManyBlockers()))
        return LinkLook{
            {holder ? wireColour(jobColour(m_subject.snapshot(), holder->job)) : colours().mutedInk,
             strong + 1},
            Layer::Room,
            true};
    if (holder && holder == m_selected) {
        const double depth = m_detailed ? 0 : 0.4;
        return LinkLook{
            {mixed(wireColour(jobColour(m_subject.snapshot(), holder->job)), colours().ink, depth),
             strong},
            m_emphasis};
    }
    if (m_isolating || m_options.links == LinksShown::Selected) return std::nullopt;

    const bool all = m_options.links == LinksShown::All;
    if (!holder && !all) return std::nullopt;
    if (m_receding && !m_detailed && !all) return std::nullopt;
    const double opacity = !m_receding ? 1 : m_detailed ? 0.55 : 0.22;
    if (holder) {
        // On a dark unit a lighter wire shows better, but from afar it would look like cobweb.
        const QColor unit = jobColour(m_subject.snapshot(), holder->job);
        const bool dark = !m_detailed && m_wireWidth > 1.7 && qGray(unit.rgb()) <= 140;
        const QColor wire = dark ? mixed(unit, Qt::white, 0.36)
                                 : wireColour(jobColour(m_subject.snapshot(), holder->job));
        return LinkLook{{seeThrough(wire, opacity), m_wireWidth}};
    }
    // A crossbar's links lie fifty deep.
    const double thinning = m_subject.machine().lines()->cabling() == Cabling::Crossbar ? 0.25 : 1;
    return LinkLook{
        {seeThrough(colours().freeLink, opacity * thinning), std::max(1.0, m_wireWidth / 2)}};
}

} // namespace toroscope
