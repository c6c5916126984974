#include "tests/support/played_run.h"
#include "tests/ui/baseline.h"
#include "tests/ui/staging.h"
#include "ui/model/selection.h"
#include "ui/views/machine/machine_view.h"

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;

class MachineImage : public testing::Test {
protected:
    /// Stages a torus in the middle of the cube, with pass-throughs along x, and buries it.
    JobId buryJob() {
        const JobId job = staging.pin({{{2, 3, 5}, {3, 4}, {2, 4}}});
        staging.fill(1);
        return job;
    }

    void expectPicture(const std::string& name, const SceneOptions& options = {},
                       const SnapshotPtr& snapshot = {}) {
        view.resize(660, 500);
        view.setSnapshot(snapshot ? snapshot : staging.snapshot());
        view.setOptions(options);
        if (camera) view.showPreset(*camera);
        EXPECT_TRUE(
            matchesBaselineInEveryLook([&] { return view.grabImage(); }, "machine_" + name));
    }

    Staging staging{Network::MultiTorus};
    Selection selection;
    MachineView view{&selection};
    std::optional<CameraPreset> camera;
};

TEST_F(MachineImage, JobsAreSolidsAndTheHeadWaitsBesideThem) {
    PlayedRun run("jobs = 400\nload = 1");
    expectPicture("jobs", {}, run.at(50'000s));
}

TEST_F(MachineImage, LayersHideNothing) {
    staging.takeOut(staging.link("x:3,3:3-5"));
    staging.fill(0.85);
    expectPicture("layers", {.level = Level::Layers});
}

TEST_F(MachineImage, FreeSpaceHasTheLargestFitAndTheHeadTriedAgainstIt) {
    PlayedRun run("jobs = 400\nload = 1");
    expectPicture("free_space", {.freeSpace = true}, run.at(50'000s));
}

TEST_F(MachineImage, ASelectedJobShowsThroughTheOthersWithItsSpareUnitsHatched) {
    const JobId job = buryJob();
    selection.select(job);
    view.setMarks(
        {{{Ghost::Kind::Spare, staging.wish({{{5}, {3}, {2, 4}}}), "Held, but not needed", job}}});
    expectPicture("selected");
}

TEST_F(MachineImage, OneJobHasItsCablesWithWrapAroundAndPassThrough) {
    selection.select(buryJob());
    expectPicture("job", {.level = Level::Job});
}

TEST_F(MachineImage, ALineRollsIntoARing) {
    selection.select(staging.pin({{{0, 2, 4, 6, 7, 5, 3, 1}, {0}, {0}}}));
    expectPicture("ring", {.unfold = Unfold::Rolled});
}

TEST_F(MachineImage, ASheetLiesFlatAndRollsIntoADoughnut) {
    selection.select(staging.place({32, {8, 4, 1}, Topology::Torus}));
    expectPicture("sheet", {.unfold = Unfold::Flat});
    expectPicture("doughnut", {.unfold = Unfold::Rolled});
}

TEST_F(MachineImage, AWholeTorusIsARingOfDoughnuts) {
    staging = Staging(Network::Torus, {8, 4, 3});
    expectPicture("doughnuts", {.unfold = Unfold::Rolled});
}

TEST_F(MachineImage, OneLineSlidesOut) {
    buryJob();
    selection.setLine(staging.machine().lines()->lineThrough(staging.unit(3, 3, 4), 0));
    expectPicture("line", {.level = Level::Line});
}

TEST_F(MachineImage, OneUnitHasItsThreeSwitchesApart) {
    selection.select(buryJob(), staging.unit(3, 3, 4));
    expectPicture("unit", {.level = Level::Unit});
}

TEST_F(MachineImage, SelectingAFailedLinkOpensTheMachineUpToIt) {
    staging.takeOut(staging.link("x:3,3:3-5"));
    staging.fill(1);
    selection.select(std::nullopt, staging.link("x:3,3:3-5"));
    expectPicture("cut_open");
}

TEST_F(MachineImage, AFailureMovesAJobOrRewiresIt) {
    const std::string cut = "[[job]]\nid = 1\nsubmit = 0\nrun = 900\nshape = '8x1x1'\n"
                            "[[event]]\nat = 100\naction = 'fail-link'\ntarget = 'x:0,0:2-4'";
    expectPicture("moved", {}, PlayedRun("dims = '8x2x2'\n" + cut).at(100s));
    expectPicture("rewired", {}, PlayedRun("dims = '8x1x1'\n" + cut).at(100s));
}

TEST_F(MachineImage, CandidateChoiceAndReservationReadTogether) {
    staging.pin({{{2, 3}, {3, 4}, {2, 3}}});
    Marks marks = staging.nearMiss({{{3, 4, 5}, {4, 5}, {3, 4}}});
    marks.ghosts.push_back(
        {Ghost::Kind::Chosen, staging.wish({{{5, 6, 7}, {0, 1}, {0, 1}}}), "The choice"});
    marks.ghosts.push_back({Ghost::Kind::Reservation,
                            staging.wish({{{0, 1, 2, 3}, {2, 3, 4, 5}, {4, 5, 6, 7}}}),
                            "Reserved"});
    staging.fill(0.3);
    view.setMarks(marks);
    expectPicture("ghosts");
}

TEST_F(MachineImage, ExplodingPullsTheLayersApart) {
    staging.fill(0.85);
    expectPicture("exploded", {.explode = 1});
}

TEST_F(MachineImage, ASliceFromTheFrontShowsSkipAndDoubledLinks) {
    staging.fill(0.5);
    camera = CameraPreset::Front;
    expectPicture("slice", {.slice = Slice{1, 3, 3}, .links = LinksShown::All});
}

TEST_F(MachineImage, AMachineOfOneLineAsAFlatDiagram) {
    staging = Staging(Network::MultiTorus, {8});
    staging.pin({{{0, 1, 2}, {0}, {0}}});
    staging.pin({{{3, 4}, {0}, {0}}});
    camera = CameraPreset::Flat;
    expectPicture("flat_line", {.links = LinksShown::All});
}

TEST_F(MachineImage, AMillionFlatUnitsMakeASheet) {
    staging = Staging(Network::Flat, {kMaxUnits});
    for (int job = 1; job <= 14; ++job)
        staging.place({job * 7'001});
    expectPicture("flat");
}

} // namespace
} // namespace toroscope::test
