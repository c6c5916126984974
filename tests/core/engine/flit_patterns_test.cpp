#include "core/engine/flit/load_curve.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

namespace toroscope::flit {
namespace {

constexpr std::array kEveryPattern{TrafficPattern::Uniform, TrafficPattern::Transpose,
                                   TrafficPattern::Tornado, TrafficPattern::HotSpot};

TEST(FlitPatterns, SendWhereTheirDefinitionsSay) {
    Random random(1, "targets");
    const auto targetOf = [&](int side, TrafficPattern pattern, int x, int y) {
        const PartId to =
            TrafficSetup{.side = side, .pattern = pattern}.drawTarget(x + side * y, random);
        return std::pair(to % side, to / side);
    };
    EXPECT_EQ(targetOf(8, TrafficPattern::Transpose, 6, 1), std::pair(1, 6));
    EXPECT_EQ(targetOf(8, TrafficPattern::Tornado, 6, 1), std::pair(1, 4));
    EXPECT_EQ(targetOf(5, TrafficPattern::Tornado, 4, 0), std::pair(1, 2));
    int hot = 0;
    for (int packet = 0; packet < 10'000; ++packet)
        hot += targetOf(4, TrafficPattern::HotSpot, 0, 0) == std::pair(2, 2) ? 1 : 0;
    EXPECT_NEAR(hot, 10'000 * (0.1 + 0.9 / 16), 120);
}

TEST(FlitPatterns, LoadTheBusiestChannelAsTheorySays) {
    for (int k = 3; k <= 12; ++k) {
        SCOPED_TRACE(k);
        const auto loads = [k](bool torus, TrafficPattern pattern) {
            return channelLoadsOf(
                {.side = k, .torus = torus, .pattern = pattern, .hotPercent = 25});
        };
        const int acrossMiddle = k * k / 4;
        const int reach = (k + 1) / 2 - 1;
        EXPECT_DOUBLE_EQ(loads(false, TrafficPattern::Uniform).busiestLink, 1.0 * acrossMiddle / k);
        EXPECT_DOUBLE_EQ(loads(true, TrafficPattern::Uniform).busiestLink, 0.5 * acrossMiddle / k);
        EXPECT_DOUBLE_EQ(loads(false, TrafficPattern::Uniform).meanHops,
                         2 * (k * k - 1.0) / (3 * k));
        // All of a row turn at its node on the diagonal.
        EXPECT_DOUBLE_EQ(loads(false, TrafficPattern::Transpose).busiestLink, k - 1);
        EXPECT_DOUBLE_EQ(loads(true, TrafficPattern::Transpose).busiestLink, (k - 1) / 2.0);
        // All go the same way round, so the other way is idle, and the torus is no better.
        EXPECT_DOUBLE_EQ(loads(true, TrafficPattern::Tornado).busiestLink, reach);
        EXPECT_DOUBLE_EQ(loads(false, TrafficPattern::Tornado).busiestLink, reach);
        EXPECT_DOUBLE_EQ(loads(true, TrafficPattern::Tornado).meanHops, 2 * reach);
        // Pfister and Norton's limit.
        EXPECT_DOUBLE_EQ(loads(true, TrafficPattern::HotSpot).capacity(),
                         1 / (1 + 0.25 * (k * k - 1)));
    }
}

TEST(FlitPatterns, ThePacketsCrossTheLinksThatTheLoadsCount) {
    for (const TrafficPattern pattern : kEveryPattern) {
        for (const bool torus : {false, true}) {
            const TrafficSetup setup{.side = 4,
                                     .torus = torus,
                                     .router = simpleRouter(1, 2, 4),
                                     .packetFlits = 1,
                                     .pattern = pattern};
            const ChannelLoads loads = channelLoadsOf(setup);
            SyntheticTraffic traffic(setup, 0.1);
            std::vector<double> crossed(loads.links.size());
            std::vector<Crossing> route;
            Random ties(2, "ties");
            double packets = 0;
            traffic.runUntil(10'000, [&](const Delivery& delivery) {
                routeInOrder(traffic.grid(), delivery.message.from, delivery.message.to,
                             setup.dateline, route, &ties);
                for (const Crossing& crossing : route)
                    ++crossed[crossing.link];
                ++packets;
            });
            for (double& count : crossed)
                count *= 16 / packets;
            EXPECT_THAT(crossed, testing::Pointwise(testing::DoubleNear(0.2), loads.links));
        }
    }
}

TEST(FlitPatterns, ANetworkCarriesMuchOfItsBoundAndNeverMore) {
    for (const TrafficPattern pattern : std::span(kEveryPattern).subspan(1)) {
        for (const bool torus : {false, true}) {
            SCOPED_TRACE(fmt::format("pattern {}, torus {}", static_cast<int>(pattern), torus));
            const TrafficSetup setup{.side = 6, .torus = torus, .pattern = pattern};
            const double bound = channelLoadsOf(setup).capacity();
            EXPECT_FALSE(bookSimCurve({.torus = torus, .pattern = pattern}));
            EXPECT_NEAR(measureLoad(setup, 0.01, 20'000).meanLatency, zeroLoadLatency(setup), 2);
            EXPECT_EQ(measureLoad(setup, 0.4 * bound, 3000).outcome, LoadOutcome::Steady);

            // Overloaded, some node gets no more through than the bound allows.
            constexpr Cycle kCycles = 3000;
            SyntheticTraffic traffic(setup, 1.5 * bound);
            std::vector<int> flits(traffic.grid().nodeCount());
            traffic.runUntil(kCycles, [&](const Delivery& delivery) {
                flits[delivery.message.from] += delivery.message.flits;
            });
            EXPECT_LE(std::ranges::min(flits), bound * kCycles);
            EXPECT_EQ(measureLoad(setup, 1.01 * bound, 1000).outcome, LoadOutcome::Saturated);
        }
    }
}

} // namespace
} // namespace toroscope::flit
