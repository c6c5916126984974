#include "ui/views/grid/bodies.h"

#include "ui/views/grid/grid_scene.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace toroscope {
namespace {

/// Nodes that touch each other in the picture: a block, or one layer of an exploded one.
struct Slab {
    PartId first;
    Vec3 spot;
    std::array<int, 3> sides;
};

std::vector<Slab> slabsIn(const GridLayout& layout, const QRectF& area) {
    const auto& [a, b, c] = layout.directions();
    const int layers = layout.isExploded() ? a.side : 1;
    std::vector<Slab> slabs;
    for (const GridLayout::Block& block : layout.blocksIn(area))
        for (int layer = 0; layer < layers; ++layer)
            slabs.push_back({block.first + layer * a.stride,
                             block.spot + a.step * layer,
                             {a.side / layers, b.side, c.side}});
    return slabs;
}

/// Finds where a body's surface bends. Four rows of nodes meet along each line of the lattice, and
/// it is an edge of a body unless that has all four, or two side by side.
class EdgeFinder {
public:
    struct Edge {
        Vec3 from;
        Vec3 to;
        int length;
        const Outline* outline;
    };

    EdgeFinder(const GridLayout& layout, const Bodies& bodies, std::span<const Outline> outlines)
        : m_layout(layout), m_bodies(bodies), m_outlines(outlines),
          m_flat(layout.projection().isFlat()) {}

    void addEdges(const Slab& slab, int slot) {
        const auto& directions = m_layout.directions();
        m_slots = {slot, (slot + 1) % 3, (slot + 2) % 3};
        const auto& u = directions[m_slots[1]];
        const auto& v = directions[m_slots[2]];
        const int across = slab.sides[m_slots[1]];
        const int up = slab.sides[m_slots[2]];
        m_nearestRow = (u.edge[2] < 0 ? 1 : 0) + (v.edge[2] < 0 ? 2 : 0);
        // A flat block has only an upper side.
        for (int k = m_flat && slot == 0 ? 1 : 0; k <= up; ++k)
            for (int j = m_flat && slot == 1 ? 1 : 0; j <= across; ++j) {
                for (int row = 0; row < 4; ++row) {
                    const int atU = j - 1 + row % 2;
                    const int atV = k - 1 + row / 2;
                    const bool inside = atU >= 0 && atU < across && atV >= 0 && atV < up;
                    m_rows[row] = inside ? slab.first + atU * u.stride + atV * v.stride : -1;
                }
                m_start = slab.spot + u.edge * (j - 0.5) + v.edge * (k - 0.5) -
                          directions[slot].edge * 0.5;
                followLine(slab.sides[slot]);
            }
    }

    std::vector<Edge> edges;

private:
    using Four = std::array<int, 4>;

    const Outline& outlineOf(int body) const {
        return m_outlines[std::min<std::size_t>(body, m_outlines.size()) - 1];
    }

    void followLine(int length) {
        const int stride = m_layout.directions()[m_slots[0]].stride;
        Four before{};
        for (int at = 0, since = 0; at <= length; ++at) {
            Four here{};
            for (int row = 0; row < 4 && at < length; ++row)
                if (m_rows[row] >= 0) here[row] = m_bodies[m_rows[row] + at * stride];
            if (here == before) continue;
            for (int row = 0; row < 4; ++row)
                if (before[row] != 0) addStretch(before, row, since, at);
            before = here;
            since = at;
        }
    }

    void addStretch(const Four& four, int row, int from, int to) {
        unsigned held = 0;
        for (int other = 0; other < 4; ++other)
            if (four[other] == four[row]) held |= 1U << other;
        const bool smooth =
            held == 0b1111 || held == 0b0011 || held == 0b1100 || held == 0b0101 || held == 0b1010;
        if (smooth || std::countr_zero(held) != row) return;
        const Outline& outline = outlineOf(four[row]);
        const int cover = four[m_nearestRow];
        if (!m_flat && cover != 0 && outlineOf(cover).rank >= outline.rank) return;

        const auto& directions = m_layout.directions();
        const auto& along = directions[m_slots[0]];
        Vec3 toEdge;
        toEdge[m_slots[1]] = 0.5 - row % 2;
        toEdge[m_slots[2]] = row < 2 ? 0.5 : -0.5;
        // Drawn just inside its body, so that two that touch both show their colours.
        Vec3 start = m_start;
        for (const int slot : {m_slots[1], m_slots[2]})
            if (outline.floats || (m_flat && slot < 2))
                start = start - directions[slot].edge *
                                    (toEdge[slot] * outline.pen.width / m_layout.pitch());
        const auto isHidden = [&](int at) {
            return outline.floats && !m_flat &&
                   bodyInFront(m_layout, m_bodies, m_rows[row] + at * along.stride, toEdge) != 0;
        };
        for (int at = from, since = from; at <= to; ++at) {
            if (at < to && !isHidden(at)) continue;
            if (at > since)
                edges.push_back(
                    {start + along.edge * since, start + along.edge * at, at - since, &outline});
            since = at + 1;
        }
    }

    const GridLayout& m_layout;
    const Bodies& m_bodies;
    std::span<const Outline> m_outlines;
    bool m_flat;

    // The line being followed.
    std::array<int, 3> m_slots{};   ///< along it, and the two across it
    std::array<PartId, 4> m_rows{}; ///< the first node of each; -1 outside the slab
    int m_nearestRow = 0;
    Vec3 m_start;
};

} // namespace

int bodyInFront(const GridLayout& layout, const Bodies& bodies, PartId node, const Vec3& offset) {
    if (layout.isRotating() || layout.projection().isFlat()) return 0;
    const auto& directions = layout.directions();
    std::array<int, 3> place{};
    for (int slot = 0; slot < 3; ++slot)
        place[slot] = layout.grid().coordinate(node, layout.projection().order[slot]);
    int body = 0;
    for (int step = 1;; ++step) {
        PartId met = node;
        for (int slot = 0; slot < 3; ++slot) {
            const double toEye = -directions[slot].edge[2] / layout.pitch();
            const int moved = static_cast<int>(std::floor(offset[slot] + toEye * 0.4 * step + 0.5));
            const int at = place[slot] + moved;
            if (at < 0 || at >= directions[slot].side ||
                (slot == 0 && moved != 0 && layout.isExploded()))
                return body;
            met += moved * directions[slot].stride;
        }
        if (bodies[met] != 0) body = bodies[met];
    }
}

void drawOutlines(GridScene& scene, const Bodies& bodies, std::span<const Outline> outlines) {
    constexpr std::size_t kMostEdges = 9000;
    const GridLayout& layout = scene.layout;
    if (outlines.empty()) return;
    EdgeFinder finder(layout, bodies, outlines);
    for (const Slab& slab : slabsIn(layout, scene.view()))
        for (int slot = 0; slot < (layout.projection().isFlat() ? 2 : 3); ++slot) {
            finder.addEdges(slab, slot);
            if (finder.edges.size() > kMostEdges) return;
        }
    for (const auto& [from, to, length, outline] : finder.edges) {
        const Vec3 lift = scene.lift(outline->rank);
        const int dashes =
            outline->dashed ? std::clamp(static_cast<int>(length * layout.pitch() / 11), 1, 60) : 1;
        const Vec3 each = (to - from) * (1 / (dashes - 0.35));
        for (int dash = 0; dash < dashes; ++dash)
            scene.sketch.line(from + lift + each * dash, from + lift + each * (dash + 0.65),
                              outline->pen);
    }
}

} // namespace toroscope
