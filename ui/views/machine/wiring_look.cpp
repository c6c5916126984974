#include "ui/views/machine/wiring_look.h"

#include "ui/model/palette.h"
#include "ui/views/machine/cables.h"

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

/// The selected job, or else the worst parts if they are few, show through all the others.
class HeatEmphasis {
public:
    explicit HeatEmphasis(const Subject& subject)
        : m_subject(subject), m_selected(subject.selectedJob()),
          m_rareUnits(subject.hasHeat() ? rareFrom(subject.unitHeat()) : 0),
          m_rareLinks(subject.hasHeat() ? rareFrom(subject.linkHeat()) : 0) {}

    bool standsOut(PartId part) const {
        if (part == m_subject.selectedPart()) return true;
        if (m_selected) return m_subject.holderOf(part) == m_selected;
        return m_subject.hasHeat() &&
               static_cast<int>(m_subject.heatOf(part)) >=
                   (m_subject.machine().isUnit(part) ? m_rareUnits : m_rareLinks);
    }

private:
    static int rareFrom(const HeatCounts& counts) {
        int room = std::reduce(counts.begin(), counts.end()) / 6;
        int level = kImpactLevels;
        while (level > 1 && counts[level - 1] <= room)
            room -= counts[--level];
        return level;
    }

    const Subject& m_subject;
    const RunningJob* m_selected;
    int m_rareUnits;
    int m_rareLinks;
};

/// Far things are paler, which gives a crowd of small ones its depth.
double hazeAt(const Scene& scene, const Vec3& point) {
    const Vec3 half = scene.lattice.halfBlock();
    const double depth = -dot(point, scene.camera.toward) / std::sqrt(dot(half, half));
    return std::clamp(0.2 + 0.5 * depth, 0.0, 0.6) * (1 - scene.lattice.spread());
}

} // namespace

void drawAllLinks(Scene& scene, const Subject& subject, const Viewing& viewing) {

    const Machine& machine = subject.machine();
    const Lines& lines = *machine.lines();
    const Lattice& lattice = scene.lattice;
    const HeatEmphasis emphasis(subject);
    const bool crowded = lattice.isCrowded();
    const double width = std::clamp(scene.camera.scale / (crowded ? 30 : 17), 1.0, 5.0);
    const bool isolating = viewing.options.isolate && subject.selectedJob();
    const auto isWanted = [&](PartId link, LineId line) {
        if (isolating) return false;
        // Between layers that lie apart they would cover everything.
        if (line.axis == 2 && lattice.spread() > 0) return false;
        if (subject.hasHeat() ? subject.heatOf(link) != Impact::Level::Harmless
                              : subject.holderOf(link) != nullptr)
            return true;
        // A crossbar's free links lie fifty deep.
        return viewing.options.links == LinksShown::All &&
               !(crowded && lines.line(line.axis).ideal);
    };
    for (int axis = 0; axis < kAxes; ++axis) {
        for (const LineId line : lines.along(axis)) {
            for (int index = 0; index < std::ssize(lines.line(axis).links); ++index) {
                const PartId link = lines.linkPart(line, index);
                const LineLink& ends = lines.line(axis).links[index];
                const bool standsOut = emphasis.standsOut(link);
                if (subject.isDown(link) || !lattice.inSlice(lines.unitOn(line, ends.low)) ||
                    !lattice.inSlice(lines.unitOn(line, ends.high)) ||
                    !(standsOut || isWanted(link, line)))
                    continue;
                Pen pen = linkPen(subject, link, width + (standsOut ? 1 : 0));
                if (subject.selectedJob() && !standsOut)
                    pen.colour = mixed(pen.colour, colours().background, crowded ? 0.8 : 0.45);
                const Path path = courseOf(scene, machine, link);
                if (crowded && !standsOut)
                    pen.colour =
                        mixed(pen.colour, colours().background, 0.25 + hazeAt(scene, path.front()));
                drawLink(scene, subject, link, path, pen,
                         standsOut && crowded ? Layer::Over : Layer::Body);
            }
        }
    }
}

void drawHeatedUnits(Scene& scene, const Subject& subject, const Viewing& viewing) {
    const HeatEmphasis emphasis(subject);
    const bool crowded = scene.lattice.isCrowded() && scene.lattice.spread() == 0;
    for (PartId unit = 0; unit < subject.machine().unitCount(); ++unit) {
        const bool standsOut = emphasis.standsOut(unit);
        const bool recedes = subject.selectedJob() && !standsOut;
        if (subject.isDown(unit) || !scene.lattice.inSlice(unit) ||
            (recedes && viewing.options.isolate))
            continue;
        const Impact::Level level = subject.heatOf(unit);
        const double half =
            (crowded ? 0.07 : 0.15) + 0.07 * severityOf(level) + (standsOut ? 0.07 : 0);
        const Vec3 centre = scene.lattice.centreOf(unit);
        const bool over = standsOut && crowded;
        scene.sketch(over ? Layer::Over : Layer::Body)
            .box(centre, half, heatColour(level),
                 recedes            ? 0.7
                 : crowded && !over ? hazeAt(scene, centre)
                                    : 0);
        scene.units.push_back({unit, over ? Prominence::Over : Prominence::Solid, centre,
                               Vec3(1, 1, 1) * std::max(half, 0.17)});
    }
}

} // namespace toroscope
