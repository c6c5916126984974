#include "core/engine/flit/lone_message.h"

#include "core/engine/flit/fabric.h"

namespace toroscope::flit {
namespace {

int flitsOnTheWire(const LoneMessage& message, Switching switching) {
    return message.flits + (switching == Switching::Wormhole ? 1 : 0);
}

Fabric lineCarrying(const LoneMessage& message, Switching switching) {
    RouterModel model{.switching = switching, .virtualChannels = 1, .exitCycles = 0};
    if (switching == Switching::Wormhole) {
        model.routeCycles = message.hopDelay - 1;
        model.bufferFlits = model.creditLoop();
    } else {
        model.bufferFlits = std::max(message.flits, model.creditLoop());
    }
    Fabric fabric(message.hops + 1, message.hops, model);
    std::vector<Crossing> route(message.hops);
    for (int hop = 0; hop < message.hops; ++hop)
        route[hop].link = hop;
    fabric.send({.to = message.hops, .flits = flitsOnTheWire(message, switching)}, route);
    return fabric;
}

} // namespace

Cycle formulaLatency(const LoneMessage& message, Switching switching) {
    const Cycle hops = message.hops;
    return switching == Switching::Wormhole ? message.hopDelay * hops + message.flits
                                            : hops * message.flits;
}

Journey simulateJourney(const LoneMessage& message, Switching switching) {
    Fabric fabric = lineCarrying(message, switching);
    Journey journey{.bufferFlits = fabric.model().bufferFlits};
    journey.departures.resize(message.hops);
    while (fabric.messagesUnderWay() > 0) {
        const Cycle cycle = fabric.now();
        for (const Delivery& delivery : fabric.runUntil(cycle + 1))
            journey.latency = delivery.latency();
        for (const WormView& worm : fabric.worms())
            for (const WormSegment& segment : worm.segments)
                journey.departures[segment.link].resize(segment.entered, cycle);
    }
    return journey;
}

Cycle simulatedLatency(const LoneMessage& message, Switching switching) {
    return lineCarrying(message, switching).runUntil(kNoCycle).front().latency();
}

} // namespace toroscope::flit
