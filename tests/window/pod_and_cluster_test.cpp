#include "tests/window/window_test.h"
#include "ui/model/qt_text.h"
#include "ui/panels/walk_panel.h"
#include "ui/shell/window/context_menus.h"
#include "ui/shell/window/hand_placer.h"
#include "ui/shell/window/view_bar.h"
#include "ui/views/picture/part_view.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTest>
#include <QTreeWidget>
#include <algorithm>

namespace toroscope::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

class PodAndCluster : public WindowTest {
protected:
    void command(const QString& name) {
        find<QAction>(name).trigger();
        settle();
    }
    void selectPart(PartId part) {
        workspace().selection.select(std::nullopt, part);
        settle();
    }
    PartId link(const std::string& name) { return shown().machine().linksNamed(name).last(); }
    PartId unit(const std::string& name) { return shown().machine().unitsNamed(name).last(); }
    std::string placeOf(const std::string& job) {
        const Placement* placement = placementOf(job);
        return placement != nullptr ? shown().machine().placeText(*placement) : "nowhere";
    }
    std::vector<std::string> choicesOf(const QString& name) {
        const auto& box = find<QComboBox>(name);
        std::vector<std::string> texts(box.count());
        for (int row = 0; row < box.count(); ++row)
            texts[row] = box.itemText(row).toStdString();
        return texts;
    }
    QMenu& menuOf(PartId part) {
        showContextMenu(&workspace(), std::nullopt, part, window.geometry().center(), &window);
        return find<QMenu>("context menu");
    }
    void fill(const QString& entry, const QString& text) {
        find<QLineEdit>(entry).setText(text);
        settle();
    }
    void photographDialog(const QString& name) {
        if (const QString pictures = qEnvironmentVariable("TOROSCOPE_PICTURES");
            !pictures.isEmpty())
            find<QLineEdit>("job size").window()->grab().save(pictures + '/' + name + ".png");
    }
    void acceptJob() {
        qobject_cast<QDialog*>(find<QLineEdit>("job size").window())->accept();
        settle();
    }
    void saveAndReopen() {
        const auto path = folder.path() / "saved.toml";
        ASSERT_TRUE(workspace().session.save(path));
        openExample("03", 0);
        drop(path);
        ASSERT_EQ(words("message"), "");
    }
    /// Two leaves of four nodes. W waits for both.
    void openTree() {
        folder.write("tree.conf", kTree);
        open(R"(format = 1
topology-file = "tree.conf"
job = [{id = "A", submit = 0, run = 900, size = 3}, {id = "B", submit = 10, run = 900, size = 2},
       {id = "W", submit = 20, run = 900, size = 6}])",
             100);
    }
    bool isReplaying() {
        return shown().setup->replay && shown().machine().network() == "slurm" &&
               QApplication::activeModalWidget() == nullptr;
    }

    static constexpr auto kTree = "SwitchName=leaf1 Nodes=n[1-4]\nSwitchName=leaf2 Nodes=n[5-8]\n"
                                  "SwitchName=top Switches=leaf[1-2]\n";
    static constexpr auto kDump = "JobID|Submit|Start|Elapsed|NNodes|NodeList\n"
                                  "1|2024-03-05T10:00:00|2024-03-05T10:00:05|02:03:04|2|n[4-5]\n";
};

TEST_F(PodAndCluster, APodsSwapIsSteppedThroughOverruledAndSaved) {
    openExample("20", 3600);
    selectJob("A");
    EXPECT_THAT(words("details"), HasSubstr("Stopped by host c1/h3"));
    EXPECT_THAT(words("details"), HasSubstr("Place cubes c0 c6 c2-3"));
    photograph("pod-job");
    click("why there");
    auto& walk = find<WalkPanel>();
    walk.showStep(3);
    EXPECT_EQ(walk.sentence(), "Spare cube c6 takes the place of cube c1.");
    EXPECT_THAT(ghostLabels(), ElementsAre("Just taken"));
    EXPECT_THAT(choicesOf("grid opinion from"),
                ElementsAre("No second opinion", "any-cubes", "fixed"));
    photograph("pod-walk");
    saveAndReopen();
    EXPECT_EQ(walk.step(), 3);

    choose("grid opinion from", "fixed");
    EXPECT_THAT(words("grid opinion"), HasSubstr("fixed refuses"));

    goTo(12'000);
    showTab("panels", "Details");
    EXPECT_THAT(words("details"), HasSubstr("switch ocs:x:1,2 is down"));
}

TEST_F(PodAndCluster, AViewOfTheRacksReopensOnThemWithATorusSelected) {
    openExample("20", 1000);
    selectJob("A");
    press(Qt::Key_J);
    saveAndReopen();
    EXPECT_EQ(selectedJob(), "A");
    EXPECT_EQ(find<ViewBar>().options().level, Level::Jobs);
}

TEST_F(PodAndCluster, ARefusalIsSteppedThroughFromItsEnd) {
    open(R"(network = "optical-pod"
cubes = 2
job = [{id = "A", submit = 0, run = 900, size = 16}, {id = "W", submit = 10, run = 900, size = 128}])",
         100);
    selectJob("W");
    showTab("panels", "Decision");
    EXPECT_THAT(words("walk text"), HasSubstr("1 whole cube is free, and it needs 2."));
    click("stride back");
    EXPECT_THAT(words("walk text"), HasSubstr("Step 1 of 2"));
    EXPECT_EQ(find<WalkPanel>().stepCount(), 0) << "there is no allocation to film";
}

TEST_F(PodAndCluster, APodsPartsFailByTheirOwnNames) {
    openExample("20", 1000);
    showTab("panels", "Failures");
    EXPECT_THAT(choicesOf("failure action"), Contains("Fail links or switches"));
    clickItem(menuOf(unit("c4/0,0,0")), "Fail host c4/h0");
    EXPECT_EQ(shown().outages.size(), 4U);
    EXPECT_EQ(placeOf("B"), "cubes c6 c5");
    clickItem(menuOf(link("c7/+x:1,2")), "Fail face c7/+x");
    EXPECT_EQ(shown().outages.size(), 20U);
    photograph("pod-failures");
    auto& outages = find<QTreeWidget>("outages");
    EXPECT_THAT(rows(outages), ElementsAre(HasSubstr("host c4/h0"), HasSubstr("face c7/+x")));
    outages.setCurrentItem(outages.topLevelItem(1));
    click("repair");
    EXPECT_EQ(shown().outages.size(), 4U);

    showTab("panels", "Details");
    selectPart(link("ocs:y:0,0"));
    EXPECT_THAT(words("details"), HasSubstr("Switch ocs:y:0,0: working"));
    press(Qt::Key_A);
    EXPECT_THAT(scene().hoverText().toStdString(), HasSubstr("Switch ocs:y:0,0"));
    press(Qt::Key_Escape);
    press(Qt::Key_F);
    EXPECT_EQ(workspace().session.undoText(), "Fail switch ocs:y:0,0");
    press(Qt::Key_W);
    photograph("pod-weak-spots");
}

TEST_F(PodAndCluster, ATwistedJobIsAskedAboutSubmittedAndPlacedByItsCubes) {
    openExample("20", 1000);
    command("submit");
    EXPECT_FALSE(find<QLineEdit>("job segment").isVisible());
    EXPECT_THAT(words("where now"), HasSubstr("Room now for a 1×1×2 mesh: chips c6/"));
    fill("job size", "256");
    EXPECT_EQ(words("where now"), "No room now: it takes 256 chips, with 128 free.");
    fill("job size", "4x4x8");
    choose("job wired", "twisted torus");
    EXPECT_THAT(words("where now"), HasSubstr("cubes c6-7"));
    photographDialog("pod-submit");
    click("by hand");
    acceptJob();
    auto& placer = find<HandPlacer>();
    placer.pick(unit("c7/1,1,1"), {});
    EXPECT_FALSE(find<QPushButton>("place").isEnabled());
    placer.pick(unit("c6/3,0,0"), {});
    EXPECT_THAT(words("hand text"), HasSubstr("128 chips picked, in 2 cubes"));
    click("place");
    ASSERT_EQ(placeOf("new-1"), "cubes c7 c6");
    EXPECT_EQ(placementOf("new-1")->topology, Topology::Twisted);
}

TEST_F(PodAndCluster, AClustersDecisionIsSteppedThroughAndOverruled) {
    openTree();
    selectJob("W");
    EXPECT_THAT(words("details"), HasSubstr("Why is it waiting?"));
    photograph("cluster-wait");
    selectJob("B");
    EXPECT_THAT(words("details"), HasSubstr("Span 1 leaf: leaf2"));
    click("why there");
    auto& walk = find<WalkPanel>();
    for (int step = 0; step < walk.stepCount(); ++step) {
        walk.showStep(step);
        if (std::ranges::count(ghostLabels(), "Best so far") > 0) break;
    }
    EXPECT_THAT(ghostLabels(), Contains("Best so far"));
    photograph("cluster-walk");
    choose("grid opinion from", "any-nodes");
    click("grid overrule");
    EXPECT_EQ(placeOf("B"), "n[4-5]");
}

TEST_F(PodAndCluster, AFailedLeafTakesItsNodesAndIsTriedWheneverAndSaved) {
    openTree();
    clickItem(menuOf(unit("n8")), "Fail switch leaf2");
    EXPECT_EQ(placeOf("B"), "nowhere");
    selectPart(unit("n8"));
    EXPECT_THAT(words("details"), HasSubstr("Node n8: cut off by failed switches"));
    EXPECT_THAT(words("details"), HasSubstr("Switches above it"));
    photograph("cluster-failure");
    selectPart(link("leaf2"));
    saveAndReopen();
    EXPECT_EQ(workspace().selection.part(), link("leaf2"));

    command("whenever");
    EXPECT_EQ(find<QComboBox>("whenever action").currentText(), "Fail switches");
    choose("whenever action", "Fail nodes");
    EXPECT_THAT(choicesOf("whenever targets"), Contains("each-leaf"));
    find<QComboBox>("whenever targets").setEditText("each-leaf");
    choose("whenever moment", "Now");
    type("whenever duration", "60");
    EXPECT_EQ(rows(find<QTreeView>("ranking")).size(), 2U);
    photograph("cluster-whenever");
}

TEST_F(PodAndCluster, RacksHaveSegmentsAndNoLinksToFail) {
    open("format = 1\ncluster = \"racks:3x4\"\njob = [{id = \"A\", submit = 0, run = 900, size = "
         "1}]",
         10);
    EXPECT_THAT(choicesOf("failure action"),
                ElementsAre("Fail nodes", "Drain nodes", "Plan maintenance", "Repair nodes"));
    for (const char* idle : {"level layers", "explode or close", "camera Top", "camera Flat"})
        EXPECT_FALSE(find<QAction>(idle).isVisible()) << idle;
    command("submit");
    EXPECT_FALSE(find<QComboBox>("job wired").isVisible());
    fill("job size", "6");
    fill("job segment", "4");
    EXPECT_THAT(words("where now"), HasSubstr("not a multiple of its segment of 4"));
    fill("job segment", "3");
    EXPECT_THAT(words("where now"), HasSubstr("in 2 blocks"));
    photographDialog("cluster-submit");
    const std::string promise = words("where now");
    acceptJob();
    EXPECT_THAT(promise, HasSubstr(placeOf("new-1")));
    EXPECT_THAT(words("details"), HasSubstr("6 nodes in segments of 3"));
}

TEST_F(PodAndCluster, ADumpAndATopologyReplayTogetherOrInTurn) {
    const auto tree = folder.write("site.conf", kTree);
    const auto dump = folder.write("march.txt", kDump);
    for (const auto& files : {std::vector{tree, dump}, {dump, tree}}) {
        openExample("03", 0);
        dropAll(files);
        EXPECT_TRUE(isReplaying());
    }
    openExample("03", 0);
    drop(tree);
    EXPECT_EQ(shown().machine().unitCount(), 8);
    drop(dump);
    EXPECT_TRUE(isReplaying());

    openExample("03", 0);
    drop(dump);
    click("import accept");
    drop(tree);
    EXPECT_TRUE(isReplaying());

    openExample("03", 0);
    command("open");
    nameFile('"' + dump.string() + "\" \"" + tree.string() + '"');
    EXPECT_TRUE(isReplaying());
    goTo(36'010);
    EXPECT_EQ(placeOf("1"), "n[4-5]");
}

TEST_F(PodAndCluster, ABadFileGivesItsLineAndLosesNothing) {
    openTree();
    const RunSetupPtr before = shown().setup;
    const auto dump = folder.write("march.txt", kDump);
    dropAll(
        {dump, folder.write("bad.conf", "SwitchName=a Nodes=n[1-8]\nSwitchName=b Switches=c\n")});
    EXPECT_THAT(words("message"), HasSubstr("bad.conf:2: "));
    dropAll({dump, folder.write("few.conf", "SwitchName=a Nodes=n[1-4]\n")});
    EXPECT_THAT(words("message"), HasSubstr("n5"));
    dropAll({dump, dump});
    EXPECT_THAT(words("message"), HasSubstr("one Slurm topology file together with one log"));
    EXPECT_EQ(shown().setup, before);

    folder.write("tree.conf", "SwitchName=leaf1 Nodes=n[1-\n");
    waitFor([this] { return words("message").find("tree.conf:1: ") != std::string::npos; });
    EXPECT_EQ(shown().setup, before);
    folder.write("tree.conf", "SwitchName=leaf1 Nodes=n[1-9]\n");
    waitFor([this] { return shown().machine().unitCount() == 9; });
    EXPECT_EQ(words("message"), "");
}

TEST_F(PodAndCluster, TheSettingsLeadToEachKindAndBack) {
    open("format = 1\njobs = 20", 5000);
    showTab("panels", "Decision");
    for (const char* network :
         {"optical-pod", "grid-torus", "slurm", "flat", "optical-pod", "slurm"}) {
        choose("quick network", network);
        EXPECT_EQ(shown().machine().network(), network);
    }
    command("choose topology-file");
    nameFile(folder.write("two.conf", std::string(kTree) + "BlockName=b Nodes=n[1-6]\n"));
    EXPECT_THAT(words("message"), HasSubstr("topology-name"));
    command("choose topology-file");
    nameFile(folder.write("two.yaml",
                          "- topology: a\n  ring: {rings: [{ring: r, nodes: 'n[1-4]'}]}\n"
                          "- topology: b\n  ring: {rings: [{ring: r, nodes: 'n[1-6]'}]}\n"));
    command("choose topology-name");
    clickItem(find<QMenu>("topology names"), "b");
    EXPECT_EQ(shown().machine().unitCount(), 6);
    type("setting topology-file", "");
    EXPECT_EQ(shown().machine().unitCount(), 288);
}

TEST_F(PodAndCluster, TheExamplesOpenAndAreBlamed) {
    for (const char* number : {"22", "21", "16"}) {
        openExample(number, 100'000);
        EXPECT_EQ(words("message"), "") << number;
        EXPECT_THAT(workspace().session.name().toStdString(), testing::StartsWith(number));
        photograph(QString("example-") + number);
    }
    showTab("panels", "Blame");
    auto& causes = find<QTreeView>("blame");
    clickCell(causes, causes.model()->index(0, 0));
    EXPECT_TRUE(workspace().selection.job() || workspace().selection.part());
    photograph("pod-blame");
}

TEST_F(PodAndCluster, TheLabsFatTreeIsSimulated) {
    openExample("03", 0);
    command("show network lab");
    photograph("lab-simulate");
    click("topology simulate");
    EXPECT_EQ(shown().machine().caption(), "Slurm cluster of 64 nodes on 16 leaves");
    EXPECT_TRUE(scene().isVisible());
}

} // namespace
} // namespace toroscope::test
