#pragma once

#include <compare>
#include <span>
#include <vector>

namespace toroscope::topology {

/// Full duplex, with `a` < `b`.
struct Link {
    int a;
    int b;

    auto operator<=>(const Link&) const = default;
};

/// One direction of a link.
struct Arc {
    int to;
    int link;
};

/// An undirected graph. The terminals are its first nodes, and the rest are pure switches.
class Graph {
public:
    /// The `failed` links keep their numbers, but have no arcs.
    Graph(int nodes, int terminals, std::vector<Link> links, std::span<const int> failed = {});

    int nodeCount() const { return static_cast<int>(m_firstArc.size()) - 1; }
    int terminalCount() const { return m_terminals; }
    bool isTerminal(int node) const { return node < m_terminals; }
    /// Failed ones too.
    const std::vector<Link>& links() const { return m_links; }
    int workingLinkCount() const { return static_cast<int>(m_arcs.size() / 2); }
    std::span<const Arc> arcsOf(int node) const {
        return {m_arcs.data() + m_firstArc[node], m_arcs.data() + m_firstArc[node + 1]};
    }
    int degreeOf(int node) const { return m_firstArc[node + 1] - m_firstArc[node]; }
    /// A working link, or kNone.
    int linkBetween(int from, int to) const;
    /// What one visit to every node and arc costs, in an Effort's steps.
    double sweepSteps() const { return static_cast<double>(m_arcs.size() + m_firstArc.size()); }

private:
    int m_terminals;
    std::vector<Link> m_links;
    std::vector<int> m_firstArc;
    std::vector<Arc> m_arcs;
};

/// No such node or link; or the hops to a node that cannot be reached.
inline constexpr int kNone = -1;

/// Breadth-first search, which keeps its memory from one source to the next.
class Sweep {
public:
    explicit Sweep(const Graph& graph) : m_graph(graph), m_order(graph.nodeCount()) {}

    void from(int source);
    const std::vector<int>& hops() const { return m_hops; }
    /// The nodes reached, nearest first.
    std::span<const int> order() const { return {m_order.data(), m_reached}; }

private:
    const Graph& m_graph;
    std::vector<int> m_hops;
    std::vector<int> m_order;
    std::size_t m_reached = 0;
};

std::vector<int> hopsFrom(const Graph& graph, int source);
/// How many groups the terminals fall into, with no path from one to another.
int pieceCount(const Graph& graph);

} // namespace toroscope::topology
