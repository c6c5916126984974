#include "core/machine/graphs/graph.h"

#include <numeric>
#include <utility>

namespace toroscope::topology {

Graph::Graph(int nodes, int terminals, std::vector<Link> links, std::span<const int> failed)
    : m_terminals(terminals), m_links(std::move(links)), m_firstArc(nodes + 1) {
    std::vector<bool> isFailed(m_links.size());
    for (const int link : failed)
        isFailed[link] = true;
    for (int link = 0; link < std::ssize(m_links); ++link) {
        if (isFailed[link]) continue;
        ++m_firstArc[m_links[link].a + 1];
        ++m_firstArc[m_links[link].b + 1];
    }
    std::partial_sum(m_firstArc.begin(), m_firstArc.end(), m_firstArc.begin());
    m_arcs.resize(m_firstArc.back());
    std::vector<int> next = m_firstArc;
    for (int link = 0; link < std::ssize(m_links); ++link) {
        if (isFailed[link]) continue;
        const auto [a, b] = m_links[link];
        m_arcs[next[a]++] = {b, link};
        m_arcs[next[b]++] = {a, link};
    }
}

int Graph::linkBetween(int from, int to) const {
    for (const Arc& arc : arcsOf(from))
        if (arc.to == to) return arc.link;
    return kNone;
}

void Sweep::from(int source) {
    m_hops.assign(m_graph.nodeCount(), kNone);
    m_hops[source] = 0;
    m_order[0] = source;
    std::size_t reached = 1;
    for (std::size_t head = 0; head < reached; ++head) {
        const int further = m_hops[m_order[head]] + 1;
        for (const Arc& arc : m_graph.arcsOf(m_order[head])) {
            if (m_hops[arc.to] != kNone) continue;
            m_hops[arc.to] = further;
            m_order[reached++] = arc.to;
        }
    }
    m_reached = reached;
}

std::vector<int> hopsFrom(const Graph& graph, int source) {
    Sweep sweep(graph);
    sweep.from(source);
    return sweep.hops();
}

int pieceCount(const Graph& graph) {
    std::vector<bool> seen(graph.nodeCount());
    std::vector<int> open;
    int pieces = 0;
    for (int start = 0; start < graph.terminalCount(); ++start) {
        if (seen[start]) continue;
        ++pieces;
        seen[start] = true;
        open.push_back(start);
        while (!open.empty()) {
            const int node = open.back();
            open.pop_back();
            for (const Arc& arc : graph.arcsOf(node)) {
                if (seen[arc.to]) continue;
                seen[arc.to] = true;
                open.push_back(arc.to);
            }
        }
    }
    return pieces;
}

} // namespace toroscope::topology
