#include "core/base/span_unit.h"

#include <gtest/gtest.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;

std::string inOneUnit(Time first, Time second) {
    const SpanUnit unit{first, second};
    return unit.text(first) + ", " + unit.text(second);
}

TEST(OneUnit, IsTheLargestThatKeepsBothSpansReadable) {
    EXPECT_EQ(inOneUnit(45s, 100s), "45 s, 100 s");
    EXPECT_EQ(inOneUnit(45s, 3h + 20min), "0.75 min, 200 min");
    EXPECT_EQ(inOneUnit(10min, 3h), "10 min, 180 min");
    EXPECT_EQ(inOneUnit(3h + 20min, 52h), "3.33 h, 52 h");
    EXPECT_EQ(inOneUnit(36h, 240h), "1.5 d, 10 d");
}

TEST(OneUnit, CopesWithZeroSignsAndSpansFarApart) {
    EXPECT_EQ(inOneUnit(0s, 0s), "0 s, 0 s");
    EXPECT_EQ(inOneUnit(0s, 5h), "0 h, 5 h");
    EXPECT_EQ(inOneUnit(-30min, -200h), "-0.5 h, -200 h");
    EXPECT_EQ(inOneUnit(1s, 2000h), "0.00028 h, 2,000 h");
    EXPECT_EQ(inOneUnit(1us, 99'999ms), "0.000001 s, 100 s");
}

} // namespace
} // namespace toroscope::test
