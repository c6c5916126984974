#include "ui/views/machine/ghosts.h"

#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/cables.h"
#include "ui/views/picture/captions.h"

#include <algorithm>

namespace toroscope {
namespace {

/// What matters most is drawn first, and lies innermost.
int standingOf(Ghost::Kind kind) {
    using enum Ghost::Kind;
    constexpr std::array kOrder{Chosen, Candidate,   Alternative, FreeBox,
                                Former, Reservation, Spare};
    return static_cast<int>(std::ranges::find(kOrder, kind) - kOrder.begin());
}

} // namespace

const Ghost* ghostAside(const Scene& scene, const Subject& subject) {
    const std::vector<Ghost>& ghosts = subject.marks().ghosts;
    const auto candidate = std::ranges::find(ghosts, Ghost::Kind::Candidate, &Ghost::kind);
    if (candidate == ghosts.end() || !scene.lattice.isCrowded()) return nullptr;
    const Placement& wanted = candidate->placement;
    const auto found = std::ranges::find_if(ghosts, [&](const Ghost& ghost) {
        return (ghost.kind == Ghost::Kind::Reservation || ghost.kind == Ghost::Kind::Former) &&
               2 * wanted.unitCount > ghost.placement.unitCount &&
               wanted.parts.intersects(ghost.placement.parts);
    });
    return found == ghosts.end() ? nullptr : &*found;
}

Ghosts::Ghosts(const Scene& scene, const Subject& subject, const Viewing& viewing)
    : m_subject(subject), m_viewing(viewing),
      // Neither the free space nor the units to pick from could be read under another job's marks.
      m_showsMarks(viewing.trialApart == 0 &&
                   (!viewing.pickingByHand ||
                    std::ranges::count(subject.marks().ghosts, Ghost::Kind::Alternative,
                                       &Ghost::kind) == std::ssize(subject.marks().ghosts))),
      m_inTheWay(subject.machine().noParts()) {
    const Snapshot& snapshot = subject.snapshot();
    if (m_showsMarks) {
        m_ghosts = subject.marks().ghosts;
        if (scene.hasGhostAside) std::erase(m_ghosts, *ghostAside(scene, subject));
        for (const PartId part : subject.marks().blockingParts)
            m_inTheWay.add(part);
    }
    const bool marked = !m_ghosts.empty();
    // A job that was only rewired has not moved.
    std::erase_if(m_ghosts, [&](const Ghost& ghost) {
        return ghost.kind == Ghost::Kind::Former && subject.selectedJob() &&
               ghost.placement.units() == subject.selectedJob()->placement->units();
    });
    if (viewing.freeness >= 1 && snapshot.largestFit)
        m_ghosts.push_back(
            {Ghost::Kind::FreeBox, *snapshot.largestFit,
             ("Largest job that fits\n" + shapeCaption(subject.machine(), *snapshot.largestFit))
                 .toStdString()});
    if (const auto& trial = viewing.trial;
        viewing.freeness >= 1 && viewing.trialApart == 0 && !marked && trial && trial->nearest) {
        m_inTheWay.add(snapshot.available.missing(trial->nearest->parts));
        m_ghosts.push_back({Ghost::Kind::Candidate, *trial->nearest,
                            ("Waiting job " + jobCaption(subject, trial->job) + ", at best\n" +
                             shapeCaption(subject.machine(), *trial->nearest))
                                .toStdString()});
    }
    std::ranges::stable_sort(m_ghosts, {},
                             [](const Ghost& ghost) { return standingOf(ghost.kind); });
}

bool Ghosts::needRoom() const {
    const Marks& marks = m_subject.marks();
    return !m_ghosts.empty() || (m_showsMarks && !marks.empty());
}

bool Ghosts::isSpare(PartId unit) const {
    return std::ranges::any_of(m_ghosts, [=](const Ghost& ghost) {
        return ghost.kind == Ghost::Kind::Spare && ghost.placement.parts.contains(unit);
    });
}

bool Ghosts::cover(PartId unit) const {
    return std::ranges::any_of(
        m_ghosts, [=](const Ghost& ghost) { return ghost.placement.parts.contains(unit); });
}

SolidLook Ghosts::lookOf(const Ghost& ghost, bool overlaps) const {
    const QColor colour = ghostColour(ghost.kind);
    SolidLook look{.colour = seeThrough(colour, 0.16),
                   .outline = {colour, 2.6},
                   .pass = SolidLook::Pass::Ghost,
                   .gap = 0.04 - 0.012 * standingOf(ghost.kind),
                   .rank = Prominence::Nothing};
    switch (ghost.kind) {
    case Ghost::Kind::Reservation:
        look.colour = seeThrough(colour, 0.14);
        look.hatch = seeThrough(colour, 0.42);
        look.ruled = false;
        return look;
    case Ghost::Kind::Former:
        look.outline.width = 1.6;
        look.ruled = false;
        return look;
    case Ghost::Kind::Spare: return {.colour = Qt::transparent, .rank = Prominence::Nothing};
    default: break;
    }
    const bool room = ghost.kind == Ghost::Kind::FreeBox;
    if (overlaps || (room && m_viewing.freeness < 1)) return look;
    look = jobLook(mixed(colour, colours().paper, room ? 0.1 : 0.3));
    look.gap = 0.08;
    return look;
}

void Ghosts::draw(Scene& scene, Solids& solids, PartSet opaque) const {
    const Machine& machine = m_subject.machine();
    for (const Ghost& ghost : m_ghosts) {
        const std::vector<PartId> units = ghost.placement.units();
        const bool overlaps = scene.wired || std::ranges::any_of(units, [&](PartId unit) {
                                  return opaque.contains(unit) || clashesAt(unit);
                              });
        // A candidate that is tried against the free space must not hide it.
        const bool tried = ghost.kind == Ghost::Kind::Candidate && m_viewing.freeness > 0;
        SolidLook look = lookOf(ghost, overlaps || tried);
        const RunningJob* selected = m_subject.selectedJob();
        if (tried || (selected && selected->placement->parts == ghost.placement.parts))
            look.colour.setAlpha(0);
        if (tried) look.ruled = false;
        if (look.rank == Prominence::Solid) opaque.add(ghost.placement.parts);
        Solids::Pieces pieces = solids.add(units, look);
        if (ghost.label.empty() || pieces.empty()) continue;
        scene.callouts.push_back({qText(ghost.label),
                                  ghost.owner
                                      ? wireColour(jobColour(m_subject.snapshot(), *ghost.owner))
                                      : ghostColour(ghost.kind),
                                  std::move(pieces)});
    }
    // While units are in the way too, the links would only add to the crowd.
    if (!machine.lines() || clashes() > 0) return;
    std::vector<PartId> held = m_inTheWay.ids();
    std::erase_if(held, [&](PartId link) { return m_subject.isDown(link); });
    if (held.empty()) return;
    scene.blockerSigns = drawLinksInTheWay(scene, m_subject, held, 4);
    scene.callouts.push_back({"Links that other jobs hold", colours().ink, {scene.blockerSigns}});
}

} // namespace toroscope
