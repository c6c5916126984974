#include "core/base/cancelled.h"
#include "core/base/input_error.h"
#include "core/engine/flit/load_curve.h"
#include "core/engine/flit/lone_message.h"
#include "tests/support/plain_fabric.h"
#include "tests/support/random_grids.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <set>

namespace toroscope::flit {
namespace {

using Arrivals = std::map<Tag, Cycle>;

RouterModel randomRouter(Random& random) {
    return {.virtualChannels = random.between(2, 5),
            .bufferFlits = random.between(1, 9),
            .routeCycles = random.between(0, 3),
            .allocateCycles = random.between(0, 2),
            .linkCycles = random.between(1, 3),
            .creditCycles = random.between(1, 3),
            .entryCycles = random.between(0, 2),
            .exitCycles = random.between(0, 3)};
}

Message randomMessage(Random& random, const Grid& grid, Tag tag, int mostFlits) {
    return {tag, random.between(0, grid.nodeCount() - 1), random.between(0, grid.nodeCount() - 1),
            random.between(1, mostFlits)};
}

std::vector<Crossing> routeFor(const Grid& grid, const Message& message) {
    std::vector<Crossing> route;
    routeInOrder(grid, message.from, message.to, Dateline::On, route);
    return route;
}

void note(std::span<const Delivery> deliveries, Arrivals& arrivals) {
    for (const Delivery& delivery : deliveries)
        EXPECT_TRUE(arrivals.emplace(delivery.message.tag, delivery.arrived).second);
}

Arrivals drained(Fabric& fabric, Arrivals arrivals = {}) {
    while (fabric.nextActivity() != kNoCycle)
        note(fabric.runUntil(fabric.nextActivity() + 1), arrivals);
    return arrivals;
}

TEST(FlitLoneMessage, TakesWhatTheFormulaSays) {
    EXPECT_EQ(simulatedLatency({.hops = 4, .flits = 8}, Switching::StoreAndForward), 32);
    EXPECT_EQ(simulatedLatency({.hops = 4, .flits = 8, .hopDelay = 3}, Switching::Wormhole), 20);
    for (const Switching switching : {Switching::Wormhole, Switching::StoreAndForward})
        for (int hops = 1; hops <= 12; ++hops)
            for (const int flits : {1, 2, 3, 8, 33})
                for (const int hopDelay : {1, 2, 3, 7, 1000}) {
                    const LoneMessage message{hops, flits, hopDelay};
                    ASSERT_EQ(simulatedLatency(message, switching),
                              formulaLatency(message, switching));
                }
}

TEST(FlitLoneMessage, ItsJourneyShowsEveryFlitOnEveryLink) {
    using Table = std::vector<std::vector<Cycle>>;
    const Journey stored = simulateJourney({.hops = 3, .flits = 2}, Switching::StoreAndForward);
    EXPECT_EQ(stored.departures, (Table{{0, 1}, {2, 3}, {4, 5}}));
    EXPECT_EQ(stored.latency, 6);
    const Journey worm = simulateJourney({.hops = 3, .flits = 2}, Switching::Wormhole);
    EXPECT_EQ(worm.departures, (Table{{0, 1, 2}, {1, 2, 3}, {2, 3, 4}}));
    EXPECT_EQ(worm.latency, 5);
}

TEST(FlitFabric, AnyRouterCarriesALoneWormInItsUnloadedLatency) {
    Random random(1, "lone worms");
    for (int count = 0; count < 500; ++count) {
        const Grid grid = test::randomGrid(random, 200);
        RouterModel model = randomRouter(random);
        model.bufferFlits += std::max(model.linkCycles, model.entryCycles) + model.creditCycles - 1;
        const Message message = randomMessage(random, grid, 0, 30);
        Fabric fabric = fabricOf(grid, model);
        fabric.send(message, routeFor(grid, message));
        const int hops = grid.distance(message.from, message.to);
        ASSERT_EQ(drained(fabric).at(0), unloadedLatency(model, hops, message.flits));
        ASSERT_EQ(fabric.flitHops(), hops * message.flits);
    }
}

TEST(FlitFabric, ABufferShorterThanTheCreditLoopSlowsTheLink) {
    Fabric fabric(2, 1, simpleRouter(1, 1, 1));
    fabric.send({.to = 1, .flits = 10}, std::vector<Crossing>(1));
    EXPECT_EQ(drained(fabric).at(0), 20);
}

// The plain one checks each flit's place in its message as it arrives.
TEST(FlitFabric, LosesAndReordersNothingAndAgreesWithThePlainOne) {
    for (int seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, "fabric");
        const Grid grid = test::randomGrid(random, 40);
        RouterModel model = randomRouter(random);
        if (seed % 4 == 0) model.switching = Switching::StoreAndForward;
        Fabric fabric = fabricOf(grid, model);
        test::PlainFabric plain(grid.nodeCount(), grid.directedLinkCount(), model);
        Arrivals ours;
        Arrivals theirs;
        Tag sent = 0;
        while (plain.now() < 100 || std::ssize(theirs) < sent) {
            while (plain.now() < 100 && random.chance(0.7)) {
                const Message message =
                    randomMessage(random, grid, sent++, seed % 4 == 0 ? model.bufferFlits : 12);
                fabric.send(message, routeFor(grid, message));
                plain.send(message, routeFor(grid, message));
            }
            note(plain.runCycle(), theirs);
            note(fabric.runUntil(plain.now()), ours);
            ASSERT_EQ(fabric.flitHops(), plain.flitHops());
            ASSERT_LT(plain.now(), 100'000);
            if (plain.now() % 37 != 0) continue;
            fabric = Fabric(fabric);
            ASSERT_FALSE(fabric.deadlock());
        }
        EXPECT_EQ(ours, theirs);
        EXPECT_EQ(fabric.messagesUnderWay(), 0);
    }
}

void expectFlitsAccountedFor(const Fabric& fabric) {
    std::map<std::pair<int, int>, int> held;
    for (const WormView& worm : fabric.worms()) {
        int flits = worm.atSource + worm.delivered;
        for (const WormSegment& segment : worm.segments) {
            flits += segment.held();
            ASSERT_LE(segment.flitsAhead + segment.held(), fabric.model().bufferFlits);
            int& inBuffer = held[{segment.link, segment.channel}];
            ASSERT_LE(inBuffer += segment.held(), fabric.model().bufferFlits);
        }
        ASSERT_EQ(flits, worm.message.flits);
    }
}

TEST(FlitFabric, WithdrawnWormsLeaveNothingBehind) {
    for (int seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, "withdrawing");
        const Grid grid = test::randomGrid(random, 30);
        Fabric fabric = fabricOf(grid, randomRouter(random));
        const std::size_t emptyBytes = Fabric(fabric).roughBytes();
        Arrivals arrivals;
        Tag sent = 0;
        std::size_t withdrawn = 0;
        for (int cycle = 1; cycle < 120; ++cycle) {
            while (random.chance(0.7)) {
                const Message message = randomMessage(random, grid, sent++, 12);
                fabric.send(message, routeFor(grid, message));
            }
            note(fabric.runUntil(cycle), arrivals);
            if (!random.chance(0.15)) continue;
            withdrawn += fabric.withdrawIf([&](auto&&...) { return random.chance(0.3); }).size();
            ASSERT_NO_FATAL_FAILURE(expectFlitsAccountedFor(fabric));
        }
        ASSERT_EQ(drained(fabric, arrivals).size() + withdrawn, sent);

        // It is as good as new: a burst takes just as long as on a fresh one.
        Fabric fresh = fabricOf(grid, fabric.model());
        fresh.runUntil(fabric.now());
        ASSERT_EQ(fresh.roughBytes(), emptyBytes);
        for (Tag tag = 0; tag < 60; ++tag) {
            const Message message = randomMessage(random, grid, tag, 12);
            fabric.send(message, routeFor(grid, message));
            fresh.send(message, routeFor(grid, message));
        }
        ASSERT_EQ(drained(fabric), drained(fresh));
    }
}

TEST(FlitFabric, ACopyIsAsLargeAsItsTrafficAndNotItsMachine) {
    const Grid grid({16, 16, 16}, kEveryAxis);
    Fabric fabric = fabricOf(grid, {});
    const Message message{.to = 2000, .flits = 8};
    fabric.send(message, routeFor(grid, message));
    fabric.runUntil(5);
    EXPECT_GT(fabric.roughBytes(), 1'000'000);
    EXPECT_LT(Fabric(fabric).roughBytes(), 4000);
}

/// Each node of a ring of five sends a long worm two hops on.
Fabric chasingRoundARing(const Grid& grid, Dateline dateline, int channels) {
    Fabric fabric = fabricOf(grid, simpleRouter(1, channels, 2));
    std::vector<Crossing> route;
    for (int node = 0; node < 5; ++node) {
        routeInOrder(grid, node, (node + 2) % 5, dateline, route);
        fabric.send({node, node, (node + 2) % 5, 20}, route);
    }
    return fabric;
}

TEST(FlitDeadlock, IsReportedWithItsCircleOfWorms) {
    const Grid ring({5}, kEveryAxis);
    Fabric fabric = chasingRoundARing(ring, Dateline::Off, 1);
    EXPECT_THAT(drained(fabric), testing::IsEmpty());
    const Deadlock deadlock = fabric.deadlock().value();
    ASSERT_EQ(deadlock.worms.size(), 5);
    ASSERT_EQ(deadlock.links.size(), 5);
    for (int index = 0; index < 5; ++index) {
        EXPECT_EQ((deadlock.worms[index].from + 1) % 5, deadlock.worms[(index + 1) % 5].from);
        EXPECT_EQ(ring.hopOf(deadlock.links[index]).to,
                  ring.hopOf(deadlock.links[(index + 1) % 5]).from);
    }
    for (const WormView& worm : fabric.worms())
        EXPECT_TRUE(worm.blocked);

    fabric.withdrawIf([](const Message& message, auto) { return message.tag == 3; });
    EXPECT_EQ(drained(fabric).size(), 4);
    Fabric guarded = chasingRoundARing(ring, Dateline::On, 2);
    EXPECT_EQ(drained(guarded).size(), 5);
}

TEST(FlitDeadlock, IsFoundWhileOtherWormsMoveAndIsNeverAFalseAlarm) {
    int found = 0;
    for (int seed = 0; seed < 12; ++seed) {
        SyntheticTraffic traffic({.torus = true,
                                  .dateline = Dateline::Off,
                                  .router = pipelinedRouter(1 + seed % 2, 2 + seed % 3),
                                  .packetFlits = 4 + seed,
                                  .seed = static_cast<std::uint64_t>(seed)},
                                 0.7);
        std::optional<Deadlock> deadlock;
        while (!deadlock && traffic.fabric().now() < 3000) {
            traffic.runUntil(traffic.fabric().now() + 10, [](const Delivery&) {});
            deadlock = traffic.fabric().deadlock();
        }
        Fabric rest = traffic.fabric();
        if (!deadlock) continue;
        ++found;
        EXPECT_NE(rest.nextActivity(), kNoCycle);
        const Arrivals later = drained(rest);
        for (const Message& worm : deadlock->worms)
            EXPECT_FALSE(later.contains(worm.tag));
    }
    EXPECT_GE(found, 6);
}

TEST(FlitLoad, TheDatelineKeepsAnOverloadedTorusMoving) {
    TrafficSetup setup{.torus = true};
    EXPECT_EQ(measureLoad(setup, 0.9, 4000).outcome, LoadOutcome::Saturated);
    setup.router.virtualChannels = 1;
    EXPECT_THROW(SyntheticTraffic(setup, 0.5), InputError);
    setup.dateline = Dateline::Off;
    EXPECT_EQ(measureLoad(setup, 0.9, 4000).outcome, LoadOutcome::Deadlocked);
    EXPECT_FALSE(bookSimCurve(setup));

    const std::stop_source stopped;
    stopped.request_stop();
    EXPECT_THROW(measureLoad(setup, 0.1, 4000, stopped.get_token()), Cancelled);
}

TEST(FlitLoad, ComesWithin15PercentOfBookSim) {
    for (const bool torus : {false, true}) {
        const TrafficSetup setup{.torus = torus};
        const QuotedCurve quoted = bookSimCurve(setup).value();
        EXPECT_NEAR(zeroLoadLatency(setup), quoted.points[0].meanLatency, 0.2);
        for (const LoadPoint& point : quoted.points) {
            const double ours = measureLoad(setup, point.load, 40'000).meanLatency;
            fmt::print("torus {}, load {}: {:.1f} against {}\n", torus, point.load, ours,
                       point.meanLatency);
            EXPECT_NEAR(ours, point.meanLatency, 0.15 * point.meanLatency);
        }
        LoadCurve curve(setup);
        while (!curve.complete())
            curve.measureNext();
        const double carried = curve.steady().back().load;
        fmt::print("torus {}: carries {:.3f}, and not {:.3f}\n", torus, carried,
                   curve.limit().value().load);
        EXPECT_NEAR(carried, quoted.saturation, 0.15 * quoted.saturation);
        EXPECT_LT(carried, curve.capacity());
    }
}

} // namespace
} // namespace toroscope::flit
