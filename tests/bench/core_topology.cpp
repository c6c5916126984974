#include "core/lab/topology/circulant_search.h"
#include "core/lab/topology/figures.h"
#include "tests/bench/core_measure.h"
#include "tests/support/plain_topology.h"

namespace toroscope::bench {
namespace {

/// From the text to the distances, building included. The baseline is a search from every node:
/// 200 of them are timed, and scaled up.
void topologyDistances(benchmark::State& state, const char* spec, const char* failed) {
    constexpr int kSampled = 200;
    const auto build = [&] {
        const topology::Interconnect whole(spec);
        return whole.withFailed(whole.linksNamed(failed));
    };
    topology::Effort effort;
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(distancesOf(build(), effort));
    const topology::Interconnect network = build();
    const double sample = cpuSeconds(
        [&] { benchmark::DoNotOptimize(test::plainDistances(network.working(), kSampled)); });
    state.counters["all_pairs_s"] = sample * network.intact().terminalCount() / kSampled;
    state.counters["all_figures_s"] = cpuSeconds([&] { figuresOf(network); });
}

void torusDistances(benchmark::State& state) {
    topologyDistances(state, "torus:50x50x40", "");
}
TOROSCOPE_BENCHMARK(torusDistances);

void brokenTorusDistances(benchmark::State& state) {
    topologyDistances(state, "torus:50x50x40", "0,0,0-1,0,0");
}
TOROSCOPE_BENCHMARK(brokenTorusDistances);

void circulantDistances(benchmark::State& state) {
    topologyDistances(state, "circulant:100000:1,47,2154", "");
}
TOROSCOPE_BENCHMARK(circulantDistances);

/// Every set for 298 nodes of degree 8, beside one breadth-first search for each.
void circulantSearch(benchmark::State& state) {
    constexpr int kSampled = 10'000;
    topology::SearchResult result{};
    for ([[maybe_unused]] auto iteration : state)
        result = topology::searchCirculants({298, 8});
    const topology::Graph graph = graphOf(result.best);
    const double sample = cpuSeconds([&] {
        for (int count = 0; count < kSampled; ++count)
            benchmark::DoNotOptimize(test::plainDistances(graph, 1));
    });
    state.counters["sets"] = static_cast<double>(result.tried);
    state.counters["plain_s"] = sample * static_cast<double>(result.tried) / kSampled;
}
TOROSCOPE_BENCHMARK(circulantSearch);

} // namespace
} // namespace toroscope::bench
