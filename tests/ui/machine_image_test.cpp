#include "tests/ui/baseline.h"
#include "tests/ui/staging.h"
#include "ui/model/selection.h"
#include "ui/views/machine/machine_view.h"

namespace toroscope::test {
namespace {

class MachineImage : public testing::Test {
protected:
    /// Stages a torus in the middle of the cube, with pass-throughs along x, and buries it.
    JobId buryJob() {
        const JobId job = staging.pin({{{2, 3, 5}, {3, 4}, {2, 4}}});
        staging.fill(1);
        return job;
    }

    QImage picture(const SceneOptions& options = {}) {
        return pictureOf(staging.snapshot(), options);
    }

    QImage pictureOf(const SnapshotPtr& snapshot, const SceneOptions& options = {}) {
        view.resize(760, 400);
        view.setSnapshot(snapshot);
        view.setOptions(options);
        return view.grabImage();
    }

    Staging staging{Network::MultiTorus};
    Selection selection;
    MachineView view{&selection};
};

TEST_F(MachineImage, JobsStandOutFromFreeUnits) {
    staging.fill(0.72);
    EXPECT_TRUE(matchesBaseline(picture(), "machine_busy"));
}

TEST_F(MachineImage, ExplodingShowsEveryLayer) {
    staging.fill(0.85);
    EXPECT_TRUE(matchesBaseline(picture({.explode = 1}), "machine_exploded"));
}

TEST_F(MachineImage, SelectedJobShowsThroughAFullCubeWithItsUnitEnlarged) {
    selection.select(buryJob(), staging.unit(3, 3, 4));
    selection.setLine(staging.machine().lines()->lineThrough(staging.unit(3, 3, 4), 0));
    EXPECT_TRUE(matchesBaseline(picture(), "machine_selected"));
}

TEST_F(MachineImage, IsolatedJobInRingOrder) {
    selection.select(buryJob());
    EXPECT_TRUE(matchesBaseline(picture({.isolate = true, .ringOrder = true}), "machine_isolated"));
}

TEST_F(MachineImage, SliceFromTheFrontShowsSkipAndDoubledLinks) {
    staging.fill(0.5);
    view.showPreset(CameraPreset::Front);
    EXPECT_TRUE(matchesBaseline(picture({.slice = Slice{1, 3, 3}, .links = LinksShown::All}),
                                "machine_slice"));
}

TEST_F(MachineImage, CloseUpCutsAwayWhatIsInFront) {
    selection.select(buryJob(), staging.unit(3, 3, 4));
    picture();
    view.flyTo(staging.unit(3, 3, 4));
    EXPECT_TRUE(matchesBaseline(view.grabImage(), "machine_close"));
}

TEST_F(MachineImage, GhostAndBlockersShowInsideTheMachine) {
    staging.pin({{{2, 3}, {3, 4}, {2, 3}}});
    const Marks marks = staging.nearMiss({{{3, 4, 5}, {4, 5}, {3, 4}}});
    staging.fill(0.9);
    view.setMarks(marks);
    EXPECT_TRUE(matchesBaseline(picture(), "machine_ghost"));
}

TEST_F(MachineImage, FreeSpaceShowsTheLargestFit) {
    staging.fill(0.6);
    Snapshot state = staging.state();
    staging.place({36, {4, 3, 3}, Topology::Torus}).value();
    state.largestFit = staging.state().running.back().placement;
    state.fragmentation = 0.77;
    EXPECT_TRUE(matchesBaseline(pictureOf(std::make_shared<Snapshot>(state), {.freeSpace = true}),
                                "machine_free_space"));
}

TEST_F(MachineImage, OneLineShowsItsSwitchesAtOnce) {
    staging = Staging(Network::MultiTorus, {8});
    staging.pin({{{0, 1, 2}, {0}, {0}}});
    staging.pin({{{3, 4}, {0}, {0}}});
    EXPECT_TRUE(matchesBaseline(picture({.links = LinksShown::All}), "machine_one_line"));
}

TEST_F(MachineImage, Crossbar) {
    staging = Staging(Network::Crossbar);
    staging.fill(0.5);
    EXPECT_TRUE(matchesBaseline(picture({.links = LinksShown::All}), "machine_crossbar"));
}

TEST_F(MachineImage, AMillionFlatUnitsMakeASheet) {
    staging = Staging(Network::Flat, {kMaxUnits});
    for (int job = 1; job <= 14; ++job)
        staging.place({job * 7'001});
    EXPECT_TRUE(matchesBaseline(picture(), "machine_flat"));
}

} // namespace
} // namespace toroscope::test
