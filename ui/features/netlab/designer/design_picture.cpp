#include "ui/features/netlab/designer/design_picture.h"

#include "core/base/phrases.h"
#include "core/lab/design/design_report.h"
#include "ui/features/netlab/graph/graph_layout.h"
#include "ui/features/netlab/graph/graph_view.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace toroscope {
namespace {

/// More would be slow to lay out, and a blur.
constexpr std::int64_t kMostDrawnBundles = 60'000;

QColor edgeSwitchColour() {
    return distinctColour(0);
}

QColor coreSwitchColour() {
    return distinctColour(1);
}

GraphDrawing tooLargeToDraw() {
    return {.notice = "Too large to draw. Its figures are all computed."};
}

/// With the switches filled in order.
std::string nodesOnSwitchText(int index, int nodePorts, int nodes) {
    const auto held =
        std::clamp<std::int64_t>(nodes - std::int64_t{index} * nodePorts, 0, nodePorts);
    return fmt::format("{} of {} in use", held, counted(nodePorts, "node port"));
}

GraphDrawing starDrawing(int nodes, int ports) {
    if (nodes > kMostDrawnBundles) return tooLargeToDraw();
    GraphDrawing drawing;
    drawing.nodes.resize(nodes);
    layOutCircle(drawing);
    drawing.nodes.push_back(
        {.colour = edgeSwitchColour(), .radius = std::max(0.4, nodes / 50.0), .square = true});
    for (int node = 0; node < nodes; ++node)
        drawing.links.push_back({node, nodes});
    drawing.hoverTextOf = [=](GraphPart part) {
        if (part.kind == GraphPart::Kind::Link) return QString("A node's cable");
        return part.index < nodes ? QString("Node %1").arg(part.index)
                                  : qText("The switch: " + nodesOnSwitchText(0, ports, nodes));
    };
    return drawing;
}

GraphDrawing drawingOfDesign(const design::TorusDesign& torus, const design::Request& request) {
    if (torus.switches / request.rails * std::ssize(torus.shape) > kMostDrawnBundles)
        return tooLargeToDraw();
    const topology::Lattice lattice{torus.shape, true};
    const topology::Graph graph = topology::graphOf(lattice);
    GraphDrawing drawing = layOutGraph(lattice, graph);
    for (int index = 0; index < torus.leastSwitches; ++index)
        drawing.nodes[index].colour = edgeSwitchColour();
    drawing.hoverTextOf = [=, links = graph.links()](GraphPart part) {
        if (part.kind == GraphPart::Kind::Node)
            return qText(
                fmt::format("Switch ({}): {}", fmt::join(lattice.coordinatesOf(part.index), ", "),
                            nodesOnSwitchText(part.index, torus.nodePorts, request.nodes)));
        // On a side of 2, both directions reach the same neighbour.
        const int bundles = lattice.sides[lattice.axisOf(links[part.index])] == 2 ? 2 : 1;
        return qText(counted(bundles * torus.bundle, "cable"));
    };
    return drawing;
}

GraphDrawing drawingOfDesign(const design::FatTreeDesign& tree, const design::Request& request) {
    if (std::int64_t{tree.edges} * tree.cores > kMostDrawnBundles) return tooLargeToDraw();
    GraphDrawing drawing{.flat = true};
    const double width = std::max({tree.edges, tree.cores, 6});
    const auto addRow = [&](int count, double height, const QColor& colour, bool isCore) {
        for (int place = 0; place < count; ++place)
            drawing.nodes.push_back(
                {.at = {width * (place + 0.5) / count, 0, height},
                 .colour = colour,
                 .radius = 0.38 * std::min(width / count, std::max(1.0, width / 16)),
                 .square = isCore});
    };
    addRow(tree.edges, 0, edgeSwitchColour(), false);
    addRow(tree.cores, 0.3 * width, coreSwitchColour(), true);
    // In a crowd the links merge, so those of one switch stand for all.
    constexpr int kMostPlainLinks = 60;
    const bool isCrowded = tree.edges * tree.cores > kMostPlainLinks;
    for (int core = 0; core < tree.cores; ++core) {
        for (int edge = 0; edge < tree.edges; ++edge) {
            DrawnLink link{edge, tree.edges + core};
            if (isCrowded) link.colour = edge == 0 ? edgeSwitchColour() : colours().rule;
            if (isCrowded && edge == 0) link.look = DrawnLink::Look::Raised;
            drawing.links.push_back(link);
        }
    }
    drawing.hoverTextOf = [=](GraphPart part) {
        const auto bundleTo = [&](int core) {
            return core + 1 == tree.cores ? tree.lastBundle : tree.bundle;
        };
        if (part.kind == GraphPart::Kind::Link)
            return qText(counted(bundleTo(part.index / tree.edges), "cable"));
        if (part.index < tree.edges)
            return qText("Edge switch: " +
                         nodesOnSwitchText(part.index, tree.nodePorts, request.nodes));
        return qText(fmt::format("{}: {} in use", tree.coreName,
                                 counted(tree.edges * bundleTo(part.index - tree.edges), "port")));
    };
    return drawing;
}

QString pictureKey(const QColor& colour, const QString& shape, const QString& text) {
    return QString(" &nbsp; <span style='color:%1'>%2</span> %3").arg(colour.name(), shape, text);
}

QString keyOfDesign(const design::TorusDesign& torus, int rails) {
    if (torus.leastSwitches == torus.switches / rails)
        return pictureKey(edgeSwitchColour(), "●", "switch");
    return pictureKey(edgeSwitchColour(), "●", "needed") +
           pictureKey(colours().freeLink, "○", "to fill it");
}

QString keyOfDesign(const design::FatTreeDesign& /*tree*/, int /*rails*/) {
    return pictureKey(coreSwitchColour(), "■", "core") +
           pictureKey(edgeSwitchColour(), "●", "edge");
}

} // namespace

DesignPicture::DesignPicture(const QString& name, QString title)
    : m_title(std::move(title)), m_heading(new QLabel), m_view(new GraphView("design " + name)),
      m_wiring(plainLabel("design " + name + " wiring")) {
    m_view->setAccessibleName(m_title);
    // The key is not a legend in the view, which would cover much of so small a picture.
    m_heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_wiring->setAlignment(Qt::AlignTop);
    followLook(this, [this] { m_wiring->setMinimumHeight(2 * fontMetrics().lineSpacing()); });
    columnLayout({m_heading, {m_view, 1}, m_wiring},
                 {.owner = this, .margins = kNoMargins, .spacing = 3});
}

template <typename Design>
void DesignPicture::presentAny(const design::Attempt<Design>& attempt,
                               const design::Request& request) {
    const auto& design = attempt.design;
    GraphDrawing drawing{.notice = "No " + m_title.toLower() + " can be built"};
    QString heading = "<b>" + m_title + "</b>";
    if (design) {
        drawing = design->isStar() ? starDrawing(request.nodes, design->nodePorts)
                                   : drawingOfDesign(*design, request);
        if (request.rails > 1) heading += ", one rail";
        heading += design->isStar() ? pictureKey(edgeSwitchColour(), "■", "switch") +
                                          pictureKey(colours().freeLink, "○", "node")
                                    : keyOfDesign(*design, request.rails);
    }
    if (drawing.nodes.size() != m_view->drawing().nodes.size()) m_view->resetCamera();
    drawing.key = heading;
    m_view->setDrawing(std::move(drawing));
    m_heading->setText(heading);
    m_wiring->setText(design ? qText(design::wiringText(*design)) : QString());
}

void DesignPicture::present(const design::Attempt<design::TorusDesign>& torus,
                            const design::Request& request) {
    presentAny(torus, request);
}

void DesignPicture::present(const design::Attempt<design::FatTreeDesign>& tree,
                            const design::Request& request) {
    presentAny(tree, request);
}

} // namespace toroscope
