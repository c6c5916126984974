#include "tests/ui/staging.h"
#include "ui/model/selection.h"
#include "ui/views/line/line_view.h"

#include <QSpinBox>
#include <QTest>
#include <QToolButton>
#include <gtest/gtest.h>

#include <numeric>

namespace toroscope::test {
namespace {

class LineMouse : public testing::Test {
protected:
    void SetUp() override {
        single = staging.pin({{{2}, {0}, {0}}});
        passing = staging.pin({{{0, 1, 3}, {0}, {0}}});
        elsewhere = staging.pin({{{0, 1}, {4, 5}, {6}}});
        view.setSnapshot(staging.snapshot());
        showAt(view, 760, 170);
    }

    void click(PartId part, Qt::MouseButton button = Qt::LeftButton) {
        QTest::mouseClick(&view, button, {}, view.screenPositionOf(part));
    }

    Staging staging{Network::MultiTorus};
    JobId single{};
    JobId passing{};
    JobId elsewhere{};
    Selection selection;
    LineView view{&selection};
};

TEST_F(LineMouse, EveryUnitAndLinkCanBeClickedInEitherOrder) {
    const Machine& machine = staging.machine();
    std::vector<PartId> parts(8);
    std::iota(parts.begin(), parts.end(), 0);
    for (int link = 0; link < std::ssize(machine.lines()->line(0).links); ++link)
        parts.push_back(machine.lines()->linkPart({}, link));
    const Snapshot state = staging.state();

    for (const bool ringOrder : {false, true}) {
        view.setRingOrder(ringOrder);
        view.settle();
        EXPECT_EQ(view.screenPositionOf(1).x() > view.screenPositionOf(7).x(), ringOrder);
        for (const PartId part : parts) {
            click(part);
            const RunningJob* holder = state.holderOf(part);
            EXPECT_EQ(selection.part(), part);
            EXPECT_EQ(selection.job(), holder ? std::optional(holder->job) : std::nullopt);
            EXPECT_EQ(selection.line(), LineId());
        }
    }
    QTest::mouseClick(&view, Qt::LeftButton, {}, {756, 3});
    EXPECT_FALSE(selection.part());
}

TEST_F(LineMouse, HoverNamesLinksAndPassThroughs) {
    hoverAt(view, view.screenPositionOf(staging.link("x:0,0:6-7b")));
    EXPECT_EQ(view.hoverText().toStdString(), "Link x:0,0:6-7b\nFree");
    hoverAt(view, view.screenPositionOf(staging.unit(2)));
    EXPECT_EQ(view.hoverText().toStdString(),
              "Unit 2,0,0\nJob 1 · 1×1×1 torus\nJob 2 passes through switch x:0,0:2");
}

TEST_F(LineMouse, ReportsClicksAndMenusWithoutSelectingWhenAsked) {
    std::vector<std::optional<PartId>> reported;
    QObject::connect(&view, &PartView::partClicked,
                     [&](PartId part) { reported.emplace_back(part); });
    QObject::connect(&view, &PartView::contextMenuWanted,
                     [&](auto part) { reported.push_back(part); });
    view.setClickSelects(false);
    click(staging.unit(5));
    click(staging.unit(6), Qt::RightButton);
    EXPECT_EQ(reported, (std::vector<std::optional<PartId>>{staging.unit(5), staging.unit(6)}));
    EXPECT_FALSE(selection.part());
}

TEST_F(LineMouse, ControlsChooseTheAxisAndTheLine) {
    click(staging.unit(3));
    QTest::mouseClick(view.findChild<QToolButton*>("lineAxisZ"), Qt::LeftButton);
    EXPECT_EQ(selection.line(), lineAt(2, 3, 0));
    QTest::keyClick(view.findChild<QSpinBox*>("lineSecond"), Qt::Key_Up);
    EXPECT_EQ(selection.line(), lineAt(2, 3, 1));
}

TEST_F(LineMouse, StaysOnALineThatTouchesTheChosenJob) {
    selection.setLine(lineAt(1, 1, 0));
    selection.select(passing);
    EXPECT_EQ(selection.line(), lineAt(1, 1, 0));
}

TEST_F(LineMouse, MovesToAPassThroughOfTheChosenJobAndLetsTheUserLeave) {
    selection.select(elsewhere);
    EXPECT_EQ(selection.line(), lineAt(1, 0, 6));

    selection.setLine({});
    view.setSnapshot(staging.snapshot());
    EXPECT_EQ(selection.line(), LineId());
}

TEST_F(LineMouse, MovesToWhereAGhostIsBlocked) {
    staging.pin({{{5}, {3}, {3}}});
    view.setSnapshot(staging.snapshot());
    view.setMarks(staging.nearMiss({{{4, 5}, {2, 3}, {2, 3}}}));
    EXPECT_EQ(selection.line(),
              staging.machine().lines()->lineThrough(staging.unit(5, 3, 3), selection.line().axis));
}

} // namespace
} // namespace toroscope::test
