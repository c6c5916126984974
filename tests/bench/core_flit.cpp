#include "core/engine/flit/synthetic_traffic.h"
#include "tests/bench/core_measure.h"
#include "tests/support/plain_fabric.h"
#include "tests/support/scenario_text.h"

#include <fmt/core.h>

namespace toroscope::bench {
namespace {

struct TimedPacket {
    flit::Cycle cycle;
    flit::Message message;
};

/// Packets of 8 flits between random nodes among the first `busyNodes`.
std::vector<TimedPacket> randomPackets(int busyNodes, double load, flit::Cycle cycles) {
    Random random(1, "packets");
    std::vector<TimedPacket> packets;
    for (double time = 0; (time += random.exponential(8 / (load * busyNodes))) < 1.0 * cycles;) {
        packets.push_back({static_cast<flit::Cycle>(time),
                           {std::ssize(packets), random.between(0, busyNodes - 1),
                            random.between(0, busyNodes - 1), 8}});
    }
    return packets;
}

/// Millions of flit-hops a second, routing included.
template <typename Network, typename RunUntil>
double flitRate(const Grid& grid, std::span<const TimedPacket> packets, const RunUntil& runUntil) {
    Network network(grid.nodeCount(), grid.directedLinkCount(), flit::pipelinedRouter(2, 8));
    std::vector<flit::Crossing> route;
    const double seconds = cpuSeconds([&] {
        for (const auto& [cycle, message] : packets) {
            while (network.now() < cycle)
                runUntil(network, cycle);
            routeInOrder(grid, message.from, message.to, flit::Dateline::On, route);
            network.send(message, route);
        }
    });
    return static_cast<double>(network.flitHops()) / seconds / 1e6;
}

/// The plain network is given only the first `plainCycles`.
void flitHops(benchmark::State& state, const Grid& grid, int busyNodes, double load,
              flit::Cycle cycles, flit::Cycle plainCycles) {
    const auto packets = randomPackets(busyNodes, load, cycles);
    for ([[maybe_unused]] auto iteration : state)
        state.counters["M_hops_per_s"] = flitRate<flit::Fabric>(
            grid, packets, [](flit::Fabric& fabric, flit::Cycle limit) { fabric.runUntil(limit); });
    state.counters["plain_M_hops_per_s"] = flitRate<test::PlainFabric>(
        grid, randomPackets(busyNodes, load, plainCycles),
        [](test::PlainFabric& fabric, flit::Cycle /*limit*/) { fabric.runCycle(); });
}
#define FLIT_HOPS(name, ...)                                                                       \
    BENCHMARK_CAPTURE(flitHops, name, __VA_ARGS__)->Iterations(1)->Unit(benchmark::kMillisecond)
FLIT_HOPS(mesh_8x8, Grid({8, 8}, 0), 64, 0.3, 150'000, 20'000);
FLIT_HOPS(mesh_32x32, Grid({32, 32}, 0), 1024, 0.07, 10'000, 1000);
FLIT_HOPS(torus_16x16x16, Grid({16, 16, 16}, kEveryAxis), 4096, 0.12, 2500, 300);
// The same traffic along one row, with no other routers and with 4,032 idle ones.
FLIT_HOPS(row_alone, Grid({64}, 0), 64, 0.02, 500'000, 20'000);
FLIT_HOPS(row_of_64x64, Grid({64, 64}, 0), 64, 0.02, 500'000, 1000);
FLIT_HOPS(mostly_idle_time, Grid({8, 8}, 0), 64, 1e-5, 2'000'000'000, 100'000);

/// 200 jobs that only communicate, at saturation, as the window keeps them.
void flitRun(benchmark::State& state, const char* dims) {
    const auto setupWith = [&](std::string_view model) {
        return test::setupOf(fmt::format(
            "network = 'grid-mesh'\ndims = '{}'\npattern = 'all-to-all'\ncomm-model = '{}'\n"
            "scheduler = 'fcfs'\njobs = 200\nsizes = 'decreasing'\nmean-gap = 1\nmean-run = 0",
            dims, model));
    };
    const double heapBefore = heapMegabytes();
    Timeline timeline(setupWith("flit"));
    for ([[maybe_unused]] auto iteration : state)
        timeline.extendToEnd();
    state.counters["heap_MB"] = heapMegabytes() - heapBefore;
    state.counters["flow_ms"] = 1000 * batchSeconds(setupWith("flow"));
    constexpr int kSeeks = 20;
    Random random(1, "flit seeks");
    const double seeking = cpuSeconds([&] {
        for (int count = 0; count < kSeeks; ++count) {
            timeline.seek(
                timeline.history().after(random.next() % timeline.history().steps().size()));
            benchmark::DoNotOptimize(timeline.snapshot());
        }
    });
    state.counters["mean_seek_ms"] = 1000 * seeking / kSeeks;
}
#define FLIT_RUN(name, dims)                                                                       \
    BENCHMARK_CAPTURE(flitRun, name, dims)->Iterations(1)->Unit(benchmark::kMillisecond)
FLIT_RUN(mesh_32x32, "32x32");
FLIT_RUN(mesh_4x4x4x4x4, "4x4x4x4x4");
FLIT_RUN(mesh_16x16x16, "16x16x16");

} // namespace
} // namespace toroscope::bench
