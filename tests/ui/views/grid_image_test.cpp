#include "tests/support/played_run.h"
#include "tests/ui/baseline.h"
#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/model/selection.h"
#include "ui/panels/loose_units.h"
#include "ui/panels/walk_picture.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/scene/legend.h"

namespace toroscope::test {
namespace {

class GridImage : public testing::Test {
protected:
    /// Four jobs on four fifths of the nodes, all talking.
    void stage(const std::string& dims, int nodes, const std::string& settings = {},
               const std::string& events = {}) {
        std::string toml = "network = '" + network + "'\ndims = '" + dims +
                           "'\npattern = 'all-to-all'\ncomm-fraction = 0.2\n" + settings + events;
        for (const int part : {3, 5, 6, 10})
            toml += "\n[[job]]\nid = " + std::to_string(part) +
                    "\nsubmit = 1\nrun = 9000\nsize = " + std::to_string(std::max(nodes / part, 1));
        snapshot = PlayedRun(toml).at(fromSeconds(60));
        view.resize(640, 420);
        view.setSnapshot(snapshot);
    }

    void project(Projection::Kind kind, bool linkLoad = false) {
        GridOptions options{defaultProjection(snapshot->machine().dims()), linkLoad};
        options.projection.kind = kind;
        view.setGridOptions(options);
    }

    /// Shows that step of the last job's allocation.
    void walkTo(std::size_t step) {
        std::size_t start = snapshot->step - 1;
        while (snapshot->history.steps()[start].kind != StepKind::Start)
            --start;
        const JobWalk walk = walkStep(snapshot->history, start);
        const WalkFrame frame = walk.walk.frame(step, kWalkItemsShown);
        view.setSnapshot(walkBackdrop(*snapshot, walk, frame));
        view.setMarks(walkMarks(walk, step, frame));
        view.setPagingStep(pagingStepOf(walk, step, frame));
    }

    /// In each of the three looks.
    void expectPicture(const std::string& name) {
        EXPECT_TRUE(matchesBaselineInEveryLook([&] { return view.grabImage(); }, "grid_" + name));
    }

    static std::string event(const std::string& action, const std::string& target, int at = 0) {
        return "\n[[event]]\nat = " + std::to_string(at) + "\naction = '" + action +
               "'\ntarget = '" + target + "'";
    }

    static Ghost ghostOver(Ghost::Kind kind, PartId first, int count, const std::string& label) {
        Ghost ghost{kind, {.unitCount = count}, label};
        for (PartId node = first; node < first + count; ++node)
            ghost.placement.parts.add(node);
        return ghost;
    }

    std::string network = "grid-mesh";
    SnapshotPtr snapshot;
    Selection selection;
    GridView view{&selection};
};

TEST_F(GridImage, OutagesShowThroughFiveDimensions) {
    stage("9x9x9x9x9", 59049, {},
          event("fail-unit", "4,4,4,2,1") + event("fail-link", "4,4,4,5,3-4,4,4,6,3") +
              event("drain-unit", "4,4,4,6,1", 30));
    expectPicture("nested");
}

TEST_F(GridImage, PagesAreNumberedAlongTheirCurveAndTheNextIsMarked) {
    stage("12x8", 96, "page-size = 1\npage-order = 'hilbert'");
    walkTo(2);
    expectPicture("pages");
}

TEST_F(GridImage, PagesOfACubeShowRoundTheNext) {
    network = "grid-torus";
    stage("16x16x16", 2400, "page-size = 2\npage-order = 'hilbert'");
    walkTo(3);
    expectPicture("pages_solid");
}

TEST_F(GridImage, ATorusLoopsRoundAndSpareNodesAreHatched) {
    network = "grid-torus";
    stage("8x6", 30, "page-size = 1");
    selection.select(JobId{0});
    Ghost spare = ghostOver(Ghost::Kind::Spare, 12, 2, "Held, but not needed");
    spare.owner = JobId{0};
    view.setMarks({{spare}});
    expectPicture("spare");
}

TEST_F(GridImage, ACandidateAndAChoiceAreNotJobs) {
    stage("8x8x8", 300, "allocator = 'first-fit'");
    Marks marks{{{Ghost::Kind::Chosen, {}, "Chosen"}, {Ghost::Kind::Candidate, {}, "Candidate"}}};
    const Grid& grid = *snapshot->machine().grid();
    marks.ghosts[0].placement = placementOfUnits(grid.box(6 * 64, {3, 3, 2}));
    marks.ghosts[1].placement = placementOfUnits(grid.box(6 * 64 + 45, {3, 3, 2}));
    view.setMarks(marks);
    expectPicture("ghosts");
}

TEST_F(GridImage, LinksHaveTheColoursOfTheirDimensions) {
    network = "grid-torus";
    stage("6x4", 24);
    expectPicture("torus");
}

TEST_F(GridImage, TheBlocksOfATorusLoopRoundToo) {
    network = "grid-torus";
    stage("4x4x4x4x3", 768);
    expectPicture("torus_nested");
}

TEST_F(GridImage, ASliceShowsANodesNeighbours) {
    network = "grid-torus";
    stage("3x3x3x3x3", 243);
    project(Projection::Kind::Slice);
    selection.select(std::nullopt, 94);
    expectPicture("slice");
}

TEST_F(GridImage, JobsKeepTheirOutlinesUnderAFlatLoadMap) {
    stage("10x8", 80, "allocator = 'nearest'");
    project(Projection::Kind::Nested, true);
    expectPicture("load_flat");
}

TEST_F(GridImage, LinkLoadMarksTheSelectedJobsBottleneck) {
    stage("9x9x9x9x9", 59049);
    project(Projection::Kind::Nested, true);
    selection.select(JobId{1});
    expectPicture("load");
}

TEST_F(GridImage, CollapsedShowsOccupancy) {
    stage("6x6x6x4x4", 3456, "allocator = 'nearest'");
    project(Projection::Kind::Collapsed);
    expectPicture("collapsed");
}

TEST_F(GridImage, ARouteGoesRoundAFailedLink) {
    stage("10x8", 80, {}, event("fail-link", "4,2-5,2"));
    selection.select(std::nullopt, 21);
    selection.setSecondNode(57);
    expectPicture("route");
}

TEST_F(GridImage, AHypercubeShowsItsLinks) {
    stage("2x2x2x2x2", 32);
    expectPicture("rotating");
}

TEST_F(GridImage, ARotatingMeshSetsItsCubesApart) {
    stage("3x3x3x3", 81);
    project(Projection::Kind::Rotating);
    expectPicture("rotating_mesh");
}

TEST_F(GridImage, NoLegendOrInsetCoversANode) {
    for (const auto& [dims, nodes] : {std::pair("40x2", 80), {"3x3x3x3x3", 243}}) {
        stage(dims, nodes);
        selection.select(std::nullopt, 28);
        for (const QSize size : {QSize(790, 580), QSize(395, 580), QSize(500, 480)}) {
            view.resize(size);
            for (const Projection::Kind kind : kProjectionKinds) {
                if (whyNot(kind, snapshot->machine().dims())) continue;
                project(kind);
                const QRectF room = view.machineRoom();
                EXPECT_TRUE((QRectF(view.rect()) - legendRoom(size)).contains(room));
                EXPECT_FALSE(room.intersects(QRectF(6, 6, 108, 128)));
                // Those are in the selected node's block, and not in its inset.
                for (const PartId node : {32, 33, 39, 47, 53})
                    ASSERT_TRUE(room.contains(view.screenPositionOf(node))) << dims;
            }
        }
    }
}

TEST_F(GridImage, EveryShapeOfMachineDrawsInEveryProjectionThatSuitsIt) {
    for (const auto& [dims, nodes] : {std::pair("1", 1),
                                      {"4096", 4096},
                                      {"512x512", 262144},
                                      {"5x1x4x3", 60},
                                      {"2x2x2x2x2x2x2x2", 256},
                                      {"4x4x4x4x4x4x4x4", 65536}}) {
        stage(dims, nodes);
        selection.select(std::nullopt, nodes - 1);
        for (const Projection::Kind kind : kProjectionKinds) {
            if (whyNot(kind, snapshot->machine().dims())) continue;
            project(kind, kind == Projection::Kind::Collapsed);
            const QImage image = view.grabImage();
            const PartId node = kind == Projection::Kind::Slice ? nodes - 1 : 0;
            EXPECT_TRUE(view.rect().contains(view.screenPositionOf(node))) << dims;
            QImage blank = image;
            blank.fill(colours().background);
            EXPECT_GT(differingShare(image, blank), kToleratedShare) << dims;
        }
    }
}

} // namespace
} // namespace toroscope::test
