#include "core/lab/topology/link_load.h"

#include "core/lab/topology/path_count.h"
#include "core/lab/topology/symmetry.h"

namespace toroscope::topology {

// Brandes's accumulation: what passes through a node is handed back, farthest node first, in
// proportion to the paths that arrive by each link.
std::optional<std::vector<double>> evenSplitLoads(const Interconnect& network, Effort& effort) {
    constexpr double kSweepsPerSource = 3;
    const Graph& graph = network.working();
    const auto [sources, classes] = symmetryOf(network);
    if (!effort.allows(kSweepsPerSource * graph.sweepSteps() * std::ssize(sources)))
        return std::nullopt;

    Sweep sweep(graph);
    std::vector<PathCount> paths;
    std::vector<double> passing;
    std::vector<double> flows(classes.size());
    for (std::size_t index = 0; index < sources.size(); ++index) {
        effort.report("link loads", 1.0 * index / sources.size());
        sweep.from(sources[index].node);
        countPaths(graph, sweep, paths);
        passing.assign(graph.nodeCount(), 0);
        for (std::size_t place = sweep.order().size() - 1; place > 0; --place) {
            const int node = sweep.order()[place];
            const double arriving =
                passing[node] + (graph.isTerminal(node) ? sources[index].standsFor : 0);
            const int nearer = sweep.hops()[node] - 1;
            for (const Arc& arc : graph.arcsOf(node)) {
                if (sweep.hops()[arc.to] != nearer) continue;
                const double flow = arriving * paths[arc.to].shareOf(paths[node]);
                passing[arc.to] += flow;
                flows[arc.link] += flow;
            }
        }
    }

    // Every path is also taken backwards, so a link's two directions carry the same.
    std::vector<double> totals(classes.size());
    std::vector<int> arcs(classes.size());
    for (std::size_t link = 0; link < classes.size(); ++link) {
        totals[classes[link]] += flows[link];
        arcs[classes[link]] += 2;
    }
    for (std::size_t link = 0; link < classes.size(); ++link)
        flows[link] = totals[classes[link]] / arcs[classes[link]];
    return flows;
}

} // namespace toroscope::topology
