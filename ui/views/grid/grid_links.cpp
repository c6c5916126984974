#include "ui/views/grid/grid_links.h"

#include "ui/model/palette.h"
#include "ui/views/grid/grid_scene.h"

#include <algorithm>

namespace toroscope {
namespace {

class GridLinkDrawing {
public:
    GridLinkDrawing(GridScene& scene, const Subject& subject, const GridContent& content)
        : m_scene(scene), m_subject(subject), m_content(content), m_layout(scene.layout),
          m_grid(scene.layout.grid()),
          m_width(m_layout.isRotating() ? (m_grid.nodeCount() > 100 ? 1 : 1.6)
                                        : std::clamp(m_layout.pitch() / 22, 1.0, 3.5)) {}

    void drawWorkingLinks() {
        const double margin = m_layout.pitch() * (m_layout.isRotating() ? 4 : 1);
        const QRectF area = m_scene.view().adjusted(-margin, -margin, margin, margin);
        const int axes = m_layout.isRotating() ? m_layout.projection().axes()
                                               : m_layout.projection().blockAxes();
        m_layout.forEachNodeIn(area, [&](PartId node, const Vec3& /*spot*/) {
            for (int slot = 0; slot < axes; ++slot)
                for (const bool backward : {false, true}) {
                    const auto hop =
                        m_grid.hopFrom(node, m_layout.projection().order[slot], backward);
                    if (hop && (!backward || isDrawnAsStubs(*hop))) drawWorkingLink(*hop);
                }
        });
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
    /// Drawn whole, a block's wrap-around links would cross all its others.
    bool isDrawnAsStubs(const Hop& hop) const { return wrapsRound(hop) && !m_layout.isRotating(); }

    void drawWorkingLink(const Hop& hop) {
        const NodeLook& from = m_content.nodes.of(hop.from);
        const NodeLook& to = m_content.nodes.of(hop.to);
        if (from.size == 0 || to.size == 0 || m_subject.isDown(m_grid.linkOf(hop))) return;
        if (m_scene.crowded && (from.rank == ranks::kHollow || to.rank == ranks::kHollow)) return;
        Wire wire = shadowOfHop(m_scene, hop);
        if (isDrawnAsStubs(hop))
            wire = {hop, wire.from,
                    wire.from + m_layout.stepAlong(hop.axis) * (hop.backward ? -0.6 : 0.6)};
        draw(wire, penOf(hop, from, to), std::min(m_scene.rankOf(from), m_scene.rankOf(to)));
    }

    Pen penOf(const Hop& hop, const NodeLook& from, const NodeLook& to) const {
        const bool sparse = m_layout.projection().isFlat() || m_grid.nodeCount() <= 100;
        const Pen idle{sparse ? colours().freeLink
                              : mixed(colours().freeLink, colours().paper, 0.45),
                       m_width};
        if (m_subject.hasHeat()) {
            const Impact::Level level = m_subject.heatOf(m_grid.linkOf(hop));
            return level == Impact::Level::Harmless ? idle : Pen{heatColour(level), m_width + 1};
        }
        if (const auto& loads = m_content.loads) {
            const double share = loads->on(hop) / loads->top();
            return share > 0 ? Pen{loadColour(share), m_width * (1.2 + 2.6 * share)}
                             : Pen{colours().rule, 1};
        }
        const bool within = from == to && from.size == 1;
        return within ? Pen{QColor(from.colour).darker(presentLook() == Look::Dark ? 90 : 125),
                            m_width * 1.3}
                      : idle;
    }

    void draw(Wire wire, const Pen& pen, int rank, bool dashed = false) {
        const int stretches = dashed ? (wire.stretches() > 1 ? 11 : 5) : wire.stretches();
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
    drawing.drawSingledOutLinks();
    drawing.listCallouts();
}

} // namespace toroscope
