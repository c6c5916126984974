#include "ui/views/grid/solid_blocks.h"

#include "ui/model/palette.h"
#include "ui/views/grid/cube_faces.h"
#include "ui/views/grid/grid_scene.h"

#include <algorithm>

namespace toroscope {
namespace {

/// Like faces in a row.
struct FaceRun {
    Vec3 centre;
    int length;
    int width;
    std::uint8_t face;
    std::uint8_t kind;
};

/// The directions along and across a face's runs. The first may be exploded, so it is never along.
std::pair<int, int> runSlotsOf(const GridLayout& layout, int faceSlot) {
    if (faceSlot == 0) return {1, 2};
    return layout.isExploded() ? std::pair(3 - faceSlot, 0) : std::pair(0, 3 - faceSlot);
}

class RunFinder {
public:
    /// Lumps are `lump` nodes a side, and look like their first.
    RunFinder(const GridScene& scene, const NodeLooks& looks, int lump)
        : m_layout(scene.layout), m_looks(looks), m_view(scene.view()),
          m_lumps{m_layout.isExploded() ? 1 : lump, lump, lump} {
        // A flat block has no inside to look into, so its free nodes are drawn too.
        for (const NodeLook& look : looks.kinds())
            m_cover.push_back(look.rank + (m_layout.projection().isFlat() ? 1 : 0));
    }

    void addFaces(const GridLayout::Block& block, const CubeFace& face, std::uint8_t faceIndex) {
        const auto& directions = m_layout.directions();
        const auto& out = directions[face.slot];
        const auto [alongSlot, acrossSlot] = runSlotsOf(m_layout, face.slot);
        const auto& across = directions[acrossSlot];
        const int lump = m_lumps[face.slot];
        for (int layer = 0; layer < out.side; layer += lump) {
            const int next = layer + face.way * lump;
            const bool open =
                next < 0 || next >= out.side || (face.slot == 0 && m_layout.isExploded());
            const int front = face.way > 0 ? std::min(layer + lump, out.side) - 1 : layer;
            const Vec3 plane = block.spot + out.step * front + out.edge * (face.way * 0.5);
            for (int row = 0; row < across.side; row += m_lumps[acrossSlot]) {
                const int width = std::min(m_lumps[acrossSlot], across.side - row);
                addRow(block.first + layer * out.stride + row * across.stride, alongSlot,
                       open ? 0 : (next - layer) * out.stride,
                       {plane + across.step * (row + (width - 1) / 2.0), 0, width, faceIndex, 0});
            }
        }
    }

    std::vector<FaceRun> runs;

private:
    /// `toFront` leads from a node to the one that may cover it, and is 0 if there is none.
    void addRow(PartId first, int slot, int toFront, const FaceRun& row) {
        constexpr int kCovered = -1;
        const auto& along = m_layout.directions()[slot];
        int start = 0;
        int kind = kCovered;
        const auto close = [&](int end) {
            if (kind == kCovered) return;
            const Vec3 centre = row.centre + along.step * ((start + end - 1) / 2.0);
            const double reach = m_layout.pitch() * (end - start + row.width) / 2;
            if (m_view.adjusted(-reach, -reach, reach, reach).contains(pixelOf(centre)))
                runs.push_back(
                    {centre, end - start, row.width, row.face, static_cast<std::uint8_t>(kind)});
        };
        for (int at = 0; at < along.side; at += m_lumps[slot]) {
            const PartId node = first + at * along.stride;
            const int own = m_looks.kindOf(node);
            const int cover = toFront == 0 ? 0 : m_cover[m_looks.kindOf(node + toFront)];
            const int seen = m_cover[own] > cover ? own : kCovered;
            if (seen == kind) continue;
            close(at);
            start = at;
            kind = seen;
        }
        close(along.side);
    }

    const GridLayout& m_layout;
    const NodeLooks& m_looks;
    QRectF m_view;
    std::array<int, 3> m_lumps;
    std::vector<int> m_cover; ///< by kind: a node is hidden by one with as much
};

/// With `seams`, each node's face is set off from the next.
void drawFaceRuns(GridScene& scene, const NodeLooks& looks, const std::vector<CubeFace>& faces,
                  const std::vector<FaceRun>& runs, bool seams) {
    const GridLayout& layout = scene.layout;
    const double inset = 0.5 - std::min(0.1, 0.55 / layout.pitch());
    const double seamPaleness = layout.pitch() < 7 ? 0.22 : 0.35;
    for (const FaceRun& run : runs) {
        const CubeFace& face = faces[run.face];
        const auto [alongSlot, acrossSlot] = runSlotsOf(layout, face.slot);
        const Vec3& along = layout.directions()[alongSlot].edge;
        const Vec3& across = layout.directions()[acrossSlot].edge;
        const Vec3 centre = run.centre + scene.lift(looks.kinds()[run.kind].rank);
        const QRgb colour = face.colours[run.kind];
        drawParallelogram(scene.sketch, centre, along * (run.length / 2.0),
                          across * (run.width / 2.0),
                          seams ? mixed(colour, colours().paper, seamPaleness).rgb() : colour);
        const Vec3 first = centre - along * ((run.length - 1) / 2.0) - Vec3(0, 0, 0.2);
        for (int index = 0; seams && index < run.length; ++index)
            drawParallelogram(scene.sketch, first + along * index, along * inset, across * inset,
                              colour);
        for (int index = 0; looks.kinds()[run.kind].hatched && seams && index < run.length; ++index)
            hatchParallelogram(scene.sketch, first + along * index, along * 0.5, across * 0.5,
                               colour);
    }
}

} // namespace

void drawBlockWalls(GridScene& scene) {
    const GridLayout& layout = scene.layout;
    if (layout.projection().isFlat()) return;
    const auto& directions = layout.directions();
    const int layers = layout.isExploded() ? directions[0].side : 1;
    std::array<Vec3, 3> halves;
    Vec3 middle;
    for (int slot = 0; slot < 3; ++slot) {
        const int side = slot == 0 && layout.isExploded() ? 1 : directions[slot].side;
        halves[slot] = directions[slot].edge * (side / 2.0);
        middle = middle + directions[slot].edge * ((side - 1) / 2.0);
    }
    const QColor pale =
        scene.solid ? mixed(colours().floor, colours().freeUnit, 0.6) : colours().floor;
    const NodeLooks wall(0, {pale.rgb()});
    const auto blocks = layout.blocksIn(scene.view());
    for (const CubeFace& face : facesInSight(layout, wall)) {
        const QRgb colour = mixed(pale, face.colours[0], 0.3).rgb();
        for (const GridLayout::Block& block : blocks)
            for (int layer = 0; layer < layers; ++layer)
                drawParallelogram(scene.sketch,
                                  block.spot + middle + directions[0].step * layer -
                                      halves[face.slot] * face.way,
                                  halves[(face.slot + 1) % 3], halves[(face.slot + 2) % 3], colour);
    }
}

void drawSolidBlocks(GridScene& scene, const NodeLooks& looks, bool moving) {
    // Polygons. Software rendering on a slow, busy machine takes up to 2 µs for each.
    constexpr std::size_t kMostMoving = 32000;
    constexpr std::size_t kMostStill = 64000;
    constexpr double kSeamPitch = 2.5;
    constexpr int kLargestLump = 16;
    const std::size_t most = moving ? kMostMoving : kMostStill;
    const auto faces = facesInSight(scene.layout, looks);
    const auto blocks = scene.layout.blocksIn(scene.view());
    drawBlockWalls(scene);

    for (int lump = 1;; ++lump) {
        RunFinder finder(scene, looks, lump);
        const auto overflows = [&] { return finder.runs.size() > most && lump < kLargestLump; };
        for (std::size_t block = 0; block < blocks.size() && !overflows(); ++block)
            for (std::size_t face = 0; face < faces.size(); ++face)
                finder.addFaces(blocks[block], faces[face], static_cast<std::uint8_t>(face));
        if (overflows()) continue;

        std::size_t seamed = 0;
        for (const FaceRun& run : finder.runs)
            seamed += 1 + run.length;
        const bool wantsSeams =
            lump == 1 && scene.layout.pitch() >= kSeamPitch && seamed <= kMostStill;
        const bool seams = wantsSeams && (!moving || seamed <= kMostMoving / 3);
        scene.rough = moving && (lump > 1 || seams != wantsSeams);
        drawFaceRuns(scene, looks, faces, finder.runs, seams);
        return;
    }
}

} // namespace toroscope
