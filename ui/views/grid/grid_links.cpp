#include "ui/views/grid/grid_links.h"

#include "ui/model/palette.h"
#include "ui/views/grid/block_links.h"
#include "ui/views/grid/grid_scene.h"

#include <algorithm>
#include <set>

namespace toroscope {
namespace {

class GridLinkDrawing {
public:
    GridLinkDrawing(GridScene& scene, const Subject& subject, const GridContent& content)
        : m_scene(scene), m_subject(subject), m_content(content), m_layout(scene.layout),
          m_grid(scene.layout.grid()),
          m_width(m_layout.isRotating() ? std::clamp(16 / std::sqrt(m_grid.nodeCount()), 1.2, 3.0)
                                        : std::clamp(m_layout.pitch() / 20, 1.2, 3.5)) {}

    void drawWorkingLinks() {
        const double margin = m_layout.pitch();
        const QRectF area = drawsEveryAxis() ? m_layout.bounds() : m_scene.view();
        const Projection& projection = m_layout.projection();
        const int axes = drawsEveryAxis() ? projection.axes() : projection.blockAxes();
        // A loop runs past nodes in sight even when both its ends are out of it.
        std::set<std::pair<PartId, int>> loops;
        m_layout.forEachNodeIn(area.adjusted(-margin, -margin, margin, margin),
                               [&](PartId node, const Vec3& /*spot*/) {
                                   for (int slot = 0; slot < axes; ++slot) {
                                       const int axis = projection.order[slot];
                                       const int toLast =
                                           m_grid.side(axis) - 1 - m_grid.coordinate(node, axis);
                                       if (toLast > 0)
                                           drawWorkingLink(*m_grid.hopFrom(node, axis, false));
                                       if (m_grid.wraps(axis))
                                           loops.emplace(node + toLast * m_grid.stride(axis), axis);
                                   }
                               });
        for (const auto& [last, axis] : loops) {
            const Hop hop = *m_grid.hopFrom(last, axis, false);
            drawWorkingLink(hop);
            if (isDrawnAsStubs(hop)) drawWorkingLink({hop.to, hop.from, axis, true});
        }
    }

    /// Otherwise only the links within blocks are drawn one by one.
    bool drawsEveryAxis() const {
        constexpr int kMostNodes = 32;
        return m_layout.isRotating() || (m_scene.linked && !m_layout.projection().hidesAxes() &&
                                         m_grid.nodeCount() <= kMostNodes);
    }

    void drawSingledOutLinks() {
        constexpr int kMostDashed = 500;
        for (const PartId link : m_content.weakLinks)
            if (const auto wire = wireOf(m_scene, m_grid.endsOf(link));
                wire && !m_subject.isDown(link))
                draw(*wire, {heatColour(m_subject.heatOf(link)), m_width + 1.5}, ranks::kGhost);
        const auto& outages = m_subject.snapshot().outages;
        const auto firstLink = outages.lower_bound(m_grid.nodeCount());
        const bool few = std::distance(firstLink, outages.end()) <= kMostDashed;
        for (auto each = firstLink; each != outages.end(); ++each) {
            auto wire = wireOf(m_scene, m_grid.endsOf(each->first));
            if (!wire) continue;
            if (!few) wire->bow = {};
            // It is drawn over everything, so it stops short of its nodes.
            if (m_scene.linked && !m_layout.isRotating() && wire->stretches() == 1 && !wire->stub)
                wire = Wire{wire->hop, wire->at(0.2), wire->at(0.8)};
            draw(*wire, {colours().failure, m_width + (few ? 1.8 : 0)}, ranks::kOutage, few);
        }
    }

    void listCallouts() {
        using Role = Callout::Role;
        const auto add = [&](const Hop& hop, Role role) {
            if (const auto wire = wireOf(m_scene, hop)) m_scene.callouts.push_back({*wire, role});
        };
        if (const auto node = m_subject.selectedUnit()) {
            if (!m_subject.secondNode() && m_layout.isPresent(*node))
                for (const Hop& hop : m_grid.neighbours(*node))
                    add(hop, Role::Neighbour);
        } else if (const auto link = m_subject.selectedPart()) {
            add(m_grid.endsOf(*link), Role::Selected);
        }
        for (const Hop& hop : m_content.route)
            m_scene.callouts.push_back(
                {shadowOfHop(m_scene, hop), Role::Route,
                 m_layout.isPresent(hop.from) && m_layout.isPresent(hop.to)});
        if (const auto& hop = m_content.bottleneck) {
            const auto wire = wireOf(m_scene, *hop);
            m_scene.callouts.push_back(
                {wire.value_or(shadowOfHop(m_scene, *hop)), Role::Bottleneck, wire.has_value()});
        }
    }

private:
    bool isCrowd() const { return !m_layout.projection().isFlat() && m_grid.nodeCount() > 32; }

    /// Drawn whole, the wrap-around links inside a block would cross all its others.
    bool isDrawnAsStubs(const Hop& hop) const {
        return wrapsRound(hop) && !m_layout.isRotating() &&
               (!m_scene.looped || (isCrowd() && !isOnFrame(hop)));
    }

    void drawWorkingLink(const Hop& hop) {
        const NodeLook& from = m_content.nodes.of(hop.from);
        const NodeLook& to = m_content.nodes.of(hop.to);
        if (from.size == 0 || to.size == 0 || m_subject.isDown(m_grid.linkOf(hop))) return;
        Wire wire = shadowOfHop(m_scene, hop);
        if (isDrawnAsStubs(hop))
            wire = {hop, wire.from,
                    wire.from + m_layout.stepAlong(hop.axis) * (hop.backward ? -0.6 : 0.6)};
        // The many links between cubes pass behind the cubes.
        const bool behind =
            m_grid.nodeCount() > 32 && !m_layout.isBlockAxis(hop.axis) && !m_content.nodes.graded;
        if (behind && !isOnFrame(hop)) {
            wire.from[2] += m_layout.depth();
            wire.to[2] += m_layout.depth();
        }
        draw(wire, penOf(hop),
             behind ? ranks::kHollow : std::min(m_scene.rankOf(from), m_scene.rankOf(to)));
    }

    /// Whether the link runs along an edge of its cube, or between the corners of two cubes.
    bool isOnFrame(const Hop& hop) const {
        for (int slot = 0; slot < m_layout.projection().blockAxes(); ++slot) {
            const int axis = m_layout.projection().order[slot];
            const int at = m_grid.coordinate(hop.from, axis);
            if (axis != hop.axis && at > 0 && at < m_grid.side(axis) - 1) return false;
        }
        return !wrapsRound(hop) || m_layout.isBlockAxis(hop.axis);
    }

    Pen penOf(const Hop& hop) const {
        const Pen idle{colours().freeLink, m_width * 0.7};
        if (m_subject.hasHeat()) {
            const Impact::Level level = m_subject.heatOf(m_grid.linkOf(hop));
            return level == Impact::Level::Harmless ? idle : Pen{heatColour(level), m_width + 1};
        }
        if (const auto& loads = m_content.loads) {
            const double share = loads->on(hop) / loads->top();
            return share > 0 ? Pen{loadColour(share), m_width * (1.2 + 2.6 * share)}
                             : Pen{colours().rule, 1};
        }
        // In a crowd the frame of each cube carries the shape, and the rest stands back.
        const bool crowd = isCrowd();
        const bool minor = crowd && !isOnFrame(hop);
        const bool between = !m_layout.isBlockAxis(hop.axis);
        // The links between copies are long, and would drown the shape that is copied.
        const bool isLong = between && (crowd || !m_layout.isRotating() ||
                                        m_layout.projection().slotOf(hop.axis) > 3);
        double strength = minor ? (between ? 0.1 : 0.4) : isLong ? 0.5 : 0.9;
        if (m_subject.selectedUnit() || !m_subject.marks().empty()) strength *= 0.45;
        const bool thin = minor || isLong || wrapsRound(hop);
        return {mixed(colours().background, axisColour(hop.axis), strength),
                std::max(m_width * (thin ? 0.65 : 1), 1.0)};
    }

    void draw(Wire wire, const Pen& pen, int rank, bool dashed = false) {
        const int stretches =
            dashed && !wire.isLoop() ? (wire.stretches() > 1 ? 11 : 5) : wire.stretches();
        m_path.clear();
        for (int index = 0; index <= stretches; ++index)
            m_path.push_back(wire.at(1.0 * index / stretches) + m_scene.lift(rank));
        if (dashed)
            m_scene.sketch.dashes(m_path, pen);
        else
            m_scene.sketch.stroke(m_path, pen);
        wire.rank = rank;
        m_scene.wires.push_back(wire);
    }

    GridScene& m_scene;
    const Subject& m_subject;
    const GridContent& m_content;
    const GridLayout& m_layout;
    const Grid& m_grid;
    double m_width;
    std::vector<Vec3> m_path;
};

} // namespace

void drawGridLinks(GridScene& scene, const Subject& subject, const GridContent& content) {
    GridLinkDrawing drawing(scene, subject, content);
    if (scene.linked && !scene.transit) drawing.drawWorkingLinks();
    if (!scene.transit && !content.paging && !drawing.drawsEveryAxis())
        drawBlockLinks(scene, !content.nodes.graded && content.route.empty());
    drawing.drawSingledOutLinks();
    drawing.listCallouts();
}

} // namespace toroscope
