#include "ui/views/grid/grid_scene.h"

#include "ui/views/grid/grid_links.h"
#include "ui/views/grid/grid_outlines.h"
#include "ui/views/grid/loose_nodes.h"
#include "ui/views/grid/solid_blocks.h"

#include <cmath>
#include <set>

namespace toroscope {
namespace {

/// Takes spots as they are.
Camera pixelCamera() {
    Camera camera;
    camera.right = {1, 0, 0};
    camera.up = {0, -1, 0};
    camera.toward = {0, 0, -1};
    return camera;
}

void chooseDetail(GridScene& scene, const GridContent& content) {
    constexpr int kMostCubes = 2400;
    constexpr int kMostTiles = 2400;
    constexpr int kMostLooped = 64;
    const GridLayout& layout = scene.layout;
    if (layout.isRotating()) {
        scene.linked = scene.looped = true;
        return;
    }
    const bool flat = layout.projection().isFlat();
    int inSight = 0;
    scene.solid = layout.pitch() < (content.sums ? 7 : 15);
    if (!scene.solid) layout.forEachNodeIn(scene.view(), [&](PartId, const Vec3&) { ++inSight; });
    if (content.sums) {
        scene.solid |= inSight > kMostCubes;
        return;
    }
    // The links of many small cubes are a fog, and the jobs read better as solids.
    const int mostCubes = layout.pitch() < 70 ? 300 : kMostCubes / 2;
    const bool few = inSight <= (flat ? kMostTiles : mostCubes);
    // One must see between the nodes of a map, to tell where in the block a hot spot lies.
    scene.solid |= content.nodes.graded ? inSight > kMostCubes : !few;
    scene.solid |= flat && content.paging;
    // The page order is drawn in place of the links.
    scene.linked = !scene.solid && few && !content.paging;
    scene.looped = scene.linked && (flat || inSight <= kMostLooped);
}

std::vector<PartSign> everySignOf(const GridScene& scene, const Subject& subject) {
    using Kind = PartSign::Kind;
    std::vector<PartSign> signs;
    const auto add = [&](PartId part, Kind kind) {
        if (subject.machine().isUnit(part)) {
            if (scene.layout.isPresent(part))
                signs.push_back({part, pixelOf(scene.spotOf(part)), kind});
        } else if (const auto wire = wireOf(scene, scene.layout.grid().endsOf(part))) {
            signs.push_back({part, pixelOf(wire->at(0.5)), kind});
        }
    };
    for (const PartId node : subject.snapshot().traffic->routes->cutOff().ids())
        if (subject.isCutOff(node)) add(node, Kind::CutOff);
    for (const auto& [part, until] : subject.snapshot().outages)
        if (subject.machine().isUnit(part))
            add(part, subject.isDown(part) ? Kind::Down : Kind::Draining);
    for (const Wire& wire : scene.wires)
        if (const PartId link = scene.layout.grid().linkOf(wire.hop); subject.isDown(link))
            signs.push_back({link, pixelOf(wire.at(0.5)), Kind::Down});
    for (const PartId part : subject.marks().blockingParts)
        if (subject.healthOf(part) == Health::Working) add(part, Kind::Blocker);
    std::erase_if(signs, [&](const PartSign& sign) { return !scene.view().contains(sign.at); });
    return signs;
}

/// A crowd of signs shrinks and thins out, so as not to hide what it marks.
void placeSigns(GridScene& scene, const Subject& subject) {
    const std::vector<PartSign> all = everySignOf(scene, subject);
    const bool crowd = all.size() > 24;
    scene.signRadius = crowd ? 5 : std::clamp(scene.layout.pitch() * 0.22, 6.5, 11.0);
    const double cell = all.size() > 200 ? 36 : crowd ? 12 : 2;
    std::set<std::pair<int, int>> taken;
    for (const PartSign& sign : all)
        if (taken.emplace(qRound(sign.at.x() / cell), qRound(sign.at.y() / cell)).second)
            scene.signs.push_back(sign);
}

} // namespace

double GridScene::sizeOf(const NodeLook& look) const {
    if (solid) return 1;
    // Nothing lies behind a tile, so a small one would only be harder to see.
    if (layout.projection().isFlat()) return linked ? 0.26 + 0.18 * look.size : 0.92;
    if (linked) return 0.12 + 0.28 * look.size;
    return look.rank == ranks::kHollow ? 0.12 : 0.72 * look.size;
}

double GridScene::radiusOf(const NodeLook& look) const {
    const double room =
        std::sqrt(layout.bounds().width() * layout.bounds().height() / layout.grid().nodeCount());
    return std::clamp(room * 0.16, 2.5, 14.0) * (0.6 + 0.4 * look.size);
}

int GridScene::rankOf(const NodeLook& look) const {
    // One sees between loose nodes, so the steps of a scale can keep their true depth.
    const bool plain = look.rank < ranks::kGhost && look.rank != ranks::kEmphasis;
    return !solid && plain ? ranks::kBody : look.rank;
}

GridScene buildGridScene(const Subject& subject, const GridContent& content, GridLayout layout,
                         std::optional<Transit> transit, bool moving) {
    GridScene scene{std::move(layout), std::move(transit)};
    scene.sketch = Sketch(pixelCamera());
    chooseDetail(scene, content);
    if (scene.transit)
        drawNodesInTransit(scene, content.nodes);
    else if (scene.solid)
        drawSolidBlocks(scene, content.drawn(), moving);
    else
        drawLooseNodes(scene, content.drawn());
    drawGridLinks(scene, subject, content);
    drawGridOutlines(scene, subject, content);
    placeSigns(scene, subject);
    return scene;
}

} // namespace toroscope
