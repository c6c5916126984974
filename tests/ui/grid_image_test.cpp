#include "tests/support/played_run.h"
#include "tests/ui/baseline.h"
#include "ui/model/palette.h"
#include "ui/model/selection.h"
#include "ui/views/grid/grid_view.h"

namespace toroscope::test {
namespace {

class GridImage : public testing::Test {
protected:
    /// Four jobs on four fifths of the nodes, all talking.
    void stage(const std::string& dims, int nodes, const std::string& settings = {},
               const std::string& events = {}) {
        std::string toml = "network = 'grid-mesh'\ndims = '" + dims +
                           "'\npattern = 'all-to-all'\ncomm-fraction = 0.2\n" + settings + events;
        for (const int part : {3, 5, 6, 10})
            toml += "\n[[job]]\nid = " + std::to_string(part) +
                    "\nsubmit = 1\nrun = 9000\nsize = " + std::to_string(std::max(nodes / part, 1));
        snapshot = PlayedRun(toml).at(fromSeconds(60));
        view.resize(760, 440);
        view.setSnapshot(snapshot);
    }

    void project(Projection::Kind kind, bool linkLoad = false) {
        GridOptions options{defaultProjection(snapshot->machine().dims()), linkLoad};
        options.projection.kind = kind;
        view.setGridOptions(options);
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

    SnapshotPtr snapshot;
    Selection selection;
    GridView view{&selection};
};

TEST_F(GridImage, OutagesShowThroughFiveDimensions) {
    stage("9x9x9x9x9", 59049, {},
          event("fail-unit", "4,4,4,2,1") + event("fail-link", "4,4,4,5,3-4,4,4,6,3") +
              event("drain-unit", "4,4,4,6,1", 30));
    EXPECT_TRUE(matchesBaseline(view.grabImage(), "grid_nested"));
}

TEST_F(GridImage, AnAllocationInProgressStandsOut) {
    stage("9x9x9x9x9", 59049);
    view.setMarks({{ghostOver(Ghost::Kind::Chosen, 47300, 7000, "Taken"),
                    ghostOver(Ghost::Kind::Candidate, 54300, 1, "In hand")}});
    EXPECT_TRUE(matchesBaseline(view.grabImage(), "grid_allocating"));
}

TEST_F(GridImage, LinkLoadMarksTheSelectedJobsBottleneck) {
    stage("9x9x9x9x9", 59049);
    project(Projection::Kind::Nested, true);
    selection.select(JobId{1});
    EXPECT_TRUE(matchesBaseline(view.grabImage(), "grid_load"));
}

TEST_F(GridImage, CollapsedShowsOccupancy) {
    stage("6x6x6x4x4", 3456, "allocator = 'nearest'");
    project(Projection::Kind::Collapsed);
    EXPECT_TRUE(matchesBaseline(view.grabImage(), "grid_collapsed"));
}

TEST_F(GridImage, ARouteGoesRoundAFailedLink) {
    stage("10x8", 80, {}, event("fail-link", "4,2-5,2"));
    selection.select(std::nullopt, 21);
    selection.setSecondNode(28);
    EXPECT_TRUE(matchesBaseline(view.grabImage(), "grid_route"));
}

TEST_F(GridImage, AHypercubeShowsItsLinks) {
    stage("2x2x2x2x2", 32);
    EXPECT_TRUE(matchesBaseline(view.grabImage(), "grid_rotating"));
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
