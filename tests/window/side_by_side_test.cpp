#include "tests/window/window_test.h"
#include "ui/shell/window/run_controls.h"
#include "ui/views/machine/machine_view.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QTest>
#include <QTreeWidget>

namespace toroscope::test {
namespace {

class SideBySide : public WindowTest {
protected:
    void compareWith(const QString& setting) {
        showTab("panels", "Compare");
        auto& menu = find<QMenu>("compare with");
        menu.popup(window.geometry().center());
        clickItem(menu, setting);
    }
    void clickBranch(int row, int column) {
        auto& list = find<QTreeWidget>("branches");
        clickCell(list, list.model()->index(row, column));
    }
};

TEST_F(SideBySide, TwoRunsShareAClockACameraAndASelection) {
    open("jobs = 600\nload = 1", 60000);
    compareWith("torus");
    auto& shownScene = find<MachineView>("scene");
    auto& otherScene = find<MachineView>("other scene");
    ASSERT_TRUE(otherScene.isVisible());
    EXPECT_EQ(words("other title"), "A: original");
    EXPECT_EQ(words("title"), "B: torus");
    EXPECT_THAT(words("comparison effect"), HasSubstr("Network:</b> multi-torus → torus"));
    photograph("side-by-side");

    goTo(70000);
    EXPECT_EQ(workspace().run.frame().other->time, shown().time);
    const CameraPose before = shownScene.cameraPose();
    QTest::keyClick(&otherScene, Qt::Key_Left);
    otherScene.settle();
    EXPECT_NE(shownScene.cameraPose(), before);
    EXPECT_EQ(shownScene.cameraPose(), otherScene.cameraPose());

    EXPECT_TRUE(find<RunControls>().sentence().startsWith("Run B: "));
    press(Qt::Key_M);
    EXPECT_FALSE(find<RunControls>().sentence().contains("Run B"));
}

TEST_F(SideBySide, GoesToTheFirstDecisionWhereTheRunsPart) {
    openExample("04", 0);
    compareWith("fcfs");
    click("go to parting");
    EXPECT_EQ(seconds(), 600);
    EXPECT_EQ(selectedJob(), "3");
    EXPECT_THAT(words("details"), HasSubstr("queue-order"));
}

TEST_F(SideBySide, TheJobThatLostMostLeadsToWhatBlockedIt) {
    openExample("02", 0);
    compareWith("torus");
    showTab("comparison tabs", "Jobs affected");
    auto& jobs = find<QTreeView>("affected jobs");
    EXPECT_THAT(rows(jobs), testing::ElementsAre(HasSubstr("3|later|+1 h 50 min"),
                                                 HasSubstr("2|later|+55 min")));
    clickCell(jobs, jobs.model()->index(0, 0), true);
    EXPECT_THAT(words("details"), HasSubstr("job 3: waiting"));
    EXPECT_THAT(words("details"), HasSubstr("job 1 (why there?)"));
}

TEST_F(SideBySide, BranchesAreNamedSwitchedAndDeleted) {
    openExample("04", 700);
    compareWith("fcfs");
    EXPECT_EQ(placementOf("3"), nullptr);
    click("rename branch");
    auto& editor = *find<QTreeWidget>("branches").findChild<QLineEdit*>();
    QTest::keyClicks(&editor, "in turn");
    QTest::keyClick(&editor, Qt::Key_Return);
    settle();
    EXPECT_EQ(words("title"), "B: in turn");

    clickBranch(0, 1);
    EXPECT_NE(placementOf("3"), nullptr);
    EXPECT_EQ(words("other title"), "A: in turn");
    clickBranch(1, 0);
    click("delete branch");
    EXPECT_EQ(study().branches.size(), 1U);
    EXPECT_FALSE(find<MachineView>("other scene").isVisible());
}

TEST_F(SideBySide, AHorizonLimitsTheKnockOnAndTheJobsAreExported) {
    open("jobs = 600\nload = 1", 60000);
    workspace().selection.select(std::nullopt, shown().running.back().placement->units().front());
    showTab("panels", "Failures");
    choose("outage kind", "Break things for");
    press(Qt::Key_F);
    showTab("panels", "Compare");
    photograph("compare");
    showTab("comparison tabs", "Jobs affected");
    auto& jobs = find<QTreeView>("affected jobs");
    const auto whole = rows(jobs);
    EXPECT_THAT(whole.front(), HasSubstr("victim"));
    choose("horizon", "First 1 h");
    EXPECT_LT(rows(jobs).size(), whole.size());

    click("export affected");
    nameFile(folder / "jobs.csv");
    EXPECT_EQ(std::ranges::count(folder.read("jobs.csv"), '\n'), std::ssize(rows(jobs)) + 1);
}

} // namespace
} // namespace toroscope::test
