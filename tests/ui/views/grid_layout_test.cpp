#include "tests/support/played_run.h"
#include "tests/support/random_grids.h"
#include "ui/views/grid/grid_picking.h"

#include <gmock/gmock.h>

#include <numbers>

namespace toroscope::test {
namespace {

Stance stanceFor(const Dims& sides, Projection::Kind kind = Projection::Kind::Nested) {
    Stance stance{.projection = defaultProjection(sides), .viewport = {760, 440}};
    stance.projection.kind = kind;
    return stance;
}

TEST(GridLayout, NestedShowsEveryNodeOnceAndNoBlockHidesAnother) {
    Random random(5, "layouts");
    for (int round = 0; round < 60; ++round) {
        const Grid grid = randomGrid(random, 1500);
        Stance stance = stanceFor(grid.sides());
        stance.projection.flat = round % 3 == 0;
        stance.explode = round % 4 == 0 ? 0.7 : 0;
        stance.pose = {37.0 * round, 3.0 * round - 88};
        const GridLayout layout(grid, stance);
        const QRectF view({}, stance.viewport);

        std::vector<int> visits(grid.nodeCount());
        layout.forEachNodeIn(view, [&](PartId node, const Vec3& spot) {
            ++visits[node];
            EXPECT_NEAR(QLineF(pixelOf(spot), pixelOf(layout.spotOf(node))).length(), 0, 1e-6);
        });
        EXPECT_THAT(visits, testing::Each(1));
        const auto blocks = layout.blocksIn(view);
        for (std::size_t a = 0; a < blocks.size(); ++a)
            for (std::size_t b = 0; b < a; ++b)
                ASSERT_FALSE(layout.boundsOf(blocks[a]).intersects(layout.boundsOf(blocks[b])));
    }
}

TEST(GridLayout, ASliceKeepsTheHiddenCoordinatesOfItsNode) {
    const Grid grid({3, 4, 5, 2, 3}, 0);
    Stance stance = stanceFor(grid.sides(), Projection::Kind::Slice);
    stance.projection.order = {4, 1, 3, 0, 2};
    stance.sliceNode = 2 * grid.stride(0) + 3 * grid.stride(2);
    int nodes = 0;
    GridLayout(grid, stance).forEachNodeIn({{}, stance.viewport}, [&](PartId node, const Vec3&) {
        ++nodes;
        EXPECT_EQ(grid.coordinate(node, 0), 2);
        EXPECT_EQ(grid.coordinate(node, 2), 3);
    });
    EXPECT_EQ(nodes, 3 * 4 * 2);
}

TEST(GridLayout, RotatingBeginsWithNoTwoNodesInOnePlace) {
    for (const bool perspective : {false, true}) {
        const Grid grid(Dims(5, 2), 0);
        Stance stance = stanceFor(grid.sides(), Projection::Kind::Rotating);
        stance.projection.perspective = perspective;
        stance.turning = Turning(5);
        const GridLayout layout(grid, stance);
        for (PartId a = 0; a < grid.nodeCount(); ++a)
            for (PartId b = 0; b < a; ++b)
                EXPECT_GT(QLineF(pixelOf(layout.spotOf(a)), pixelOf(layout.spotOf(b))).length(), 3);
    }
}

TEST(Turning, AQuarterTurnTakesOneAxisToTheOther) {
    Turning turning(5);
    turning.turn(1, 4, std::numbers::pi / 2);
    EXPECT_THAT(turning.turned({0, 1}),
                testing::Pointwise(testing::DoubleNear(1e-9), Turning::Point{0, 0, 0, 0, 1}));
}

TEST(Projection, TheLongestAxesMakeTheBlockAndTheRestFillAWideView) {
    using testing::ElementsAre;
    EXPECT_THAT(defaultProjection({9, 9, 9, 9, 9}).order, ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(defaultProjection({8, 12, 16, 16, 2}).order, ElementsAre(1, 2, 3, 0, 4));
    EXPECT_THAT(defaultProjection({24, 23, 24, 2, 3, 2}).order, ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_THAT(defaultProjection({8, 1, 8}).order, ElementsAre(0, 2));
}

TEST(LinkLoads, ANodeHasTheLoadOfItsBusiestLink) {
    for (int seed = 0; seed < 20; ++seed) {
        PlayedRun run(randomGridScenario(seed, true));
        const SnapshotPtr snapshot =
            run.at(run.history().steps()[run.history().steps().size() / 2].time);
        const Grid& grid = *snapshot->machine().grid();
        const LinkLoads loads(snapshot->traffic);
        for (PartId node = 0; node < grid.nodeCount(); ++node) {
            double busiest = 0;
            for (const Hop& hop : grid.neighbours(node))
                busiest = std::max(busiest, loads.on(hop));
            ASSERT_NEAR(loads.around(node), busiest, 1e-9);
            ASSERT_LE(busiest, loads.top() * 1.001);
        }
    }
}

TEST(GridScene, AScatteredMachineOfTheLargestSizeStaysWithinItsPolygons) {
    PlayedRun run("network = 'grid-mesh'\ndims = '8x8x8x8x8x8'\nallocator = 'random'\n"
                  "[[job]]\nid = 1\nsubmit = 0\nrun = 99\nsize = 130000");
    Subject subject;
    subject.setSnapshot(run.at(fromSeconds(1)));
    const GridLayout layout(*subject.machine().grid(), stanceFor(subject.machine().dims()));
    const GridScene scene = buildGridScene(subject, {subject, {}, {}, layout}, layout, {}, true);
    EXPECT_TRUE(scene.rough);
    EXPECT_THAT(scene.sketch.mesh().offsets.size(),
                testing::AllOf(testing::Gt(3000U), testing::Lt(36000U)));
}

TEST(GridLayout, RotatingFillsItsRoom) {
    for (const Dims& sides : {Dims(4, 2), Dims(5, 2), Dims(5, 3), Dims{8, 4, 2}}) {
        Stance stance = stanceFor(sides, Projection::Kind::Rotating);
        stance.turning = Turning(static_cast<int>(sides.size()));
        const GridLayout layout(Grid(sides, 0), stance);
        QPolygonF spots;
        for (PartId node = 0; node < layout.grid().nodeCount(); ++node)
            spots << pixelOf(layout.spotOf(node));
        const QRectF box = spots.boundingRect();
        EXPECT_TRUE(QRectF({}, stance.viewport).contains(box));
        EXPECT_GT(std::max(box.width() / 760, box.height() / 440), 0.85);
    }
}

TEST(PageMap, NumbersThePagesAsTheAllocatorTakesThem) {
    for (const std::string order : {"row-major", "snake", "morton", "hilbert"}) {
        PlayedRun run("network = 'grid-mesh'\ndims = '8x4x6'\npage-size = 1\npage-order = '" +
                      order + "'\n[[job]]\nrun = 99\nsize = 192");
        const SnapshotPtr snapshot = run.at(fromSeconds(1));
        const PageMap pages(snapshot->setup);
        const std::vector<PartId> ranks = snapshot->running.front().placement->ranks();
        ASSERT_EQ(pages.count(), 24);
        for (int rank = 0; rank < 192; ++rank) {
            ASSERT_EQ(pages.pageOf(ranks[rank]), rank / 8) << order;
            ASSERT_EQ(pages.cornerOf(rank / 8), ranks[rank / 8 * 8]) << order;
        }
    }
}

TEST(Outlines, ABoxHasNineEdgesInSightAndFourWhenFlat) {
    for (const auto& [sides, edges] : {std::pair(Dims{6, 6, 6}, 9U), {Dims{6, 6}, 4U}}) {
        GridScene scene{GridLayout(Grid(sides, 0), stanceFor(sides))};
        Bodies bodies(scene.layout.grid().nodeCount());
        for (const PartId node : scene.layout.grid().box(7, Dims(sides.size(), 3)))
            bodies[node] = 1;
        const Outline outline{{Qt::black}, ranks::kBody, false, true};
        drawOutlines(scene, bodies, {&outline, 1});
        EXPECT_EQ(scene.sketch.mesh().offsets.size() - 1, edges);
    }
}

TEST(GridScene, ATorusHasALoopForEveryRowAndAMeshHasNone) {
    for (const auto& [network, loops] : {std::pair("grid-torus", 6 + 4), {"grid-mesh", 0}}) {
        PlayedRun run(std::string("dims = '6x4'\njobs = 1\nnetwork = '") + network + "'");
        Subject subject;
        subject.setSnapshot(run.at(fromSeconds(0)));
        const GridLayout layout(*subject.machine().grid(), stanceFor({6, 4}));
        const GridScene scene =
            buildGridScene(subject, {subject, {}, {}, layout}, layout, {}, false);
        EXPECT_EQ(std::ranges::count_if(scene.wires, &Wire::isLoop), loops);
        EXPECT_EQ(std::ssize(scene.wires), 5 * 4 + 6 * 3 + loops);
    }
}

} // namespace
} // namespace toroscope::test
