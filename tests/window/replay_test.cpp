#include "tests/support/paths.h"
#include "tests/window/window_test.h"

#include <QAction>
#include <QLineEdit>
#include <QTreeView>

namespace toroscope::test {
namespace {

class ReplayWindow : public WindowTest {
protected:
    void openTuesdayAt(double seconds) {
        drop(sourceDir() / "samples/replay/tuesday.toml");
        goTo(seconds);
    }
};

TEST_F(ReplayWindow, ShowsDatesHostsAndWhatTheLogSays) {
    openTuesdayAt(37200);
    EXPECT_EQ(words("clock"), "2024-03-05 10:20");
    EXPECT_THAT(hoverPart(scene(), "3,3,1"), HasSubstr("nid032"));
    selectJob("4119");
    EXPECT_THAT(words("details"), HasSubstr("The log starts it at 2024-03-05 10:37:04"));
    EXPECT_THAT(words("details"), Not(HasSubstr("Blocked by")));
    photograph("replay waiting");

    selectJob("4115");
    EXPECT_THAT(words("details"), HasSubstr("Hosts nid[003-004]"));
    click("why there");
    EXPECT_THAT(words("decision summary"), HasSubstr("The log starts it now, on nid[003-004]."));
    press(Qt::Key_G);
    photograph("replay decision");
}

TEST_F(ReplayWindow, AnEventHandsOverAndLeavesThePast) {
    openTuesdayAt(37200);
    const Snapshot before = shown();
    workspace().interventions.actOn(Action::FailUnit, "3,3,1");
    settle();
    goTo(37300);
    EXPECT_NE(placementOf("4119"), nullptr);
    goTo(37200);
    EXPECT_EQ(placementOf("4119"), nullptr);
    EXPECT_EQ(shown().moment(), before.moment());
    EXPECT_EQ(shown().available, before.available);
}

TEST_F(ReplayWindow, ALogIsReplayedFromTheForm) {
    const auto samples = sourceDir() / "samples/replay";
    open("network = 'grid-torus'\ndims = '4x4x2'\nscale = 'fit'\nload = 1\nworkload = '" +
             (samples / "tuesday.sacct").string() + "'",
         0);
    choose("setting allocator", "as-logged");
    EXPECT_FALSE(study().scenario().settings.isSet("load"));
    find<QAction>("choose node-map").trigger();
    nameFile(samples / "nodes.csv");
    choose("setting takeover", "mbs");
    goTo(6 * 3600 + 650);
    EXPECT_THAT(placementOf("4102")->units(), testing::ElementsAre(8));
    photograph("replay on a grid");
    choose("setting network", "multi-torus");
    EXPECT_EQ(study().scenario().text("allocator"), "as-logged");
    EXPECT_EQ(shown().setup->allocatorName, "fewest-links");
}

TEST_F(ReplayWindow, TheFormShowsAPathWithoutItsDetours) {
    const auto samples = std::filesystem::canonical(sourceDir() / "samples/replay");
    const auto route = std::filesystem::relative(samples, folder.path()).generic_string();
    open("network = 'grid-torus'\ndims = '4x4x2'\nallocator = 'as-logged'\nworkload = '" + route +
             "/tuesday.sacct'\nnode-map = '" + route + "/nodes.csv'",
         0);
    EXPECT_EQ(find<QLineEdit>("setting node-map").text().toStdString(),
              (samples / "nodes.csv").string());
}

TEST_F(ReplayWindow, AWarningGoesWithItsCause) {
    const auto samples = sourceDir() / "samples/replay";
    workspace().session.open(
        samples / "tuesday.sacct",
        {.overrides = {{"allocator", "as-logged"}, {"network", "grid-torus"}, {"dims", "4x4x2"}}});
    settle();
    EXPECT_FALSE(study().scenario().settings.isSet("load"));
    EXPECT_FALSE(study().scenario().settings.isSet("scale"));
    EXPECT_THAT(words("message"), HasSubstr("there is no node-map"));
    find<QAction>("choose node-map").trigger();
    nameFile(samples / "nodes.csv");
    settle();
    EXPECT_TRUE(find<QWidget>("banner").isHidden());

    choose("setting takeover", "external");
    EXPECT_THAT(words("message"), HasSubstr("your allocator places no job"));
    workspace().session.setSetting("takeover-at", "2024-03-05 10:30");
    settle();
    goTo(37200);
    EXPECT_TRUE(find<QWidget>("banner").isHidden());
    EXPECT_THAT(words("details"), HasSubstr("To the halt"));
}

class KeepRoomWindow : public WindowTest {};

TEST_F(KeepRoomWindow, ItsForecastsAreTheCandidatesScores) {
    open("allocator = 'keep-room'\nscheduler = 'fcfs'\ndims = '4x4x4'\njobs = 40\nload = 5", 0);
    for (int start = 0; start < 12; ++start)
        press(Qt::Key_BracketRight);
    const auto& table = find<QTreeView>("candidates");
    EXPECT_EQ(table.model()->headerData(1, Qt::Horizontal).toString(), "Hours");
    EXPECT_THAT(words("story"), HasSubstr("the shortest wait ahead"));
    photograph("keep-room");
}

} // namespace
} // namespace toroscope::test
