#include "core/lab/topology/distances.h"

#include "core/lab/topology/symmetry.h"

#include <algorithm>
#include <numeric>

namespace toroscope::topology {
namespace {

constexpr std::string_view kDistancesTask = "distances";

/// The part of the distances that starts at `source`.
Distances rowOf(Sweep& sweep, int source, int terminals) {
    sweep.from(source);
    Distances row;
    for (int node = 0; node < terminals; ++node) {
        row.sum += sweep.hops()[node];
        row.diameter = std::max(row.diameter, sweep.hops()[node]);
    }
    return row;
}

std::optional<Distances> intactDistances(const Interconnect& network, Effort& effort) {
    const std::int64_t terminals = network.intact().terminalCount();
    Distances result;
    if (const auto* lattice = std::get_if<Lattice>(&network.shape())) {
        for (const std::int64_t side : lattice->sides) {
            const std::int64_t rows = terminals / side;
            result.diameter += static_cast<int>(lattice->wraps ? side / 2 : side - 1);
            result.sum +=
                rows * rows *
                (lattice->wraps ? side * (side * side / 4) : side * (side * side - 1) / 3);
        }
    } else {
        const auto sources = sourcesOfEachKind(network);
        if (sources.size() > 1 &&
            !effort.allows(network.intact().sweepSteps() * std::ssize(sources)))
            return std::nullopt;
        Sweep sweep(network.intact());
        for (const auto& [node, standsFor] : sources) {
            effort.report(kDistancesTask, 1.0 * node / sources.size());
            const Distances row = rowOf(sweep, node, static_cast<int>(terminals));
            result.sum += row.sum * standsFor;
            result.diameter = std::max(result.diameter, row.diameter);
        }
    }
    result.pairs = terminals * (terminals - 1);
    return result;
}

std::vector<int> endsOfFailedLinks(const Interconnect& network) {
    std::vector<int> ends;
    for (const int link : network.failed()) {
        ends.push_back(network.intact().links()[link].a);
        ends.push_back(network.intact().links()[link].b);
    }
    std::ranges::sort(ends);
    ends.erase(std::ranges::unique(ends).begin(), ends.end());
    return ends;
}

/// A source's distances stand as long as every node keeps a neighbour that is a hop nearer to it,
/// and only the ends of failed links can have lost theirs. In a torus that spares all sources but
/// those in line with a failed link.
std::vector<int> disturbedSources(const Interconnect& network, std::span<const int> ends,
                                  const Effort& effort) {
    const int terminals = network.intact().terminalCount();
    Sweep fromEnd(network.intact());
    Sweep fromNeighbour(network.intact());
    std::vector<bool> disturbed(terminals);
    for (std::size_t index = 0; index < ends.size(); ++index) {
        std::vector<bool> stands(terminals);
        fromEnd.from(ends[index]);
        for (const Arc& arc : network.working().arcsOf(ends[index])) {
            effort.report("the reach of the failures", 1.0 * index / ends.size());
            fromNeighbour.from(arc.to);
            for (int source = 0; source < terminals; ++source)
                if (fromNeighbour.hops()[source] < fromEnd.hops()[source]) stands[source] = true;
        }
        for (int source = 0; source < terminals; ++source)
            if (!stands[source] && source != ends[index]) disturbed[source] = true;
    }
    std::vector<int> sources;
    for (int source = 0; source < terminals; ++source)
        if (disturbed[source]) sources.push_back(source);
    return sources;
}

} // namespace

std::optional<Distances> distancesOf(const Interconnect& network, Effort& effort) {
    const auto intact = intactDistances(network, effort);
    if (!intact || network.failed().empty()) return intact;
    Distances result = *intact;

    const int terminals = network.intact().terminalCount();
    const double sweepSteps = network.intact().sweepSteps();
    const std::vector<int> ends = endsOfFailedLinks(network);
    double probes = 0;
    for (const int end : ends)
        probes += network.working().degreeOf(end) + 1;
    std::vector<int> sources(terminals);
    std::iota(sources.begin(), sources.end(), 0);
    if (probes < terminals && probes * sweepSteps <= effort.steps()) {
        // Each of these is swept twice, before the failures and after.
        std::vector<int> disturbed = disturbedSources(network, ends, effort);
        if (2 * disturbed.size() < sources.size()) sources = std::move(disturbed);
    }
    const bool afresh = std::ssize(sources) == terminals;
    if (!effort.allows(sweepSteps * std::ssize(sources) * (afresh ? 1 : 2))) return std::nullopt;

    if (afresh) result.sum = 0;
    Sweep before(network.intact());
    Sweep after(network.working());
    for (std::size_t index = 0; index < sources.size(); ++index) {
        effort.report(kDistancesTask, 1.0 * index / sources.size());
        const Distances row = rowOf(after, sources[index], terminals);
        result.sum += row.sum - (afresh ? 0 : rowOf(before, sources[index], terminals).sum);
        result.diameter = std::max(result.diameter, row.diameter);
    }
    return result;
}

std::vector<int> shellSizes(const Graph& graph, std::span<const int> hops) {
    std::vector<int> sizes;
    for (const int distance : hops.first(graph.terminalCount())) {
        if (distance == kNone) continue;
        if (distance >= std::ssize(sizes)) sizes.resize(distance + 1);
        ++sizes[distance];
    }
    return sizes;
}

} // namespace toroscope::topology
