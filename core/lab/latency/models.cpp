#include "core/lab/latency/models.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace toroscope::latency {
namespace {

constexpr std::array kComputers{
    Computer{"ipsc1", "Intel iPSC/1", "hypercube, up to 128 nodes", Switching::StoreAndForward,
             "80286, 8 MHz", "512 KB", 1.25, 893, 1.51, "A hop takes hundreds of µs."},
    Computer{"ipsc2", "Intel iPSC/2", "hypercube", Switching::Wormhole, "80386, 16 MHz",
             "up to 16 MB", 4, 349, 0.230,
             "Classed as wormhole, but described as setting up a whole path first, which is "
             "circuit switching. A hop takes a few µs."},
    Computer{"ncube10", "Ncube/10", "hypercube, up to 1,024 nodes", Switching::StoreAndForward,
             "custom 32-bit, 7 MHz", "128 KB", 0.875, 447, 2.40, "A hop takes hundreds of µs."},
    Computer{"ametek2010", "Ametek 2010", "2D mesh", Switching::Wormhole, "68020, 25 MHz",
             "up to 8 MB", 20, 168, 0.101, "Its header is 2 bytes."},
    Computer{"topology1000", "Topology 1000", "reconfigurable, 4 links a node",
             Switching::StoreAndForward, "T800, 20 MHz", "up to 16 MB", 5, 215, 0.102,
             "By Topologix. It forwards by DMA. Its links are also quoted as 1.75 MB/s one way, "
             "2.5 both ways and 10 for all four, so its β is doubtful."},
};

} // namespace

double storeAndForward(double bytes, int hops, double rate) {
    return hops * bytes / rate;
}

double wormhole(double bytes, int hops, double rate, double headerBytes) {
    return hops == 0 ? 0 : (headerBytes * hops + bytes) / rate;
}

double wormholeGain(double bytes, int hops, double storeRate, double wormholeRate,
                    double headerBytes) {
    return storeAndForward(bytes, hops, storeRate) /
           wormhole(bytes, hops, wormholeRate, headerBytes);
}

double wormholeGainLimit(double hops, double storeRate, double wormholeRate) {
    return wormholeRate / storeRate * hops;
}

double Computer::nominal(double bytes, int hops) const {
    return switching == Switching::Wormhole ? wormhole(bytes, hops, rate)
                                            : storeAndForward(bytes, hops, rate);
}

double Computer::measured(double bytes, int hops) const {
    if (hops == 0) return 0;
    const double oneHop = alpha + beta * bytes;
    return switching == Switching::Wormhole ? oneHop + (hops - 1) * kHeaderBytes / rate
                                            : hops * oneHop;
}

std::span<const Computer> computers() {
    return kComputers;
}

const Computer& computerNamed(std::string_view id) {
    return kComputers[indexOfName("machine", id, kComputers, &Computer::id, LetterCase::Any)];
}

double CubeAgainstGrid::cube(double bytes) const {
    return hopDelay * std::log2(nodes) + bytes / rate;
}

double CubeAgainstGrid::grid(double bytes, GridForm form) const {
    const double side = std::sqrt(nodes);
    const double hops = form == GridForm::RealMesh ? 2 * (side - 1) : side;
    const double widening = form == GridForm::RealMesh ? side / 2 : side;
    return hopDelay * hops + bytes / rate / widening;
}

double CubeAgainstGrid::ratio(double bytes, GridForm form) const {
    return cube(bytes) / grid(bytes, form);
}

double CubeAgainstGrid::breakEvenBytes() const {
    return (grid(0) - cube(0)) * rate / (1 - 2 / std::sqrt(nodes));
}

std::vector<Erratum> errata() {
    const Computer& older = computerNamed("ipsc1");
    const Computer& newer = computerNamed("ipsc2");
    const Computer& topology = computerNamed("topology1000");
    const auto limit = [&](double hops) { return wormholeGainLimit(hops, older.rate, newer.rate); };
    const auto gain = [&](int hops) { return wormholeGain(1024, hops, older.rate, newer.rate); };
    const CubeAgainstGrid pair;
    return {
        {"How much faster the iPSC/2 is than the iPSC/1", "16 times at 5 hops, and 12.8 at 4",
         fmt::format("up to {:g} and {:g}: those are limits for long messages across the whole "
                     "cube, with no start-up. 1,024 bytes give {:.3f} and {:.3f}. The measured "
                     "\"over 10\" averages all 16 destinations, whose mean of 2 hops gives {:g}",
                     limit(5), limit(4), gain(5), gain(4), limit(2))},
        {"How much faster a 256-node grid is than the hypercube, for 160 and 8,192 bytes",
         fmt::format("about √N = 16 times; its formula gives {:.3f} and {:.3f}",
                     pair.ratio(160, GridForm::Published), pair.ratio(8192, GridForm::Published)),
         fmt::format("{:.3f} and {:.3f}, since a real mesh is 2(√N − 1) hops across and its "
                     "channels are only √N / 2 times wider. The full gain needs a transfer time "
                     "far above N hop delays, not just above one",
                     pair.ratio(160), pair.ratio(8192))},
        {"What β is", "a bandwidth",
         fmt::format("a time per byte. 1/β exceeds the nominal rate on the iPSC/2 ({:.2f} against "
                     "{:g} MB/s) and the Topology 1000 ({:.2f} against {:g}). The published values "
                     "are kept",
                     1 / newer.beta, newer.rate, 1 / topology.beta, topology.rate)},
        {"How the iPSC/2 switches", "wormhole",
         "as described, it sets up a whole path first, which is circuit switching. The wormhole "
         "formula is kept"},
    };
}

} // namespace toroscope::latency
