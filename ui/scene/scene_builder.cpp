#include "ui/scene/scene_builder.h"

#include "ui/model/palette.h"
#include "ui/scene/depth_cue.h"
#include "ui/scene/link_drawing.h"
#include "ui/scene/looks.h"
#include "ui/scene/switch_drawing.h"
#include "ui/scene/tiles.h"

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

/// Pixels between units, from which a switch can be looked into, and written on.
constexpr double kDetailScale = 72;
constexpr double kLabelScale = 170;
constexpr int kMostDetailedUnits = 64;

class SceneBuilder {
public:
    SceneBuilder(const Subject& subject, const Viewing& viewing, bool moving, Scene& scene)
        : m_subject(subject), m_viewing(viewing), m_moving(moving), m_scene(scene), m_cue(scene),
          m_looks(subject, viewing.options, viewing.pickingByHand, scene) {}

    void build() {
        if (m_scene.lattice.isTiled()) {
            drawTiles(m_scene, m_subject, m_looks, ghosts());
            return;
        }
        drawUnits();
        if (!m_scene.close) drawFloor();
        for (const Ghost& ghost : ghosts())
            drawGhostUnits(ghost);
        if (m_subject.machine().isSwitched()) drawWiring();
    }

private:
    std::vector<Ghost> ghosts() const {
        std::vector<Ghost> all = m_subject.marks().ghosts;
        if (const PlacementPtr& fit = m_subject.snapshot().largestFit;
            fit && m_viewing.options.freeSpace)
            all.push_back({Ghost::Kind::FreeBox, *fit});
        return all;
    }

    /// Those in sight, nearest first: what they hide is then rejected before it is shaded.
    std::vector<PartId> inSight(const std::vector<PartId>& units) const {
        std::vector<std::pair<double, PartId>> byDepth;
        for (const PartId unit : units) {
            const Vec3 centre = m_scene.lattice.centreOf(unit);
            if (m_scene.lattice.inSlice(unit) && m_cue.shows(centre))
                byDepth.emplace_back(-m_scene.camera.nearness(centre), unit);
        }
        std::ranges::sort(byDepth);
        std::vector<PartId> sorted(byDepth.size());
        std::ranges::transform(byDepth, sorted.begin(),
                               [](const auto& each) { return each.second; });
        return sorted;
    }

    void drawUnits() {
        constexpr double kSmallestTarget = 0.17;
        std::vector<PartId> all(m_subject.machine().unitCount());
        std::iota(all.begin(), all.end(), 0);
        for (const PartId unit : inSight(all)) {
            const auto look = m_looks.ofUnit(unit);
            if (!look) continue;
            const Vec3 centre = m_scene.lattice.centreOf(unit);
            const double paleness = m_cue.palenessAt(centre, look->layer);
            Sketch& sketch = m_scene.sketch(look->layer);
            sketch.box(centre, look->half, mixed(look->colour, colours::kBackground, paleness));
            if (look->striped)
                sketch.boxStripes(
                    centre, look->half,
                    {mixed(colours::kInk, look->colour, std::max(0.45, paleness)), 1});
            if (m_subject.isBlockingPart(unit))
                m_scene.blockerSigns.push_back(m_scene.camera.project(centre));
            m_scene.units.push_back(
                {unit, look->layer, centre, std::max(look->half, kSmallestTarget)});
        }
        m_solidUnits = m_scene.units;
    }

    void drawFloor() {
        if (m_scene.camera.toward[2] <= 0.01) return;
        const Lattice& lattice = m_scene.lattice;
        const Vec3 half = lattice.halfExtent();
        const Vec3 centre = Vec3::along(2, -half[2]);
        Sketch& sketch = m_scene.sketch(Layer::Body);
        sketch.quad(centre, Vec3::along(0, half[0]), Vec3::along(1, half[1]), colours::kFloor);
        const Pen pen{mixed(colours::kFloor, colours::kRule, 0.6)};
        for (int axis = 0; axis < 2; ++axis) {
            const Vec3 reach = Vec3::along(1 - axis, half[1 - axis]);
            for (int position = 0; position < lattice.side(axis); ++position) {
                const Vec3 middle = centre + Vec3::along(axis, lattice.coordinate(axis, position));
                sketch.line(middle - reach, middle + reach, pen);
            }
        }
    }

    /// Nearest first, so that only the front of a ghost tints what lies behind it.
    void drawGhostUnits(const Ghost& ghost) {
        const bool room = ghost.kind == Ghost::Kind::FreeBox;
        const Layer layer = room ? Layer::Room : Layer::Ghosts;
        const QColor colour = ghostColour(ghost.kind);
        QColor glass = mixed(colour, colours::kPaper, 0.55);
        glass.setAlpha(m_scene.detailed ? 60 : 130);
        const Pen edge{colour, std::min(m_looks.wireWidth() * (room ? 1 : 1.2), 2.5)};
        // Ghosts that share a unit nest.
        const double half = kUnitHalf - 0.05 * (room ? 0 : std::min(m_wiredGhosts++, 3));
        for (const PartId unit : inSight(ghost.placement.units())) {
            const Vec3 centre = m_scene.lattice.centreOf(unit);
            const bool shared = std::ranges::any_of(
                m_ghostUnits, [&](PartId each) { return !room && each == unit; });
            Pen pen = edge;
            pen.colour = mixed(colour, colours::kBackground, m_cue.palenessAt(centre, layer));
            if (shared) {
                pen.lift = m_scene.camera.scale * 0.5;
                m_scene.sketch(layer).boxEdges(centre, half, pen);
                continue;
            }
            m_scene.sketch(layer).box(centre, kUnitHalf, glass);
            m_scene.sketch(layer).boxEdges(centre, kUnitHalf, pen);
            m_scene.units.push_back({unit, layer, centre, kUnitHalf});
            if (!room) m_ghostUnits.push_back(unit);
        }
    }

    void drawWiring() {
        const Cabling cabling(m_subject.machine(), m_scene.lattice, m_scene.camera,
                              m_scene.detailed);
        LinkDrawing links(m_scene, m_subject, cabling, m_cue, m_moving);
        links.drawMachine(m_looks);
        for (const Ghost& ghost : m_subject.marks().ghosts)
            if (ghost.kind != Ghost::Kind::FreeBox) links.drawGhost(ghost, m_looks.wireWidth());
        if (m_scene.detailed) drawSwitches(cabling);

        const auto part = m_subject.selectedPart();
        const bool legible = m_scene.detailed && m_scene.camera.scale >= kLabelScale;
        if (part && m_subject.machine().isUnit(*part) && !legible && !m_viewing.pickingByHand)
            addLens(m_scene, m_subject, m_viewing.pose, *part);
    }

    void drawSwitches(const Cabling& cabling) {
        const auto distance = [this](const UnitTarget& unit) {
            const Vec3 offset = unit.centre - m_scene.camera.target;
            return dot(offset, offset);
        };
        std::ranges::stable_sort(m_solidUnits, {}, distance);
        const auto selected = std::ranges::find(m_solidUnits, m_subject.selectedPart().value_or(-1),
                                                &UnitTarget::part);
        if (selected != m_solidUnits.end())
            std::rotate(m_solidUnits.begin(), selected, selected + 1);

        int insides = 0;
        for (const UnitTarget& unit : m_solidUnits) {
            const double paleness = m_cue.palenessAt(unit.centre, unit.layer);
            const SwitchDrawing switches(m_subject, cabling, m_scene.sketch(unit.layer), unit.part,
                                         paleness);
            switches.drawBodies();
            if (paleness > 0.6 || insides == kMostDetailedUnits) continue;
            if (m_moving && insides == kMostDetailedUnits / 4) {
                m_scene.rough = true;
                continue;
            }
            switches.drawInsides();
            if (insides++ == 0 && m_scene.camera.scale >= kLabelScale)
                switches.addLabels(m_scene.labels, m_looks.ofUnit(unit.part)->colour);
        }
    }

    const Subject& m_subject;
    const Viewing& m_viewing;
    bool m_moving;
    Scene& m_scene;
    DepthCue m_cue;
    Looks m_looks;
    std::vector<UnitTarget> m_solidUnits;
    std::vector<PartId> m_ghostUnits;
    int m_wiredGhosts = 0;
};

} // namespace

Scene buildScene(const Subject& subject, const Viewing& viewing, bool moving) {
    Scene scene;
    scene.viewport = viewing.viewport;
    if (subject.empty()) return scene;

    const Machine& machine = subject.machine();
    scene.lattice = Lattice(machine, viewing.options, viewing.ringBlend);
    scene.camera = Framing{scene.lattice.halfExtent(), viewing.viewport}.cameraFor(viewing.pose);
    scene.layers.fill(Sketch(scene.camera));
    scene.close = viewing.pose.zoom > 1.5 && unitsAcross(scene) < DepthCue::kCloseSpan;
    scene.detailed = machine.isSwitched() && scene.camera.scale >= kDetailScale &&
                     (scene.close || machine.unitCount() <= kMostDetailedUnits);
    SceneBuilder(subject, viewing, moving, scene).build();
    return scene;
}

} // namespace toroscope
