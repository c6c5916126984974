#include "ui/views/scene/scene_builder.h"

#include "ui/model/palette.h"
#include "ui/views/scene/depth_cue.h"
#include "ui/views/scene/link_drawing.h"
#include "ui/views/scene/looks.h"
#include "ui/views/scene/switch_drawing.h"
#include "ui/views/scene/tiles.h"

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

/// Pixels between units, from which a switch can be looked into, and written on.
constexpr double kDetailScale = 72;
constexpr double kLabelScale = 170;
constexpr int kMostDetailedUnits = 64;

struct DrawnUnit {
    PartId unit;
    Vec3 centre;
    UnitLook look;
};

class SceneBuilder {
public:
    SceneBuilder(const Subject& subject, const Viewing& viewing, bool moving, Scene& scene)
        : m_subject(subject), m_viewing(viewing), m_moving(moving), m_scene(scene), m_cue(scene),
          m_looks(subject, viewing.options, viewing.pickingByHand, scene) {}

    void build() {
        if (m_scene.lattice.isTiled()) {
            drawTiles(m_scene, m_subject, m_looks, ghosts());
            signTiledOutages();
            return;
        }
        findUnits();
        drawUnits(Layer::Body);
        drawUnits(Layer::Emphasis);
        drawUnits(Layer::Outages);
        if (!m_scene.close) drawFloor();
        for (const Ghost& ghost : ghosts())
            drawGhostUnits(ghost);
        if (m_subject.machine().lines()) drawWiring();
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

    void findUnits() {
        std::vector<PartId> all(m_subject.machine().unitCount());
        std::iota(all.begin(), all.end(), 0);
        for (const PartId unit : inSight(all))
            if (const auto look = m_looks.ofUnit(unit))
                m_units.push_back({unit, m_scene.lattice.centreOf(unit), *look});
    }

    Occlusion coverIn(Layer layer) const {
        std::vector<PartId> solid;
        for (const auto& [unit, centre, look] : m_units)
            if (look.layer == layer && look.half == kUnitHalf) solid.push_back(unit);
        return {m_scene, solid};
    }

    void drawUnits(Layer layer) {
        constexpr double kSmallestTarget = 0.17;
        const Occlusion cover = coverIn(layer);
        Sketch& sketch = m_scene.sketch(layer);
        for (const auto& [unit, centre, look] : m_units) {
            if (look.layer != layer) continue;
            const double paleness = 1 - (1 - look.paleness) * (1 - m_cue.palenessAt(centre, layer));
            // Shadows are for telling boxes of one strong colour apart.
            const double gloom = m_subject.holderOf(unit) ? 1 : 0.35;
            sketch.box(centre, look.half, look.colour, paleness, cover.shadowsOn(unit) * gloom);
            m_scene.units.push_back({unit, layer, centre, std::max(look.half, kSmallestTarget)});
            markOutage(unit, centre, sketch);
            if (cover.buries(unit) && m_looks.hasManyBlockers()) continue;
            if (look.striped)
                sketch.boxStripes(
                    centre, look.half,
                    {seeThrough(colours().ink, 0.8 * (1 - paleness)), m_looks.wireWidth()});
            if (m_subject.isBlockingPart(unit) && m_subject.healthOf(unit) == Health::Working)
                m_scene.blockerSigns.push_back(m_scene.camera.project(centre));
        }
    }

    void markOutage(PartId unit, const Vec3& centre, Sketch& sketch) {
        const Health health = m_subject.healthOf(unit);
        if (health == Health::Working) return;
        const double width = m_looks.wireWidth() + 0.5;
        sketch.boxEdges(centre, kUnitHalf,
                        {health == Health::Down ? colours().paper : colours().failure,
                         health == Health::Down ? 1 : width});
        // Close up, the faces carry switches.
        if (health == Health::Down && !m_scene.detailed)
            sketch.boxCrosses(centre, kUnitHalf, {colours().paper, width});
        else
            m_scene.outageSigns.push_back({unit, m_scene.camera.project(centre)});
    }

    /// A tile may be smaller than a pixel.
    void signTiledOutages() {
        constexpr std::size_t kMostSigns = 400;
        const QRectF view({}, m_scene.viewport);
        for (const auto& [unit, until] : m_subject.snapshot().outages) {
            const QPointF at = m_scene.camera.project(m_scene.lattice.centreOf(unit));
            if (m_scene.lattice.inSlice(unit) && view.contains(at))
                m_scene.outageSigns.push_back({unit, at});
            if (m_scene.outageSigns.size() == kMostSigns) return;
        }
    }

    void drawFloor() {
        // From straight above it would only be a grey backdrop.
        if (m_scene.camera.toward[2] < 0.01 || m_scene.camera.toward[2] > 0.99) return;
        const Lattice& lattice = m_scene.lattice;
        const Vec3 half = lattice.halfExtent();
        const Vec3 centre = Vec3::along(2, -half[2]);
        Sketch& sketch = m_scene.sketch(Layer::Body);
        sketch.quad(centre, Vec3::along(0, half[0]), Vec3::along(1, half[1]), colours().floor);
        const Pen pen{mixed(colours().floor, colours().rule, 0.6)};
        for (int axis = 0; axis < 2; ++axis) {
            const Vec3 reach = Vec3::along(1 - axis, half[1 - axis]);
            for (int position = 0; position < lattice.side(axis); ++position) {
                if (!lattice.inSlice(axis, position)) continue;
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
        const QColor glass = seeThrough(mixed(colour, colours().paper, room ? 0.45 : 0.68),
                                        m_scene.detailed ? 0.25 : 0.72 * strengthOf(ghost));
        Sketch& sketch = m_scene.sketch(layer);
        std::vector<PartId> units = inSight(ghost.placement.units());
        std::erase_if(units, [&](PartId unit) { return m_subject.isRegained(ghost, unit); });
        const Occlusion cover(m_scene, units);
        for (const PartId unit : units) {
            const Vec3 centre = m_scene.lattice.centreOf(unit);
            const double opacity = 1 - m_cue.palenessAt(centre, layer);
            // From afar, strong edges would be lost among the ghost's wiring.
            Pen edge{seeThrough(colour, opacity * (m_scene.detailed ? 1 : 0.65)),
                     std::min(m_looks.wireWidth(), 2.5)};
            if (!room && m_haunted.contains(unit)) {
                // Ghosts that share a unit nest.
                edge.lift = m_scene.camera.scale / 2;
                sketch.boxEdges(centre, kUnitHalf * 0.65, edge);
                continue;
            }
            sketch.box(centre, kUnitHalf, seeThrough(glass, opacity));
            if (!cover.buries(unit)) sketch.boxEdges(centre, kUnitHalf, edge);
            m_scene.units.push_back({unit, layer, centre, kUnitHalf});
            if (!room) m_haunted.add(unit);
        }
    }

    void drawWiring() {
        const CableLayout cabling(m_subject.machine(), m_scene.lattice, m_scene.camera,
                                  m_scene.detailed, m_scene.skeletal ? 0 : kUnitHalf);
        LinkDrawing links(m_scene, m_subject, cabling, m_cue, m_moving);
        links.drawMachine(m_looks, coverIn(Layer::Body));
        for (const Ghost& ghost : m_subject.marks().ghosts)
            if (ghost.kind != Ghost::Kind::FreeBox) links.drawGhost(ghost, m_looks.wireWidth());
        if (m_scene.detailed) drawSwitches(cabling);

        const auto part = m_subject.selectedPart();
        const bool legible = m_scene.detailed && m_scene.camera.scale >= kLabelScale;
        // A lone line crosses the whole view, and the line view shows its switches already.
        const bool isLine = std::ranges::count(m_subject.machine().dims(), 1) == kAxes - 1;
        if (part && m_subject.machine().isUnit(*part) && !legible && !isLine &&
            !m_viewing.pickingByHand)
            addLens(m_scene, m_subject, m_viewing.pose, *part);
    }

    void drawSwitches(const CableLayout& cabling) {
        // The selected unit first, then those in front and in the middle of the view.
        std::ranges::stable_sort(m_units, {}, [this](const DrawnUnit& each) {
            const Vec3 offset = each.centre - m_scene.camera.target;
            const double nearness = std::max(m_scene.camera.nearness(each.centre), 0.0);
            return each.unit == m_subject.selectedPart()
                       ? -1
                       : dot(offset, offset) - nearness * nearness;
        });

        int insides = 0;
        for (const auto& [unit, centre, look] : m_units) {
            const double paleness = m_cue.palenessAt(centre, look.layer);
            const SwitchDrawing switches(m_subject, cabling, m_scene.sketch(look.layer), unit,
                                         paleness, m_scene.close);
            switches.drawBodies();
            if (paleness > 0.7 || insides == kMostDetailedUnits) continue;
            if (m_moving && insides == kMostDetailedUnits / 4) {
                m_scene.rough = true;
                continue;
            }
            switches.drawInsides();
            if (insides++ == 0 && m_scene.camera.scale >= kLabelScale)
                switches.addLabels(m_scene.labels);
        }
    }

    const Subject& m_subject;
    const Viewing& m_viewing;
    bool m_moving;
    Scene& m_scene;
    DepthCue m_cue;
    Looks m_looks;
    std::vector<DrawnUnit> m_units;
    PartSet m_haunted = m_subject.machine().noParts(); ///< units that a ghost has been drawn on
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
    scene.detailed = machine.lines() && scene.camera.scale >= kDetailScale &&
                     (scene.close || machine.unitCount() <= kMostDetailedUnits) &&
                     !scene.lattice.isSheetFacing(scene.camera.toward);
    scene.skeletal = subject.hasHeat() && !scene.detailed && !viewing.pickingByHand;
    SceneBuilder(subject, viewing, moving, scene).build();
    return scene;
}

} // namespace toroscope
