#include "core/machine/slurm/cluster_machine.h"
#include "tests/support/clusters.h"
#include "tests/support/played_run.h"
#include "tests/ui/staging.h"
#include "ui/model/palette.h"
#include "ui/model/selection.h"
#include "ui/views/cluster/cluster_scene.h"
#include "ui/views/cluster/cluster_text.h"
#include "ui/views/cluster/cluster_view.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/pane/kind_views.h"

#include <QTest>
#include <gtest/gtest.h>

#include <algorithm>

namespace toroscope::test {
namespace {

/// The machine with nothing on it.
SnapshotPtr idleCluster(MachinePtr machine) {
    Snapshot state = *PlayedRun("cluster = 'racks:2x2'\njobs = 1").at(Moment{});
    auto setup = std::make_shared<RunSetup>(*state.setup);
    setup->machine = std::move(machine);
    state.setup = setup;
    state.available = setup->machine->allParts();
    state.down = setup->machine->noParts();
    state.largestFit.reset();
    return std::make_shared<const Snapshot>(std::move(state));
}

SnapshotPtr afterSteps(std::string_view toml, std::size_t steps) {
    PlayedRun run(toml);
    return run.at(run.history().steps()[steps].time);
}

class ClusterPicture : public testing::Test {
protected:
    ClusterPicture() { view.resize(790, 650); }

    bool says(const QString& text) const {
        return std::ranges::count(view.scene().scene.labels, text, &SceneLabel::text) > 0;
    }

    Selection selection;
    ClusterView view{&selection};
};

TEST_F(ClusterPicture, EveryNodeAndSwitchIsPickedWhereItIsDrawn) {
    // Tori are taken apart, so that no node hides another.
    view.setOptions({.level = Level::Layers});
    for (int seed = 0; seed < 30; ++seed) {
        const MachinePtr machine =
            machineFor(topologyOf(*randomClusterMachine(seed)), seed % 7 == 0 ? 4 : 1);
        view.setSnapshot(idleCluster(machine));
        for (const PartId part : machine->allParts().ids()) {
            const QPoint point = view.screenPositionOf(part);
            ASSERT_TRUE(view.rect().contains(point)) << "seed " << seed;
            ASSERT_EQ(view.partAt(point), part) << "seed " << seed;
        }
    }
}

TEST_F(ClusterPicture, TheNearestNodeOfATorusIsPicked) {
    const MachinePtr machine =
        machineFor(clusterOf("- topology: t\n  torus3d:\n    toruses:\n      - name: east\n"
                             "        dims: {x: 3, y: 3, z: 3}\n        nodes: n[0-26]\n"
                             "        placements: [{dims: {x: 1, y: 1, z: 1}}]\n"));
    Snapshot state = *idleCluster(machine);
    for (PartId unit = 0; unit < 27; ++unit) {
        state.down.add(unit);
        state.outages[unit] = kNever;
    }
    view.setSnapshot(std::make_shared<const Snapshot>(state));
    constexpr PartId kFrontTopCorner = 2 + 9 * 2;
    constexpr PartId kMiddle = 13;
    EXPECT_EQ(view.partAt(view.screenPositionOf(kFrontTopCorner)), kFrontTopCorner);
    EXPECT_NE(view.partAt(view.screenPositionOf(kMiddle)), kMiddle);
    EXPECT_TRUE(says("east · 3×3×3"));
}

TEST_F(ClusterPicture, JobsAreInTheirColoursAndRacksAreNamed) {
    const SnapshotPtr state = afterSteps("cluster = 'racks:8x18'\njobs = 40", 30);
    view.setSnapshot(state);
    ASSERT_FALSE(state->running.empty());
    const QImage image = view.grabImage();
    for (const RunningJob& job : state->running) {
        const QRectF node =
            view.scene().sheet.outlineOf(job.placement->parts.last()).boundingRect();
        EXPECT_EQ(image.pixelColor(qRound(node.right() - 5), qRound(node.center().y())),
                  jobColour(*state, job.job));
    }
    EXPECT_TRUE(says("rack1") && says("rack8"));
}

TEST_F(ClusterPicture, ANodeOfTenThousandIsNamedOnceItIsNear) {
    view.setSnapshot(PlayedRun("cluster = 'racks:556x18'\njobs = 1").at(Moment{}));
    EXPECT_FALSE(says("r278n01"));
    view.flyTo(277 * 18);
    EXPECT_TRUE(says("r278n01"));
    EXPECT_EQ(view.partAt(view.screenPositionOf(277 * 18)), 277 * 18);
}

TEST_F(ClusterPicture, ASwitchIsClickedAndItsNodesAreCutOffButNotDown) {
    const SnapshotPtr state = PlayedRun("cluster = 'fat-tree:4,1'\njobs = 1\n[[event]]\nat = 0\n"
                                        "action = 'fail-link'\ntarget = 's0.1'\n[[event]]\nat = 0\n"
                                        "action = 'fail-unit'\ntarget = 'n15'")
                                  .at(Time(1));
    view.setSnapshot(state);
    showAt(view, 790, 650);
    const PartId leaf = state->machine().linksNamed("s0.1").last();
    QTest::mouseClick(&view, Qt::LeftButton, {}, view.screenPositionOf(leaf));
    EXPECT_EQ(selection.part(), leaf);
    const std::vector<int>& paints = view.scene().sheet.looks().paintOf;
    EXPECT_EQ(std::ranges::count(paints, ClusterLooks::kCutOff), 4);
    EXPECT_EQ(paints[15], ClusterLooks::kDown);
    EXPECT_TRUE(view.scene().scene.callouts.at(0).text.endsWith("4 nodes cut off"));
    EXPECT_TRUE(clusterPartHtml(*state, leaf, {}).contains("0 of 4 nodes free"));
}

TEST_F(ClusterPicture, ThePlainViewCountsAFailedSwitchThatItCannotPlace) {
    const SnapshotPtr state = PlayedRun("cluster = 'fat-tree:4,1'\njobs = 1\n[[event]]\nat = 0\n"
                                        "action = 'fail-link'\ntarget = 's0.1'")
                                  .at(Time(1));
    MachineView plain(&selection);
    plain.resize(790, 650);
    plain.setSnapshot(state);
    for (const char* name : {"s0.0", "s0.1"}) {
        selection.select(std::nullopt, state->machine().linksNamed(name).last());
        EXPECT_FALSE(plain.grabImage().isNull());
        EXPECT_TRUE(plain.words().join(' ').contains("Down: 1 switch"));
    }
}

TEST(ClusterSwitches, AJobLightsThoseUpToTheLowestThatJoinItsLeaves) {
    const MachinePtr machine = machineFor(clusterOf(
        "SwitchName=a Nodes=n[0-1]\nSwitchName=b Nodes=n[2-3]\nSwitchName=c Nodes=n[4-5]\n"
        "SwitchName=s Switches=a,b\nSwitchName=t Switches=a,b\n"
        "SwitchName=top Switches=s,t,c\nSwitchName=lone Nodes=n6\n"));
    const auto litBy = [&](std::string_view hosts) {
        const PartList units = machine->unitsNamed(hosts);
        const std::vector<bool> lit = switchesSpanned(*machine, {units, units.count()});
        std::string names;
        for (std::size_t index = 0; index < lit.size(); ++index)
            if (lit[index]) names += topologyOf(*machine).switches[index].name + ' ';
        return names;
    };
    EXPECT_EQ(litBy("n[0-1]"), "a ");
    EXPECT_EQ(litBy("n[1-2]"), "a b s t ");
    EXPECT_EQ(litBy("n[0,4]"), "a c s t top ");
    EXPECT_EQ(litBy("n[4,6]"), "c top lone ");
}

TEST_F(ClusterPicture, AFlatMachineWithManySlotsShowsEachJobsShareInOnePiece) {
    const SnapshotPtr state =
        afterSteps("network = 'flat'\ndims = '4'\nslots = 32\njobs = 200", 300);
    EXPECT_STREQ(viewOf(state->machine()).stage->name, "cluster scene");
    view.setSnapshot(state);
    const ClusterLooks& looks = view.scene().sheet.looks();
    for (PartId first = 0; first < 128; first += 32) {
        std::vector<int> runs;
        for (PartId unit = first; unit < first + 32; ++unit) {
            const int paint = looks.paintOf[looks.unitInPlaceOf(unit)];
            if (runs.empty() || runs.back() != paint) runs.push_back(paint);
            EXPECT_EQ(std::ranges::count(runs, paint), 1);
            EXPECT_EQ(view.partAt(view.screenPositionOf(unit)), unit);
        }
    }
}

} // namespace
} // namespace toroscope::test
