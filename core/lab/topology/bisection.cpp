#include "core/lab/topology/bisection.h"

#include "core/base/random.h"
#include "core/lab/topology/cuts.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace toroscope::topology {
namespace {

/// Refines one cut after another, and keeps the best.
class CutContest {
public:
    CutContest(const Interconnect& network, const Effort& effort, Bisection& best)
        : m_network(network), m_graph(network.working()), m_effort(effort), m_best(best) {
        // Few cuts gain from more, and the user is waiting.
        constexpr double kShareOfEffort = 0.01;
        constexpr double kMostSteps = Effort::kUsualSteps;
        m_budget = std::min(effort.steps() * kShareOfEffort, kMostSteps);
    }

    bool wantsMore() const {
        return m_best.witness.empty() || (!m_best.isExact() && m_spent < m_budget);
    }

    void enter(Sides sides) {
        m_effort.report("the bisection", std::min(m_spent / m_budget, 1.0));
        const int width = refineCut(m_graph, sides, m_best.low, m_spent, m_effort.stop);
        if (width >= m_best.high) return;
        m_best.high = width;
        m_best.witness = std::move(sides);
    }

    /// Cuts a circle of all nodes into two arcs: from its start, and at each failed link. An arc
    /// begins at a multiple of `step`.
    void enterArcs(const std::vector<int>& order, int step) {
        const int nodes = static_cast<int>(order.size());
        std::vector<int> places(nodes);
        for (int place = 0; place < nodes; ++place)
            places[order[place]] = place;
        std::vector<int> starts{0};
        for (const int link : m_network.failed()) {
            const auto [near, far] =
                std::minmax(places[m_graph.links()[link].a], places[m_graph.links()[link].b]);
            const int start = (far - near > nodes / 2 ? near : far) / step * step;
            if (starts.size() < 8 && std::ranges::count(starts, start) == 0)
                starts.push_back(start);
        }
        for (const int start : starts) {
            if (!wantsMore()) return;
            Sides sides(nodes, 1);
            for (int place = 0; place < nodes / 2; ++place)
                sides[order[(start + place) % nodes]] = 0;
            enter(std::move(sides));
        }
    }

    /// Multiplying by u renumbers the circle. Those whose links become the shortest go first.
    void enterCutsOf(const Circulant& circulant) {
        const std::int64_t nodes = circulant.nodes;
        std::vector<std::pair<std::int64_t, int>> multipliers;
        for (int factor = 1; factor <= nodes / 2; ++factor) {
            std::int64_t length = 0;
            for (const std::int64_t generator : circulant.generators) {
                const std::int64_t reach = generator * factor % nodes;
                length += std::min(reach, nodes - reach) * (2 * generator == nodes ? 1 : 2);
            }
            multipliers.emplace_back(length, factor);
        }
        std::ranges::sort(multipliers);
        std::vector<int> order(nodes);
        for (const auto& [length, factor] : multipliers) {
            if (!wantsMore()) return;
            // Sorted by (factor × node mod nodes, node): each remainder comes `shared` times.
            const std::int64_t shared = std::gcd<std::int64_t>(factor, nodes);
            for (std::int64_t node = 0; node < nodes; ++node)
                order[node * factor % nodes + node * shared / nodes] = static_cast<int>(node);
            enterArcs(order, 1);
        }
    }

    /// Across each axis, longest first; a plane that must be shared is cut in the same way.
    void enterCutsOf(const Lattice& lattice) {
        std::vector<int> axes(lattice.sides.size());
        std::iota(axes.begin(), axes.end(), 0);
        std::ranges::stable_sort(axes, std::greater(), [&](int at) { return lattice.sides[at]; });
        for (std::size_t first = 0; first < axes.size() && wantsMore(); ++first) {
            std::swap(axes[0], axes[first]);
            std::vector<int> order{0};
            for (const int axis : axes) {
                const int stride = lattice.strideOf(axis);
                std::vector<int> finer;
                for (const int node : order)
                    for (int place = 0; place < lattice.sides[axis]; ++place)
                        finer.push_back(node + place * stride);
                order = std::move(finer);
            }
            enterArcs(order, lattice.nodeCount() / lattice.sides[axes[0]]);
        }
    }

    void enterCutsOf(const TwistedTorus& torus) { enterCutsOf(torus.plain); }

    /// Down the middle; and the worst-connected terminals against all else.
    void enterCutsOf(const FatTree& tree) {
        const int width = tree.width();
        Sides sides(m_graph.nodeCount());
        for (int level = 0; level <= tree.height; ++level)
            for (int label = 0; label < width; ++label)
                sides[tree.nodeAt(level, label)] = label < width / 2 ? 0 : 1;
        enter(sides);
        std::vector<int> terminals(width);
        std::iota(terminals.begin(), terminals.end(), 0);
        std::ranges::stable_sort(terminals, {}, [&](int node) { return m_graph.degreeOf(node); });
        sides.assign(sides.size(), 1);
        for (int place = 0; place < width / 2; ++place)
            sides[terminals[place]] = 0;
        enter(sides);
    }

    /// Whole groups, which cuts global links; and half of every group, which cuts local ones. A
    /// router's global links all lead to its mirror image in other groups, so those stay together.
    void enterCutsOf(const Dragonfly& fly) {
        std::vector<int> order(m_graph.nodeCount());
        std::iota(order.begin(), order.end(), 0);
        enterArcs(order, fly.routers);
        std::ranges::stable_sort(order, {}, [&](int node) {
            return std::min(node % fly.routers, fly.routers - 1 - node % fly.routers);
        });
        enterArcs(order, 1);
    }

    /// Between the upper rows and the lower.
    void enterCutsOf(const Butterfly& fly) {
        const int rows = fly.rows();
        Sides sides(m_graph.nodeCount());
        for (int node = 0; node < m_graph.nodeCount(); ++node)
            sides[node] = node % rows < (fly.stageOf(node) == 0 ? rows + 1 : rows) / 2 ? 0 : 1;
        enter(std::move(sides));
    }

    /// Random halves, and by turns the best cut with some of its terminals swapped.
    void enterRandomCuts() {
        const int terminals = m_graph.terminalCount();
        Random random(1, "bisection");
        for (int round = 0; round < 200 * m_effort.times && wantsMore(); ++round) {
            Sides sides = m_best.witness;
            const int shuffled = round % 2 == 0 ? terminals : terminals / 4;
            for (int node = 0; node < shuffled; ++node)
                std::swap(sides[shuffled == terminals ? node : random.between(0, terminals - 1)],
                          sides[random.between(0, terminals - 1)]);
            enter(std::move(sides));
        }
    }

private:
    const Interconnect& m_network;
    const Graph& m_graph;
    const Effort& m_effort;
    Bisection& m_best;
    double m_budget;
    double m_spent = 0;
};

} // namespace

Bisection bisectionOf(const Interconnect& network, std::optional<double> maxLoad,
                      const Effort& effort) {
    const Graph& graph = network.working();
    const CutBound bound = lowestPossibleCut(network, maxLoad);
    Bisection best{
        .low = bound.links, .high = std::numeric_limits<int>::max(), .reason = bound.reason};
    CutContest contest(network, effort, best);
    std::visit([&](const auto& shape) { contest.enterCutsOf(shape); }, network.shape());
    contest.enterRandomCuts();
    if (best.isExact()) return best;

    if (tryEveryCut(graph, best.witness, effort)) {
        best.low = best.high = static_cast<int>(cutLinks(graph, best.witness).size());
        best.reason = "every cut was tried";
    } else if (!network.failed().empty()) {
        const CutBound spectral = spectralBound(graph, best.low, best.high);
        if (spectral.links > best.low) {
            best.low = spectral.links;
            best.reason = spectral.reason;
        }
    }
    return best;
}

std::vector<int> cutLinks(const Graph& graph, const Sides& sides) {
    std::vector<int> links;
    for (int node = 0; node < graph.nodeCount(); ++node) {
        if (sides[node] != 0) continue;
        for (const Arc& arc : graph.arcsOf(node))
            if (sides[arc.to] != 0) links.push_back(arc.link);
    }
    return links;
}

} // namespace toroscope::topology
