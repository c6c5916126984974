#include "core/workload/shapes.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

TEST(Shapes, FollowTheBias) {
    const Dims machine{8, 8, 8};
    EXPECT_EQ(Shapes(machine, ShapeBias::Slim).forSize(24), (Dims{8, 3, 1}));
    EXPECT_EQ(Shapes(machine, ShapeBias::Cubic).forSize(24), (Dims{4, 3, 2}));
    EXPECT_EQ(Shapes(machine, ShapeBias::Fat).forSize(24), (Dims{4, 3, 2}));
    EXPECT_EQ(Shapes(machine, ShapeBias::Fat).forSize(1), (Dims{2, 2, 2}));
    EXPECT_EQ(Shapes(machine, ShapeBias::Fat).forSize(9), (Dims{3, 2, 2}));
}

TEST(Shapes, SizeRisesUntilABoxFits) {
    Shapes shapes({8, 8, 8}, ShapeBias::Cubic);
    EXPECT_EQ(shapes.forSize(11), (Dims{3, 2, 2}));
    EXPECT_EQ(shapes.forSize(449), (Dims{8, 8, 8}));
}

TEST(Shapes, TiesTakeTheShorterLongestSide) {
    // 6×6×2 and 8×3×3 both sum to 14.
    EXPECT_EQ(Shapes({8, 8, 2}, ShapeBias::Cubic).forSize(72), (Dims{6, 6, 2}));
    EXPECT_EQ(Shapes({8, 8, 8}, ShapeBias::Slim).forSize(72), (Dims{6, 6, 2}));
}

TEST(Shapes, SuitAnyMachine) {
    EXPECT_EQ(Shapes({1, 4, 4}, ShapeBias::Fat).forSize(1), (Dims{2, 2, 1}));
    EXPECT_EQ(Shapes({9, 9, 9, 9, 9}, ShapeBias::Cubic).forSize(48), (Dims{3, 2, 2, 2, 2}));
    const Shapes shapes({2, 8, 1}, ShapeBias::Cubic);
    EXPECT_EQ(shapes.fitted({1, 1, 1, 5}), (Dims{5, 1, 1}));
    EXPECT_EQ(shapes.fitted({3, 3}), std::nullopt);
}

} // namespace
} // namespace toroscope::test
