#pragma once

#include <cstdint>

namespace toroscope::flit {

/// In one cycle a link takes one flit.
using Cycle = std::int64_t;

inline constexpr int kMaxVirtualChannels = 16;

enum class Switching : std::uint8_t {
    Wormhole,
    StoreAndForward, ///< a message leaves a node only when all of it is there
};

/// What every router of a network is like. Delays are in cycles.
struct RouterModel {
    Switching switching = Switching::Wormhole;
    int virtualChannels = 2; ///< of each link
    int bufferFlits = 8;     ///< of each virtual channel
    int routeCycles = 0;     ///< a head at the front of its buffer waits, then asks for a channel
    int allocateCycles = 0;  ///< and waits again once it has one
    int linkCycles = 1;      ///< from leaving one buffer until a flit can leave the next
    int creditCycles = 1;    ///< from leaving a buffer until the sender may fill the place
    /// Above 0, a node reaches its router by a link of its own, and a head is routed to the exit as
    /// to any link. With 0, messages start in the router, and leave the last one without waiting.
    int entryCycles = 0;
    int exitCycles = 1; ///< from leaving the last buffer until the node has the flit

    /// What a head takes for each hop.
    int hopCycles() const { return routeCycles + allocateCycles + linkCycles; }
    /// The smallest buffer that keeps a link busy while the credits come back.
    int creditLoop() const { return linkCycles + creditCycles; }

    bool operator==(const RouterModel&) const = default;
};

/// A router in which a lone message takes `hopDelay` × hops + flits. `hopDelay` is at least 1.
inline RouterModel simpleRouter(int hopDelay, int virtualChannels, int bufferFlits) {
    return {.virtualChannels = virtualChannels,
            .bufferFlits = bufferFlits,
            .routeCycles = hopDelay - 1};
}

/// Timed as BookSim 2's default router: a cycle each to route, to allocate a virtual channel, to
/// allocate the switch and to cross it, and then one on the link.
inline RouterModel pipelinedRouter(int virtualChannels, int bufferFlits) {
    return {.virtualChannels = virtualChannels,
            .bufferFlits = bufferFlits,
            .routeCycles = 1,
            .allocateCycles = 1,
            .linkCycles = 3,
            .creditCycles = 2,
            .entryCycles = 2,
            .exitCycles = 3};
}

/// What a lone worm takes, if the buffers cover the credit loop or hold all of it.
inline double unloadedLatency(const RouterModel& model, double hops, int flits) {
    const int ends =
        model.entryCycles > 0 ? model.entryCycles + model.routeCycles + model.allocateCycles : 0;
    return model.hopCycles() * hops + ends + model.exitCycles + flits - 1;
}

} // namespace toroscope::flit
