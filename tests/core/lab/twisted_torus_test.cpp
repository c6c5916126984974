#include "core/base/input_error.h"
#include "core/lab/topology/cuts.h"
#include "core/lab/topology/growth.h"
#include "core/lab/topology/topology_report.h"

#include <gmock/gmock.h>

namespace toroscope::topology {
namespace {

TEST(TwistedTori, HaveTheFiguresOfTpuSlices) {
    struct Slice {
        std::string sides;
        int plainDiameter, diameter;
        double plainMean, mean, plainLoad, load, gain;
    };
    for (const Slice& slice : {Slice{"4x4x8", 8, 6, 4.031, 3.465, 128, 220.0 / 3, 1.7455},
                               Slice{"4x8x8", 10, 6, 5.020, 4.329, 256, 184, 1.3913}}) {
        SCOPED_TRACE(slice.sides);
        const Figures plain = figuresOf(Interconnect("torus:" + slice.sides), {.times = 0.01});
        const Figures twisted = figuresOf(Interconnect("tpu-v4-" + slice.sides), {.times = 0.01});
        EXPECT_EQ(plain.distances->diameter, slice.plainDiameter);
        EXPECT_EQ(twisted.distances->diameter, slice.diameter);
        EXPECT_NEAR(plain.distances->mean(), slice.plainMean, 5e-4);
        EXPECT_NEAR(twisted.distances->mean(), slice.mean, 5e-4);
        EXPECT_NEAR(*plain.maxLoad, slice.plainLoad, 1e-9);
        EXPECT_NEAR(*twisted.maxLoad, slice.load, 1e-9);
        EXPECT_NEAR(*twisted.twistGain(), slice.gain, 5e-5);
        EXPECT_EQ(twisted.untwisted->distances, plain.distances);
        EXPECT_EQ(twisted.links, plain.links);
        EXPECT_GT(twisted.bisection->low, plain.bisection->high);
        EXPECT_EQ(plain.twistGain(), std::nullopt);
    }
}

TEST(TwistedTori, MoveEveryLongCoordinateAtTheEndOfAShortRow) {
    const auto joins = [](const char* spec, const char* from, const char* to) {
        const Interconnect torus(spec);
        return torus.intact().linkBetween(torus.nodeNamed(from), torus.nodeNamed(to)) != kNone;
    };
    EXPECT_TRUE(joins("twisted-torus:4x4x8", "3,1,6", "0,1,2"));
    EXPECT_TRUE(joins("twisted-torus:4x4x8", "2,3,1", "2,0,5"));
    EXPECT_TRUE(joins("twisted-torus:4x4x8", "2,3,7", "2,3,0"));
    EXPECT_FALSE(joins("twisted-torus:4x4x8", "3,1,6", "0,1,6"));
    EXPECT_TRUE(joins("twisted-torus:4x8x8", "3,1,6", "0,5,2"));
    EXPECT_TRUE(joins("twisted-torus:8x4x8", "1,3,6", "5,0,2"));
}

TEST(TwistedTori, TheSpectralFormulaEqualsTheGeneralBound) {
    for (const std::string sides :
         {"2x4", "5x10", "3x3x6", "4x4x8", "6x3x6", "2x2x2x4", "2x2x4x4"}) {
        const Interconnect torus("twisted-torus:" + sides);
        const int general = spectralBound(torus.intact(), 0, 256).links;
        EXPECT_EQ(lowestPossibleCut(torus, {}).links, general + general % 2) << sides;
    }
}

TEST(TwistedTori, SidesThatCannotTwistAreRefusedWithTheCause) {
    for (const auto& [sides, cause] : {std::pair("4x4x4", "every side is 4; a twist needs"),
                                       {"4x4x12", "a side of 12 is neither 4 nor 8"},
                                       {"4x8x16", "a side of 16 is neither 4 nor 8"},
                                       {"1x2", "sides must be at least 2"},
                                       {"8", "is written twisted-torus:AxBx..."},
                                       {"1000x1000x2000", "and the limit is"}})
        EXPECT_THAT([text = "twisted-torus:" + std::string(sides)] { parseSpec(text); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
}

TEST(TwistedTori, AreReportedBesideThePlainTorusAlsoAfterAFailure) {
    const Interconnect whole("twisted-torus:4x4x8");
    const auto accountOf = [](const Interconnect& network) {
        return std::vector<Account>{{network, figuresOf(network, {.times = 0.01})}};
    };
    const auto intact = accountOf(whole);
    EXPECT_THAT(accountsText(intact, {}), testing::ContainsRegex("Gain from the twist +1.745"));
    EXPECT_THAT(twistText(intact[0].figures), testing::HasSubstr("as many links, a diameter of 8"));
    EXPECT_THAT(accountsJson(intact, {}), testing::HasSubstr("\"twist_gain\": 1.74545454545"));
    const auto damaged = accountOf(whole.withFailed(whole.linksNamed("3,0,0-0,0,4")));
    EXPECT_LT(*damaged[0].figures.twistGain(), 1.7);
}

TEST(TwistedTori, GrowInTheSameProportions) {
    const Spec spec = parseSpec("twisted-torus:8x4x4x4x4");
    EXPECT_EQ(growthTitle(spec), "Twisted torus k×k×k×k×2k");
    std::vector<std::string> members;
    for (const auto& member : growthOf(spec).members)
        members.push_back(member.first.parameters.front());
    EXPECT_THAT(members, testing::ElementsAre("4x2x2x2x2", "6x3x3x3x3", "8x4x4x4x4", "10x5x5x5x5"));
}

} // namespace
} // namespace toroscope::topology
