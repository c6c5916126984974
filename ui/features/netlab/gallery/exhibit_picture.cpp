#include "ui/features/netlab/gallery/exhibit_picture.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "ui/features/netlab/graph/graph_layout.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/html.h"

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

constexpr int kMostDrawnNodes = 200'000;
constexpr int kMostDrawnLinks = 1'000'000;

QString exhibitSwatch(const QColor& colour) {
    return "<span style='color:" + colour.name() + "'>■</span>&nbsp;";
}

/// Colours one picture, and gathers the sentences that explain it.
class ExhibitPainter {
public:
    ExhibitPainter(const topology::Account& account, GraphDrawing& drawing)
        : m_network(account.network), m_figures(account.figures), m_drawing(drawing) {}

    QStringList sentences;

    void paintLoads() {
        if (m_figures.loads.empty()) return;
        const double most = *m_figures.maxLoad;
        double least = most;
        for (int link = 0; link < std::ssize(m_figures.loads); ++link)
            if (!m_network.isFailed(link)) least = std::min(least, m_figures.loads[link]);
        const bool isEven = least > most * (1 - 1e-9);
        // The scale starts at the least load, or the few links that a failure burdens would not
        // show.
        const auto shareOf = [=](double load) {
            return isEven ? 1 : std::max(0.0, (load - least) / (most - least));
        };
        for (std::size_t link = 0; link < m_figures.loads.size(); ++link) {
            const double load = m_figures.loads[link];
            m_drawing.links[link].colour = colourOfLoad(shareOf(load));
            m_drawing.links[link].width = 1 + 1.8 * load / most;
        }
        const auto key = [&](double load) {
            return exhibitSwatch(colourOfLoad(shareOf(load))) +
                   QString::number(load, 'f', load < 1000 ? 1 : 0);
        };
        sentences << (isEven ? "Every link carries " + key(least) + '.'
                             : "Loads run from " + key(least) + " to " + key(most) + '.');
    }

    void paintCut(bool withLinks) {
        if (!m_figures.bisection) return;
        const topology::Sides& sides = m_figures.bisection->witness;
        for (std::size_t node = 0; node < sides.size(); ++node)
            m_drawing.nodes[node].colour = distinctColour(sides[node]);
        // A circulant's halves are scattered round its circle, where no cut could be seen.
        if (std::holds_alternative<topology::Circulant>(m_network.shape())) {
            std::vector<int> order(sides.size());
            std::iota(order.begin(), order.end(), 0);
            std::ranges::stable_partition(order, [&](int node) { return sides[node] == 0; });
            placeOnCircle(m_drawing, order, m_figures.nodes / 2);
        }
        if (!withLinks) return;
        const QColor colour = ghostColour(Ghost::Kind::Alternative);
        raise(cutLinks(m_network.working(), sides), colour, 2.4);
        sentences << exhibitSwatch(colour) +
                         htmlText(bisectionText(m_network.spec(), *m_figures.bisection));
    }

    /// Among all the links the twist is hard to follow, so one ring stands for the rest.
    void paintTwist(const topology::TwistedTorus& torus) {
        const int axis = static_cast<int>(std::ranges::min_element(torus.plain.sides) -
                                          torus.plain.sides.begin());
        std::vector<int> ring;
        for (int node = 0; ring.empty() || node != 0; node = torus.next(node, axis)) {
            ring.push_back(m_network.intact().linkBetween(node, torus.next(node, axis)));
            m_drawing.nodes[node].colour = colours().accent;
        }
        raise(ring, colours().accent, 3);
        sentences << exhibitSwatch(colours().accent) +
                         QString(
                             "A row of %1 does not close on itself, but leads into the row half "
                             "way along. So the heavy ring has %2 nodes.")
                             .arg(torus.shortSide())
                             .arg(ring.size());
        if (const auto& preset = m_network.spec().preset)
            sentences << html::muted(htmlText(preset->description));
    }

    void paintShells(int from, const std::vector<int>& hops) {
        constexpr int kMostListed = 10;
        const double farthest = std::max(std::ranges::max(hops), 1);
        const auto colourOf = [farthest](int hop) {
            return occupancyColour(1 - 0.85 * hop / farthest);
        };
        for (std::size_t node = 0; node < hops.size(); ++node)
            m_drawing.nodes[node].colour =
                hops[node] == topology::kNone ? colours().cutOff : colourOf(hops[node]);
        const std::vector<int> sizes = shellSizes(m_network.working(), hops);
        QStringList shells;
        for (int hop = 1; hop < std::ssize(sizes); ++hop) {
            if (shells.size() == kMostListed - 1 && hop + 1 < std::ssize(sizes)) {
                shells << "…";
                hop = static_cast<int>(sizes.size()) - 1;
            }
            if (sizes[hop] == 0) continue;
            shells << exhibitSwatch(colourOf(hop)) + qText(withCommas(sizes[hop])) +
                          "&nbsp;at&nbsp;" + QString::number(hop);
        }
        if (const int lost = m_figures.terminals - std::reduce(sizes.begin(), sizes.end()))
            shells << exhibitSwatch(colours().cutOff) + qText(withCommas(lost)) + " cut off";
        sentences << "Terminals by hops from " + nameOf(from) + ": " + shells.join(", ") + '.';
        m_drawing.labelOf = [hops](int node) {
            return hops[node] == topology::kNone ? QString() : QString::number(hops[node]);
        };
    }

    void paintRoute(int from, int to, const std::optional<topology::RoutingTable>& table) {
        const auto route = shortestRoute(m_network.working(), from, to);
        if (!route) {
            sentences << "No path joins " + nameOf(from) + " and " + nameOf(to) + '.';
            return;
        }
        const QColor pale = mixed(colours().route, colours().paper, 0.6);
        raise(route->otherLinks, pale, 2);
        raise(route->links, pale, 2);
        std::vector<int> taken = route->links;
        QString text =
            nameOf(from) + " to " + nameOf(to) + ": " + qText(counted(std::ssize(taken), "hop"));
        if (table) {
            const auto followed = followTable(m_network.working(), *table, from, to);
            taken = followed.links;
            text = "By the table: " + htmlText(tableRouteText(m_network, followed));
        }
        raise(taken, colours().route, 4);
        for (const int link : taken)
            for (const int end : {m_drawing.links[link].a, m_drawing.links[link].b})
                m_drawing.nodes[end].colour = colours().route;
        sentences << exhibitSwatch(colours().route) + text + '.'
                  << exhibitSwatch(pale) + "Shortest paths: " + qText(route->pathCount) + '.';
    }

private:
    /// The scale's palest end would not show as a line.
    static QColor colourOfLoad(double share) { return loadColour(0.2 + 0.8 * share); }

    QString nameOf(int node) const { return htmlText(m_network.nodeName(node)); }

    void raise(std::span<const int> links, const QColor& colour, double width) {
        constexpr std::size_t kMostRaised = 20'000;
        for (const int index : links) {
            DrawnLink& link = m_drawing.links[index];
            link.colour = colour;
            link.width = width;
            if (links.size() <= kMostRaised) link.look = DrawnLink::Look::Raised;
        }
    }

    const topology::Interconnect& m_network;
    const topology::Figures& m_figures;
    GraphDrawing& m_drawing;
};

/// `hops` is empty unless a node is chosen.
QString exhibitHoverText(const topology::Account& account, const std::vector<int>& hops,
                         GraphPart part) {
    const topology::Interconnect& network = account.network;
    const int index = part.index;
    if (part.kind == GraphPart::Kind::Link) {
        QString name = "Link " + qText(network.linkName(index));
        if (network.isFailed(index)) return name + "\nFailed";
        if (account.figures.loads.empty()) return name;
        return name + QString("\nLoad %1").arg(account.figures.loads[index], 0, 'f', 2);
    }
    QString text = (network.intact().isTerminal(index) ? "Node " : "Switch ") +
                   qText(network.nodeName(index)) + '\n' +
                   qText(counted(network.working().degreeOf(index), "working link"));
    if (!hops.empty() && hops[index] != 0)
        text += hops[index] == topology::kNone
                    ? QString("\nCut off from the chosen node")
                    : '\n' + qText(counted(hops[index], "hop")) + " from the chosen node";
    return text;
}

} // namespace

bool isSmallEnoughToDraw(const topology::Graph& graph) {
    return graph.nodeCount() <= kMostDrawnNodes && std::ssize(graph.links()) <= kMostDrawnLinks;
}

ExhibitPicture pictureOfExhibit(const TopologyAccountPtr& account, const ExhibitMarks& marks) {
    const topology::Interconnect& network = account->network;
    ExhibitPicture picture;
    GraphDrawing& drawing = picture.drawing;
    if (!isSmallEnoughToDraw(network.intact())) {
        drawing.notice =
            qText("Too large to draw: a picture holds " + withCommas(kMostDrawnNodes) +
                  " nodes and " + withCommas(kMostDrawnLinks) + " links. Its figures are below.");
        return picture;
    }
    drawing = layOutGraph(network.shape(), network.intact());
    drawing.labelOf = [account](int node) {
        return account->network.intact().isTerminal(node) ? qText(account->network.nodeName(node))
                                                          : QString();
    };
    ExhibitPainter painter(*account, drawing);
    if (account->figures.pieces > 1)
        painter.sentences
            << QString("<b>Disconnected: %1 pieces.</b>").arg(account->figures.pieces);
    if (const auto* torus = std::get_if<topology::TwistedTorus>(&network.shape());
        torus != nullptr && !marks.loads && !marks.cut && !marks.from)
        painter.paintTwist(*torus);
    if (marks.loads) painter.paintLoads();
    if (marks.cut) painter.paintCut(!marks.from);
    const auto hops = std::make_shared<std::vector<int>>();
    if (marks.from) {
        *hops = hopsFrom(network.working(), *marks.from);
        drawing.nodes[*marks.from].chosen = true;
        drawing.nodes[marks.to.value_or(*marks.from)].chosen = true;
        if (marks.to)
            painter.paintRoute(*marks.from, *marks.to, marks.table);
        else
            painter.paintShells(*marks.from, *hops);
    }
    for (const int link : network.failed())
        drawing.links[link].look = DrawnLink::Look::Failed;

    drawing.hoverTextOf = [account, hops](GraphPart part) {
        return exhibitHoverText(*account, *hops, part);
    };
    const topology::Spec& spec = network.spec();
    picture.caption =
        painter.sentences.empty()
            ? html::muted(htmlText(spec.preset ? spec.preset->description : spec.family->help))
            : painter.sentences.join(' ');
    drawing.key = "<b>" + htmlText(spec.title) + ".</b> " + picture.caption;
    return picture;
}

} // namespace toroscope
