#include "core/lab/topology/cuts.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <numeric>

namespace toroscope::topology {
namespace {

constexpr std::string_view kByCongestion = "the congestion bound";
constexpr std::string_view kBySpectrum = "the spectral bound";

/// Rounding errors must not lift a whole number to the next.
int wholeLinks(double bound) {
    return static_cast<int>(std::ceil(bound * (1 - 1e-10) - 1e-9));
}

/// The pairs that a bisection parts, each of which sends a unit each way across it.
double partedPairs(int terminals) {
    const int half = terminals / 2;
    return 1.0 * half * (terminals - half);
}

CutBound intactBound(const Circulant& circulant) {
    const int nodes = circulant.nodes;
    // 1 − cos 2x as 2 sin² x, which keeps its digits at small angles.
    std::vector<double> gaps(nodes);
    for (int step = 0; step < nodes; ++step)
        gaps[step] =
            2 * std::pow(std::sin(std::numbers::pi * std::min(step, nodes - step) / nodes), 2);
    double second = std::numeric_limits<double>::max();
    for (std::int64_t wave = 1; wave <= nodes / 2; ++wave) {
        double eigenvalue = 0;
        for (const int generator : circulant.generators)
            eigenvalue += gaps[wave * generator % nodes] * (2 * generator == nodes ? 1 : 2);
        second = std::min(second, eigenvalue);
    }
    return {wholeLinks(second * partedPairs(nodes) / nodes), kBySpectrum};
}

/// Dimension-order routing loads a mesh less than the even split does, and so proves more.
CutBound intactBound(const Lattice& lattice) {
    const int nodes = lattice.nodeCount();
    double load = 0;
    double second = std::numeric_limits<double>::max();
    for (const int side : lattice.sides) {
        if (side == 1) continue;
        const double ways = lattice.wraps && side > 2 ? 2 : 1;
        load = std::max(load, partedPairs(side) * nodes / side / ways);
        second = std::min(second, 4 * std::pow(std::sin(std::numbers::pi * ways / 2 / side), 2));
    }
    const int congestion = wholeLinks(partedPairs(nodes) / load);
    const int spectral = wholeLinks(second * partedPairs(nodes) / nodes);
    return spectral > congestion ? CutBound{spectral, kBySpectrum}
                                 : CutBound{congestion, kByCongestion};
}

/// The eigenvectors are waves. One that goes an odd number of times round the long sides must also
/// turn by half a wave along each short side. So the lowest goes once round one long side, once
/// round two of them, or once round a short one.
CutBound intactBound(const TwistedTorus& torus) {
    const int side = torus.shortSide();
    const auto shorts = std::ranges::count(torus.plain.sides, side);
    const auto longs = std::ssize(torus.plain.sides) - shorts;
    const auto gap = [](int period) {
        return 4 * std::pow(std::sin(std::numbers::pi / period), 2);
    };
    const double second = std::min(gap(side), gap(2 * side) * (longs > 1 ? 2 : 1 + shorts));
    const int nodes = torus.plain.nodeCount();
    const int links = wholeLinks(second * partedPairs(nodes) / nodes);
    // Every degree is even, and so is every cut.
    return {links + links % 2, kBySpectrum};
}

/// The tree can route any pairing of its processors with no link shared, so each processor of the
/// smaller half has a link of the cut to itself.
CutBound intactBound(const FatTree& tree) {
    return {tree.arity * (tree.width() / 2), "the fat-tree's formula"};
}

/// By a local link, a global one and a local one, a global link carries all that its two groups
/// send each other. A local link carries its own pair, and one end's traffic to and from the groups
/// that the other end leads to.
CutBound intactBound(const Dragonfly& fly) {
    const double routers = fly.routers;
    const double load = std::max(routers * routers, 1 + 2 * routers * fly.globalLinks);
    return {wholeLinks(partedPairs(fly.groups() * fly.routers) / load), kByCongestion};
}

/// One path joins each first switch to each last one, and every link lies on rows / radix of them.
/// A half with i first switches has rows − i last ones, so the cut parts i² + (rows − i)² pairs.
CutBound intactBound(const Butterfly& fly) {
    const double rows = fly.rows();
    return {wholeLinks(std::ceil(rows * rows / 2) * fly.radix / rows), kByCongestion};
}

/// Whether the Laplacian's second eigenvalue is above `level`: Cholesky's factoring succeeds once
/// that is taken off the diagonal, and a constant has lifted the first eigenvalue out of the way.
bool isSecondEigenvalueAbove(const Graph& graph, double level) {
    const int nodes = graph.nodeCount();
    std::vector<std::vector<double>> rows(nodes, std::vector(nodes, (level + 1) / nodes));
    for (int node = 0; node < nodes; ++node) {
        std::vector<double>& row = rows[node];
        row[node] += graph.degreeOf(node) - level;
        for (const Arc& arc : graph.arcsOf(node))
            row[arc.to] -= 1;
        for (int column = 0; column <= node; ++column) {
            const double rest = row[column] - std::inner_product(row.begin(), row.begin() + column,
                                                                 rows[column].begin(), 0.0);
            if (column == node && rest <= 0) return false;
            row[column] = column == node ? std::sqrt(rest) : rest / rows[column][column];
        }
    }
    return true;
}

} // namespace

CutBound lowestPossibleCut(const Interconnect& network, std::optional<double> maxLoad) {
    CutBound bound =
        std::visit([](const auto& each) { return intactBound(each); }, network.shape());
    if (!network.failed().empty())
        bound = {std::max(bound.links - static_cast<int>(network.failed().size()), 0),
                 "the intact network's bound, less the failed links"};
    if (!maxLoad) return bound;
    const int congestion = wholeLinks(partedPairs(network.intact().terminalCount()) / *maxLoad);
    return congestion > bound.links ? CutBound{congestion, kByCongestion} : bound;
}

CutBound spectralBound(const Graph& graph, int low, int high) {
    constexpr int kMostDenseNodes = 600;
    const int nodes = graph.nodeCount();
    while (nodes <= kMostDenseNodes && graph.terminalCount() == nodes && low < high) {
        const int middle = (low + high) / 2;
        if (isSecondEigenvalueAbove(graph, (middle + 1e-6) * nodes / partedPairs(nodes)))
            low = middle + 1;
        else
            high = middle;
    }
    return {low, kBySpectrum};
}

} // namespace toroscope::topology
