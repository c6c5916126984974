#include "ui/views/machine/job_level.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/axes.h"
#include "ui/views/machine/board.h"
#include "ui/views/machine/outages.h"
#include "ui/views/machine/overview.h"
#include "ui/views/machine/rewiring.h"
#include "ui/views/machine/weave_places.h"
#include "ui/views/picture/captions.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace toroscope {
namespace {

using WeaveCell = Weave::Cell;

/// In a block, the rows through one node are bold, those on the faces in sight are lighter, and
/// those behind fade or go. Otherwise no cable could be followed.
class RowWeights {
public:
    RowWeights(const Scene& scene, const Subject& subject, const Weave& weave,
               const WeavePlaces& places)
        : m_weave(weave), m_places(places) {
        const WeavePlaces inPlace(scene.lattice, weave, 0);
        const WeaveShape rolled(weave, 1);
        const auto nearest = [&](const auto& placeOf) {
            return weave.cellAt(
                std::ranges::max(std::views::iota(0, weave.size()), {}, [&](int index) {
                    return scene.camera.nearness(placeOf(weave.cellAt(index)));
                }));
        };
        m_front = {nearest([&](const WeaveCell& cell) { return inPlace.node(cell); }),
                   nearest(asPoint),
                   nearest([&](const WeaveCell& cell) { return rolled.at(asPoint(cell)); })};
        if (const auto unit = subject.selectedUnit()) m_chosen = weave.cellOf(*unit);
    }

    double of(int axis, const WeaveCell& cell) const {
        if (m_weave.dimensions() < 3) return 1;
        const double rolled = axis != m_places.shape().sheetAxis()                         ? 0.8
                              : sharedWith(m_chosen.value_or(m_front[2]), axis, cell) == 2 ? 1
                                                                                           : 0;
        return std::lerp(std::lerp(inBlock(m_front[0], axis, cell), inBlock(m_front[1], axis, cell),
                                   m_places.moved()),
                         rolled, eased(m_places.rolled(), 0, 0.3));
    }

private:
    static int sharedWith(const WeaveCell& other, int axis, const WeaveCell& cell) {
        const auto [first, second] = otherAxes(axis);
        return (cell[first] == other[first] ? 1 : 0) + (cell[second] == other[second] ? 1 : 0);
    }

    double inBlock(const WeaveCell& front, int axis, const WeaveCell& cell) const {
        const int size = m_weave.size();
        if (sharedWith(m_chosen.value_or(front), axis, cell) == 2) return 1;
        if (sharedWith(front, axis, cell) > 0)
            return size <= 12 || !m_weave.wrapsAtAll() ? 0.62 : 0.36;
        return size <= 12 ? 0.36 : m_weave.wrapsAtAll() || size > 64 ? 0 : 0.2;
    }

    const Weave& m_weave;
    const WeavePlaces& m_places;
    std::array<WeaveCell, 3> m_front{}; ///< the nearest node in place, in own order, and rolled
    std::optional<WeaveCell> m_chosen;
};

class JobLevel {
public:
    JobLevel(Scene& scene, const Subject& subject, const Viewing& viewing, const Weave& weave)
        : m_scene(scene), m_subject(subject), m_viewing(viewing), m_machine(subject.machine()),
          m_weave(weave), m_open(eased(viewing.opening.openness)),
          m_places(scene.lattice, weave, viewing.opening.unfolding),
          m_weights(scene, subject, weave, m_places),
          m_width(std::clamp(scene.camera.scale / 15, 2.0, 7.5) * m_open),
          m_resting(m_open == 1 &&
                    viewing.opening.unfolding == std::round(viewing.opening.unfolding)) {}

    void draw() {
        if (m_open == 1 && m_places.moved() == 0 && m_weave.job())
            m_rewiring = rewiringToShow(m_subject);
        if (m_rewiring && m_rewiring->job != m_weave.job()->job) m_rewiring.reset();
        for (int index = 0; index < m_weave.size(); ++index) {
            const WeaveCell cell = m_weave.cellAt(index);
            drawNode(cell);
            for (int axis = 0; axis < kAxes; ++axis)
                if (cell[axis] == 0 && m_weave.side(axis) > 1) drawRow(axis, cell);
        }
        drawSkin(m_scene, m_weave, m_places.shape());
        if (m_weave.job())
            drawBackdrop(m_scene, m_subject, kGlassPresence * (1 - m_open),
                         [this](PartId unit) { return m_subject.holderOf(unit) == m_weave.job(); });
        describe();
        if (m_open == 1 && m_places.moved() == 0) drawSurroundings();
        if (!m_resting) return;
        nameOutages(m_scene, m_subject);
        if (m_weave.dimensions() == 3 && m_places.rolled() == 1) labelSheets();
        if (!m_wraps.empty() && m_places.rolled() == 0)
            m_scene.callouts.push_back(
                {"Wrap-around\nfrom a row’s last node to its first", colours().ink, {m_wraps}});
        if (!m_passes.empty())
            m_scene.callouts.push_back(
                {"Passes through\nthe switch of unit " + m_passedUnit, colours().ink, {m_passes}});
    }

private:
    void drawNode(const WeaveCell& cell) {
        double weight = 0;
        for (int axis = 0; axis < kAxes; ++axis)
            weight = std::max(weight, m_weights.of(axis, cell));
        const PartId unit = m_weave.unitAt(cell);
        const Vec3 centre = m_places.node(cell);
        const double strength = m_subject.isDown(unit) ? 1 : std::min(1.0, weight * 2.8);
        const double half = std::lerp(
            0.47,
            std::lerp(0.04, m_weave.dimensions() == 3 && m_places.rolled() == 0 ? 0.115 : 0.14,
                      strength),
            m_open);
        // Paler than the job, so that a cable of a like colour stands out from it.
        const QColor colour = mixed(unitColour(m_subject, unit), colours().paper,
                                    m_subject.isDown(unit) ? 0 : 0.3 * m_open);
        m_scene.sketch().box(centre, half, colour, (1 - strength) * 0.6 * m_open);
        if (strength == 1 && half * m_scene.camera.scale > 4)
            m_scene.sketch().boxEdges(centre, half, {litColour(colour, -0.6)});
        m_scene.units.push_back({unit, Prominence::Solid, centre, Vec3(1, 1, 1) * half});
        const QPointF at = m_scene.camera.project(centre);
        const QPointF reach(half * m_scene.camera.scale, 0);
        m_scene.cover.blot(at, reach.x() * 1.4);
        if (m_subject.healthOf(unit) != Health::Working) m_scene.outageSigns.push_back({unit, at});
        constexpr int kMostNamed = 24;
        if (m_resting && m_places.moved() == 1 && m_weave.size() <= kMostNamed &&
            m_weave.dimensions() <= (m_places.rolled() == 0 ? 2 : 1))
            m_scene.labels.push_back(
                {at + wayOutFrom(centre) * (reach.x() * 1.5 + m_scene.textSize() * 1.7),
                 unitLabel(m_machine, unit), m_scene.textSize(), colours().mutedInk, false});
    }

    /// Where a node's name is clear of its cables.
    QPointF wayOutFrom(const Vec3& node) const {
        if (m_places.rolled() == 0) return {0.72, -0.55};
        const QLineF way =
            QLineF(m_scene.camera.project({}), m_scene.camera.project(node)).unitVector();
        return {-way.dx() * 1.1, -way.dy() * 0.85};
    }

    void drawRow(int axis, WeaveCell cell) {
        double weight = m_weights.of(axis, cell);
        if (m_rewiring) {
            const Lines& lines = *m_machine.lines();
            if (lines.lineThrough(m_weave.unitAt(cell), axis) ==
                lines.placeOfLink(m_rewiring->cause).line)
                return;
            weight = std::min(weight, 0.5);
        }
        if (weight <= 0.01 || m_open == 0) return;
        const Pen pen{
            mixed(colours().background, axisColour(axis), std::min(1.0, 0.15 + weight * 0.95)),
            std::max(1.0, m_width * weight * weight)};
        for (const Strand& strand : m_weave.strands(axis, cell)) {
            const bool closing = cell[axis] == m_weave.side(axis) - 1;
            const std::vector<Path> paths =
                m_places.courses(m_scene, m_machine, axis, cell, strand);
            for (std::size_t index = 0; index < strand.size(); ++index) {
                const PartId link = strand[index].link;
                drawLink(m_scene, m_subject, link, paths[index], pen);
                if (closing && pen.width > 2.6 && !m_subject.isDown(link))
                    drawDashed(m_scene.sketch(), paths[index],
                               {colours().background, pen.width * 0.36, pen.width * 0.7 + 1.5});
                if (closing && weight == 1)
                    m_wraps.push_back(m_scene.camera.project(pointOn(paths[index], 0.5)));
                if (index > 0)
                    drawPassing(link, strand[index].from, paths[index].front(), pen, weight == 1);
            }
            ++cell[axis];
        }
    }

    void drawPassing(PartId link, int position, const Vec3& at, const Pen& pen, bool named) {
        const Camera& camera = m_scene.camera;
        const double radius = (pen.width * 0.9 + 3) / camera.scale;
        const auto disc = [&](double share, double lift, const QColor& colour) {
            m_scene.sketch().disc(at + camera.toward * (lift * radius),
                                  camera.right * (share * radius), camera.up * (share * radius),
                                  colour);
        };
        disc(1, 2, pen.colour);
        disc(0.6, 2.2, colours().paper);
        m_passesAny = true;
        if (!named || !m_passes.empty()) return;
        const Lines& lines = *m_machine.lines();
        m_passes.push_back(camera.project(at));
        m_passedUnit = unitLabel(m_machine, lines.unitOn(lines.placeOfLink(link).line, position));
    }

    void drawSurroundings() {
        if (!m_weave.job()) return;
        const auto [low, high] = m_weave.boundsIn(m_scene.lattice);
        const Vec3 middle = between(low, high, 0.5);
        const Vec3 half = high - middle + Vec3(0.36, 0.36, 0.36);
        addRulers(m_scene, middle, half, [&](int axis, int position) {
            return std::abs(m_scene.lattice.coordinate(axis, position) - middle[axis]) < half[axis];
        });
        std::erase_if(m_scene.rulers,
                      [&](const Ruler& ruler) { return m_weave.side(ruler.axis) == 1; });
        if (m_rewiring) drawRewiring(m_scene, m_subject, *m_rewiring, m_viewing.rewired);
    }

    QString whatItIs() const {
        if (m_weave.size() == 1) return "one unit, so it needs no cables";
        if (!m_weave.wrapsAtAll())
            return m_viewing.options.unfold == Unfold::Rolled
                       ? "with no wrap-around, it cannot roll up"
                       : "its rows end, with no wrap-around";
        if (m_places.rolled() < 1) return "its rows close into rings";
        const WeaveShape& shape = m_places.shape();
        if (!m_weave.wraps(shape.ringAxis()) ||
            (m_weave.dimensions() > 1 && !m_weave.wraps(shape.tubeAxis())))
            return "only some of its rows close";
        return std::array{
            "a line, rolled into a ring", "a sheet, rolled into a doughnut",
            "each plane is a doughnut, and rings join them"}[m_weave.dimensions() - 1];
    }

    /// "Along x: 4→5→7→6→4" for a job, which need not visit its positions as they stand.
    QString orderText(int axis) const {
        QString along = "Along " + QString(axisName(axis));
        if (!m_weave.job()) return along;
        QStringList positions;
        for (const int position : m_weave.job()->placement->order[axis])
            positions += QString::number(position);
        if (m_weave.wraps(axis)) positions += QString(positions.front());
        return along + ": " + positions.join(positions.size() > 6 ? " " : "→");
    }

    void labelSheets() {
        const int axis = m_places.shape().sheetAxis();
        for (WeaveCell cell{}; cell[axis] < m_weave.side(axis); ++cell[axis])
            m_scene.labels.push_back(
                {m_scene.camera.project(m_places.shape().middleOfSheet(cell[axis])),
                 QString("%1 = %2")
                     .arg(axisName(axis))
                     .arg(m_machine.coordinatesOf(m_weave.unitAt(cell))[axis]),
                 m_scene.textSize(), axisColour(axis)});
    }

    void describe() {
        using Key = LegendRow::Key;
        const RunningJob* job = m_weave.job();
        const QString name =
            job ? "Job " + jobCaption(m_subject, job->job) : QString("The machine");
        const QString shape =
            job ? shapeCaption(m_machine, *job->placement) : qText(m_machine.caption());
        m_scene.heading = QString("%1, %2: %3").arg(name, shape, whatItIs());
        std::vector<LegendRow>& rows = m_scene.legend;
        rows.push_back(
            {Key::None, m_places.moved() > 0 ? name + " in its own order" : name + " in place"});
        for (int axis = 0; axis < kAxes; ++axis)
            if (m_weave.side(axis) > 1)
                rows.push_back({Key::Line, orderText(axis), axisColour(axis)});
        if (m_weave.wrapsAtAll())
            rows.push_back({Key::WrapAround, "Wrap-around", colours().mutedInk});
        if (m_passesAny) rows.push_back({Key::Ring, "Passes through a switch", colours().mutedInk});
        if (m_weave.dimensions() == 3 && m_places.rolled() > 0)
            rows.push_back({Key::Note, QString("Every %1 has a row along %2 like the one drawn")
                                           .arg(qText(m_machine.unitNoun()))
                                           .arg(axisName(m_places.shape().sheetAxis()))});
        else if (m_weave.dimensions() == 3)
            rows.push_back(
                {Key::Note, "Click a " + qText(m_machine.unitNoun()) + " to make its rows bold"});
        if (const auto down = std::ssize(m_subject.snapshot().outages); !job && down > 0)
            rows.push_back({Key::Down, QString("Down: %1, %2 not shown")
                                           .arg(down)
                                           .arg(down - std::ssize(m_scene.outageSigns))});
        if (const Lines* lines = m_machine.lines();
            !job && lines && lines->cabling() > Cabling::Torus)
            rows.push_back({Key::Note, "Its other links are left out"});
    }

    Scene& m_scene;
    const Subject& m_subject;
    const Viewing& m_viewing;
    const Machine& m_machine;
    const Weave& m_weave;
    double m_open;
    WeavePlaces m_places;
    RowWeights m_weights;
    double m_width;
    bool m_resting;
    std::optional<Rewiring> m_rewiring;
    bool m_passesAny = false;
    std::vector<QPointF> m_wraps;
    std::vector<QPointF> m_passes;
    QString m_passedUnit;
};

} // namespace

std::optional<Weave> weaveToShow(const Subject& subject, const Viewing& viewing) {
    if (const RunningJob* job = subject.selectedJob(); job && subject.machine().wiresJobs())
        return Weave::ofJob(subject.machine(), *job);
    const SceneOptions& options = viewing.options;
    const bool wantsJob = options.level == Level::Job && options.unfold == Unfold::No &&
                          viewing.opening.unfolding == 0;
    return wantsJob ? std::nullopt : Weave::ofMachine(subject.machine());
}

void drawJobLevel(Scene& scene, const Subject& subject, const Viewing& viewing,
                  const Weave& weave) {
    JobLevel(scene, subject, viewing, weave).draw();
}

} // namespace toroscope
