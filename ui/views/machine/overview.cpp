#include "ui/views/machine/overview.h"

#include "core/base/phrases.h"
#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/axes.h"
#include "ui/views/machine/floor.h"
#include "ui/views/machine/ghosts.h"
#include "ui/views/machine/moving_jobs.h"
#include "ui/views/machine/outages.h"
#include "ui/views/machine/rewiring.h"
#include "ui/views/machine/solids.h"
#include "ui/views/machine/wiring_look.h"
#include "ui/views/picture/captions.h"

#include <algorithm>

namespace toroscope {
namespace {

/// Up to this many, units are few enough to be counted one by one.
constexpr int kFewUnits = 64;
/// With more units than this in a candidate's way, nothing else of the jobs is drawn.
constexpr int kManyClashes = 24;

class Overview {
public:
    Overview(Scene& scene, const Subject& subject, const Viewing& viewing)
        : m_scene(scene), m_subject(subject), m_viewing(viewing), m_machine(subject.machine()),
          m_solids(scene, scene.lattice), m_ghosts(scene, subject, viewing),
          m_cutaway(scene, subject),
          m_rewiring(scene.wired ? std::nullopt : rewiringToShow(subject)),
          m_selected(subject.selectedJob()), m_opaque(m_machine.noParts()),
          m_isolating(viewing.options.isolate && m_selected && !viewing.pickingByHand),
          m_showsMove(subject.flights().areOfThisInstant() && scene.lattice.isCrowded() &&
                      !hidesNothing()),
          m_receding(m_selected || m_ghosts.needRoom() || m_rewiring || viewing.pickingByHand ||
                     m_showsMove) {}

    void draw() {
        const bool heated = m_subject.hasHeat() && !m_viewing.pickingByHand;
        if (heated) {
            drawHeatedUnits(m_scene, m_subject, m_viewing);
        } else {
            for (const RunningJob& job : m_subject.snapshot().running)
                if (m_subject.flights().isInPlace(job)) addJob(job);
            addLeavers();
        }
        addDownUnits();
        m_ghosts.draw(m_scene, m_solids, m_opaque);
        const std::vector<PartId> dots = heated ? std::vector<PartId>() : addFreeUnits();
        addFormerPlace();
        addPlacesLeft(m_solids, m_subject);
        m_solids.draw(SolidLook::Pass::Solid);
        drawFreeDots(dots);
        if (m_scene.wired && m_machine.lines()) drawAllLinks(m_scene, m_subject, m_viewing);
        if (!m_scene.wired || m_scene.lattice.isCrowded()) drawFloor(m_scene);
        if (m_rewiring) drawRewiring(m_scene, m_subject, *m_rewiring, m_viewing.rewired);
        m_hiddenOutages = drawOutages(m_scene, m_subject, m_cutaway,
                                      m_ghosts.clashes() > 0 && m_scene.lattice.isCrowded());
        drawSelectedLink();
        m_solids.draw(SolidLook::Pass::Ghost);
        m_solids.draw(SolidLook::Pass::Glass);
        if (m_machine.lines()) addMachineRulers(m_scene);
        if (m_viewing.freeness == 0 || m_subject.selectedPart()) nameOutages(m_scene, m_subject);
        describe(m_solids.label());
        drawMovingJobs(m_scene, m_subject);
    }

private:
    /// As the units of this view are: joined, or shrunk to let the links be seen.
    SolidLook shaped(SolidLook look) const {
        if (!m_scene.wired) return look;
        look.joined = false;
        look.gap = m_scene.lattice.isCrowded() ? 0.34 : 0.27;
        return look;
    }

    double presenceOf(const RunningJob& job) const {
        const bool blocking = m_ghosts.isBlocking(job);
        // Nodes hide little, and a single plane hides nothing.
        if (hidesNothing()) return m_isolating && &job != m_selected && !blocking ? 0 : 1;
        if (m_rewiring && m_rewiring->job == job.job) return 0.22;
        if (&job == m_selected && !m_viewing.pickingByHand) return 1;
        if (m_ghosts.clashes() > kManyClashes) return 0;
        if (blocking) return 0.3;
        if (m_isolating) return 0;
        if (m_showsMove && m_subject.flights().find(job.job) != nullptr) return 1;
        const double glass = m_machine.unitCount() <= kFewUnits ? 0.35 : kGlassPresence;
        return (m_receding ? glass : 1) * (1 - m_viewing.freeness);
    }

    bool hidesNothing() const {
        const Lattice& lattice = m_scene.lattice;
        if (m_rewiring) return false;
        return lattice.spread() >= 1 || lattice.isSheet() ||
               (m_scene.wired && !m_scene.lattice.isCrowded());
    }

    void addJob(const RunningJob& job) {
        const QColor colour = jobColour(m_subject.snapshot(), job.job);
        const double presence = presenceOf(job);
        const bool blocking = m_ghosts.isBlocking(job);
        std::vector<PartId> kept;
        std::vector<PartId> cut;
        std::vector<PartId> clashing;
        for (const PartId unit : job.placement->units())
            (m_cutaway.takes(unit)      ? cut
             : m_ghosts.clashesAt(unit) ? clashing
                                        : kept)
                .push_back(unit);

        const bool pales = hidesNothing() && &job != m_selected && !blocking;
        const double paleness =
            pales ? std::max(m_receding ? 0.6 : 0, m_viewing.freeness * 0.75) : 0;
        SolidLook look = shaped(jobLook(mixed(colour, colours().background, paleness), presence));
        if (paleness > 0)
            look.outline.colour = mixed(wireColour(colour), colours().background, 0.4);
        look.growth = 0.15 + 0.85 * eased(std::min(m_viewing.turnover.growthOf(job.job),
                                                   m_subject.flights().roomMadeFor(job)));
        look.name = jobCaption(m_subject, job.job);
        if (m_scene.lattice.spread() == 0 && !m_scene.wired)
            look.detail = m_machine.wiresJobs() ? qText(dimsText(job.placement->sides(), "×"))
                                                : unitsCaption(m_machine, job.placement->unitCount);
        look.numbersPieces =
            m_scene.lattice.spread() == 0 && m_viewing.options.explode == 0 && !m_scene.wired;
        const bool inReach = blocking && m_ghosts.clashes() > 0;
        if (blocking && !inReach) look.hatch = seeThrough(colours().ink, 0.4);
        if (&job == m_selected && !blocking) {
            look.hatch = wireColour(colour);
            look.isHatched = [this](PartId unit) { return m_ghosts.isSpare(unit); };
        }
        const QString name = look.name;
        const bool crowded = m_ghosts.needRoom() && m_machine.unitCount() > kFewUnits;
        if (presence < 1 && (inReach || (crowded && !blocking))) look.name.clear();
        if (presence > 0) m_solids.add(kept, look);
        if (presence >= 1 && !pales) m_opaque.add(job.placement->parts);

        if (!clashing.empty()) {
            // Many would shout each other down.
            const QColor fill =
                mixed(colour, colours().background, m_ghosts.clashes() > kManyClashes ? 0.25 : 0);
            SolidLook clash = shaped(jobLook(fill));
            clash.hatch = seeThrough(textColourOn(fill), 0.4);
            clash.gap += 0.02;
            clash.name = name;
            clash.numbersPieces = false;
            for (auto& piece : m_solids.add(clashing, clash))
                m_clashes.insert(m_clashes.end(), piece.begin(), piece.end());
        }
        // What is cut away leaves a trace, so that the machine keeps its shape.
        addFading(cut, colour, presence, std::min(m_viewing.cut, 0.93));
    }

    void addFading(const std::vector<PartId>& units, const QColor& colour, double presence,
                   double gone) {
        SolidLook look = shaped(jobLook(colour, std::min(presence, 0.95) * (1 - gone)));
        look.rank = Prominence::Nothing;
        m_solids.add(units, look);
    }

    void addLeavers() {
        if (m_receding || m_viewing.freeness > 0) return;
        for (const auto& [placement, colour, gone] : m_viewing.turnover.leavers())
            addFading(placement->units(), colour, 0.8, gone);
    }

    /// Of a job that the selected failure, or a failure or preemption of this instant, has stopped.
    void addFormerPlace() {
        const Step* stop = m_rewiring || m_ghosts.needRoom() ? nullptr : stopToShow(m_subject);
        if (!stop) return;
        const QColor colour = wireColour(jobColour(m_subject.snapshot(), stop->job));
        m_scene.callouts.push_back(
            {"Job " + jobCaption(m_subject, stop->job) +
                 (stop->kind == StepKind::Preempt ? " was here\nIt is preempted" : " was here"),
             colour,
             m_solids.add(stop->placement->units(), {.colour = seeThrough(colour, 0.08),
                                                     .outline = {colour, 2},
                                                     .pass = SolidLook::Pass::Ghost,
                                                     .gap = 0.02,
                                                     .ruled = false,
                                                     .rank = Prominence::Nothing})});
    }

    void addDownUnits() {
        std::vector<PartId> down;
        for (const auto& [part, until] : m_subject.snapshot().outages)
            if (m_machine.isUnit(part) && m_subject.isDown(part) && !m_cutaway.takes(part))
                down.push_back(part);
        SolidLook look = jobLook(colours().failure);
        look.joined = false;
        m_solids.add(down, shaped(look));
    }

    /// Returns those that are left to be drawn as dots.
    std::vector<PartId> addFreeUnits() {
        if (m_isolating) return {};
        std::vector<PartId> free;
        for (PartId unit = 0; unit < m_machine.unitCount(); ++unit)
            if (m_subject.snapshot().available.contains(unit) && m_scene.lattice.inSlice(unit))
                free.push_back(unit);
        const double freeness = m_viewing.freeness;
        if (m_viewing.pickingByHand || (m_scene.wired && !m_scene.lattice.isCrowded())) {
            SolidLook look = jobLook(mixed(colours().freeUnit, colours().freeSpace, freeness));
            look.joined = false;
            look.gap = 0.24;
            look.outline.width = 1;
            m_solids.add(free, shaped(look));
        } else if (freeness > 0) {
            SolidLook look = jobLook(colours().freeSpace, freeness * 0.66);
            look.outline.colour = seeThrough(ghostColour(Ghost::Kind::FreeBox), freeness);
            look.ruled = true;
            look.rank = Prominence::Glass;
            m_solids.add(free, look);
        } else {
            return free;
        }
        return {};
    }

    void drawFreeDots(const std::vector<PartId>& free) {
        const bool layered = m_scene.lattice.spread() > 0;
        const bool few = m_machine.unitCount() <= kFewUnits;
        // In a deep block, cubes that can be counted would hide the jobs behind them.
        const bool deep = m_scene.lattice.side(1) > 2 && m_scene.lattice.side(2) > 2;
        const double half = few && !deep ? 0.13 : 0.045;
        for (const PartId unit : free) {
            const Vec3 centre = m_scene.lattice.centreOf(unit);
            const bool selected = unit == m_subject.selectedPart();

            // In front of a job a dot would seem to be on it.
            const bool clear =
                !m_receding && m_scene.cover.isClearAt(m_scene.camera.project(centre));
            if (!few && !clear && !selected && !layered) continue;
            // A layer's plate shows its empty cells by itself.
            if (selected)
                m_scene.sketch().box(centre, 0.3, colours().freeUnit);
            else if (!layered && !m_cutaway.takes(unit) && !m_ghosts.cover(unit))
                m_scene.sketch().box(centre, half, colours().freeUnit, m_receding ? 0.4 : 0);
            const double reach = layered ? 0.45 : selected ? 0.3 : few ? 0.17 : half + 0.04;
            m_scene.units.push_back({unit,
                                     m_receding ? Prominence::Glass : Prominence::Solid,
                                     centre,
                                     {reach, reach, layered ? 0.05 : reach}});
        }
    }

    void drawSelectedLink() {
        const auto part = m_subject.selectedPart();
        if (m_scene.wired || !m_machine.lines()) return;
        if (!part || m_machine.isUnit(*part) || m_subject.isDown(*part)) return;
        drawLink(m_scene, m_subject, *part, courseOf(m_scene, m_machine, *part),
                 linkPen(m_subject, *part, 4), Layer::Over);
    }

    /// What cannot be seen for oneself in a crowded block.
    std::vector<LegendRow> notesOnJobs(int unlabelled) const {
        const std::vector<RunningJob>& running = m_subject.snapshot().running;
        std::vector<LegendRow> notes;
        if (unlabelled > 0 && !hidesNothing() && m_scene.lattice.side(2) > 1)
            notes.push_back(
                {LegendRow::Key::Note, QString("%1 hidden: see Layers").arg(unlabelled)});
        if (running.size() < 2 || m_machine.unitCount() <= kFewUnits) return notes;
        const auto unitsOf = [](const RunningJob& job) { return job.placement->unitCount; };
        const RunningJob& largest = *std::ranges::max_element(running, {}, unitsOf);
        const auto equals = std::ranges::count(running, unitsOf(largest), unitsOf);
        const QString size = unitsCaption(m_machine, unitsOf(largest));
        notes.push_back({LegendRow::Key::Note,
                         equals > 1
                             ? QString("Largest: %1 jobs of %2").arg(equals).arg(size)
                             : "Largest: job " + jobCaption(m_subject, largest.job) + ", " + size});
        return notes;
    }

    void describe(int unlabelled) {
        std::vector<LegendRow> rows = legendOf(m_subject, m_viewing.options);
        // Ghosts are named where they stand.
        std::erase_if(rows, [this](const LegendRow& row) {
            return row.key == LegendRow::Key::Ghost ||
                   (row.key == LegendRow::Key::Blocker && m_scene.blockerSigns.empty());
        });
        if (const auto jobs = std::ranges::find(rows, LegendRow::Key::Jobs, &LegendRow::key);
            jobs != rows.end()) {
            jobs->text = qText(counted(std::ssize(m_subject.snapshot().running), "running job"));
            if (m_viewing.freeness >= 1 && !hidesNothing()) {
                rows.erase(jobs);
            } else if (!m_receding && !m_scene.wired) {
                const std::vector<LegendRow> notes = notesOnJobs(unlabelled);
                rows.insert(jobs + 1, notes.begin(), notes.end());
            }
        }
        if (const auto down = std::ranges::find(rows, LegendRow::Key::Down, &LegendRow::key);
            down != rows.end() && m_hiddenOutages > 0)
            down->text += QString(", %1 not marked").arg(m_hiddenOutages);
        m_scene.legend.insert(m_scene.legend.begin(), rows.begin(), rows.end());
        if (!m_clashes.empty())
            m_scene.callouts.push_back(
                {"In the way\n" + unitsCaption(m_machine, m_ghosts.clashes()) + " taken",
                 colours().ink,
                 {m_clashes}});
        if (m_viewing.freeness >= 1 && m_viewing.trial) m_scene.heading = m_viewing.trial->verdict;
    }

    Scene& m_scene;
    const Subject& m_subject;
    const Viewing& m_viewing;
    const Machine& m_machine;
    Solids m_solids;
    Ghosts m_ghosts;
    Cutaway m_cutaway;
    std::optional<Rewiring> m_rewiring;
    const RunningJob* m_selected;
    PartSet m_opaque;
    bool m_isolating;
    bool m_showsMove; ///< deep in a block, a moved job could not be followed
    bool m_receding;  ///< something is emphasised, so the rest makes way
    int m_hiddenOutages = 0;
    std::vector<QPointF> m_clashes;
};

} // namespace

void drawOverview(Scene& scene, const Subject& subject, const Viewing& viewing) {
    scene.wired = !viewing.pickingByHand &&
                  (subject.hasHeat() ||
                   (subject.machine().lines() && viewing.options.links != LinksShown::Selected));
    Overview(scene, subject, viewing).draw();
}

void drawBackdrop(Scene& scene, const Subject& subject, double presence,
                  const std::function<bool(PartId)>& isLeftOut) {
    if (presence <= 0) return;
    Solids solids(scene, scene.lattice);
    for (const RunningJob& job : subject.snapshot().running) {
        std::vector<PartId> units = job.placement->units();
        std::erase_if(units, isLeftOut);
        SolidLook look = jobLook(jobColour(subject.snapshot(), job.job), std::min(presence, 0.99));
        look.rank = Prominence::Glass;
        solids.add(units, look);
    }
    drawFloor(scene, std::min(1.0, presence / kGlassPresence));
    solids.draw(SolidLook::Pass::Glass);
}

QColor unitColour(const Subject& subject, PartId unit) {
    if (subject.isDown(unit)) return colours().failure;
    if (subject.hasHeat()) return heatColour(subject.heatOf(unit));
    const RunningJob* holder = subject.holderOf(unit);
    return holder ? jobColour(subject.snapshot(), holder->job) : colours().freeUnit;
}

} // namespace toroscope
