#include "core/base/random.h"

#include <gmock/gmock.h>

#include <cmath>
#include <map>

namespace toroscope::test {
namespace {

TEST(Random, StreamsDependOnSeedNameAndItem) {
    const auto first = Random(1, "a").next();
    EXPECT_EQ(Random(1, "a").next(), first);
    EXPECT_NE(Random(2, "a").next(), first);
    EXPECT_NE(Random(1, "b").next(), first);
    EXPECT_NE(Random(1, "a").forItem(0).next(), Random(1, "a").forItem(1).next());
}

// Saved scenarios depend on these draws. The value is from a separate SplitMix64 in Python.
TEST(Random, DrawsNeverChange) {
    EXPECT_EQ(Random(1, "arrivals").next(), 3607592588747754649U);
}

TEST(Random, ExponentialInvertsTheUniformDraw) {
    Random random(7, "test");
    Random twin = random;
    for (int draw = 0; draw < 10'000; ++draw)
        ASSERT_NEAR(random.exponential(3), -3 * std::log(1 - twin.uniform()), 1e-13);
}

TEST(Random, BetweenCoversBothEndsEvenly) {
    Random random(7, "test");
    std::map<int, int> counts;
    for (int draw = 0; draw < 30'000; ++draw)
        ++counts[random.between(-1, 1)];
    ASSERT_EQ(counts.size(), 3U);
    for (const int value : {-1, 0, 1})
        EXPECT_NEAR(counts[value], 10'000, 300);
}

} // namespace
} // namespace toroscope::test
