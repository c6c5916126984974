#include "tests/ui/staging.h"
#include "ui/model/selection.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/scene/legend.h"

#include <QSignalSpy>
#include <QTest>
#include <gtest/gtest.h>

namespace toroscope::test {
namespace {

class MachineMouse : public testing::Test {
protected:
    void SetUp() override {
        corner = staging.pin({{{0, 1}, {0, 1}, {6, 7}}}, Topology::Torus, "<b>corner</b>");
        buried = staging.pin({{{3, 4}, {3, 4}, {3, 4}}});
        staging.fill(0.8);
        view.setSnapshot(staging.snapshot());
        showAt(view, 760, 400);
    }

    void click(PartId part, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(&view, Qt::LeftButton, modifiers, view.screenPositionOf(part));
    }

    bool canReach(PartId part) const { return view.partAt(view.screenPositionOf(part)) == part; }

    static constexpr QPoint kNothing{20, 20};
    Staging staging{Network::MultiTorus};
    JobId corner{};
    JobId buried{};
    Selection selection;
    MachineView view{&selection};
};

TEST_F(MachineMouse, ClickSelectsAUnitItsJobAndALineThroughIt) {
    const PartId unit = staging.unit(1, 0, 7);
    click(unit);
    EXPECT_EQ(selection.part(), unit);
    EXPECT_EQ(selection.job(), corner);
    EXPECT_EQ(selection.line(),
              staging.machine().lines()->lineThrough(unit, selection.line().axis));

    QTest::mouseClick(&view, Qt::LeftButton, {}, kNothing);
    EXPECT_FALSE(selection.job());
    EXPECT_FALSE(selection.part());
}

TEST_F(MachineMouse, ClickSelectsALink) {
    view.setOptions({.slice = Slice{1, 0, 0}, .links = LinksShown::All});
    view.showPreset(CameraPreset::Front);
    view.settle();
    const PartId link = staging.link("x:0,7:0-1");
    click(link);
    EXPECT_EQ(selection.part(), link);
    EXPECT_EQ(selection.job(), corner);
    EXPECT_EQ(selection.line(), staging.machine().lines()->placeOfLink(link).line);
}

TEST_F(MachineMouse, HoverNamesTheUnitAndLeavesTheJobsNameAsWritten) {
    std::optional<PartId> hovered;
    QObject::connect(&view, &PartView::partHovered, [&](auto part) { hovered = part; });
    hoverAt(view, view.screenPositionOf(staging.unit(1, 0, 7)));
    EXPECT_EQ(hovered, staging.unit(1, 0, 7));
    EXPECT_EQ(view.hoverText().toStdString(), "Unit 1,0,7\nJob <b>corner</b> · 2×2×2 torus");

    hoverAt(view, kNothing);
    EXPECT_FALSE(hovered);
    EXPECT_TRUE(view.hoverText().isEmpty());
}

TEST_F(MachineMouse, ABuriedUnitIsReachedBySelectingSlicingOrExploding) {
    const PartId unit = staging.unit(4, 3, 4);
    EXPECT_FALSE(canReach(unit));
    view.setOptions({.slice = Slice{2, 0, 4}});
    EXPECT_TRUE(canReach(unit));
    view.setOptions({.explode = 1});
    EXPECT_TRUE(canReach(unit));
    view.setOptions({});
    selection.select(buried);
    EXPECT_TRUE(canReach(unit));
}

TEST_F(MachineMouse, IsolatingHidesOtherJobsOnlyWhileOneIsSelected) {
    view.setOptions({.isolate = true});
    EXPECT_TRUE(canReach(staging.unit(1, 0, 7)));
    selection.select(buried);
    EXPECT_EQ(view.screenPositionOf(staging.unit(1, 0, 7)), QPoint(-1, -1));
}

TEST_F(MachineMouse, PickingByHandReportsClicksOnFreeUnitsAndSelectsNothing) {
    staging = Staging(Network::MultiTorus);
    staging.pin({{{0, 1, 2, 3, 4, 5, 6, 7}, {0, 1, 2, 3}, {0, 1, 2, 3, 4, 5, 6, 7}}});
    view.setSnapshot(staging.snapshot());
    view.setClickSelects(false);
    std::vector<std::pair<PartId, Qt::KeyboardModifiers>> clicks;
    QObject::connect(&view, &PartView::partClicked,
                     [&](PartId part, auto modifiers) { clicks.emplace_back(part, modifiers); });

    const PartId behindTheJob = staging.unit(2, 4, 2);
    click(behindTheJob, Qt::ControlModifier);
    ASSERT_EQ(clicks.size(), 1U);
    EXPECT_EQ(clicks[0].first, behindTheJob);
    EXPECT_EQ(clicks[0].second, Qt::ControlModifier);
    EXPECT_FALSE(selection.part());
}

TEST_F(MachineMouse, RightClickAsksForAMenuButRightDragPans) {
    std::vector<std::optional<PartId>> menus;
    QObject::connect(&view, &PartView::contextMenuWanted,
                     [&](auto part) { menus.push_back(part); });
    const PartId unit = staging.unit(1, 0, 7);
    const QPoint before = view.screenPositionOf(unit);
    QTest::mouseClick(&view, Qt::RightButton, {}, before);
    drag(view, Qt::RightButton, before, before + QPoint(60, 30));

    EXPECT_EQ(menus, std::vector<std::optional<PartId>>{unit});
    EXPECT_LE((view.screenPositionOf(unit) - before - QPoint(60, 30)).manhattanLength(), 2);
}

TEST_F(MachineMouse, DragOrbitsWithoutSelectingAndResetComesBack) {
    const QSignalSpy moved(&view, &MachineView::cameraMoved);
    drag(view, Qt::LeftButton, {380, 200}, {480, 230});
    EXPECT_LT(view.cameraPose().azimuth, CameraPose().azimuth);
    EXPECT_GT(view.cameraPose().elevation, CameraPose().elevation);
    EXPECT_FALSE(moved.empty());
    EXPECT_FALSE(selection.part());

    view.resetCamera();
    ASSERT_TRUE(QTest::qWaitFor([&] { return !view.isGliding(); }));
    EXPECT_EQ(view.cameraPose(), CameraPose());
}

TEST_F(MachineMouse, WheelZoomsOnWhatIsUnderThePointer) {
    const PartId unit = staging.unit(1, 0, 7);
    const QPoint point = view.screenPositionOf(unit);
    for (int notch = 0; notch < 12; ++notch) {
        QWheelEvent wheel(point, view.mapToGlobal(point), {}, {0, 120}, {}, {}, Qt::NoScrollPhase,
                          false);
        QCoreApplication::sendEvent(&view, &wheel);
    }
    EXPECT_GT(view.cameraPose().zoom, 5);
    EXPECT_TRUE(canReach(unit));
    EXPECT_LT((view.screenPositionOf(unit) - point).manhattanLength(), 20);
}

TEST_F(MachineMouse, KeysOrbitAndZoom) {
    QTest::keyClick(&view, Qt::Key_Left);
    EXPECT_GT(view.cameraPose().azimuth, CameraPose().azimuth);
    const double zoom = view.cameraPose().zoom;
    QTest::keyClick(&view, Qt::Key_Plus);
    EXPECT_GT(view.cameraPose().zoom, zoom);
}

TEST_F(MachineMouse, DoubleClickFliesToAUnitOfAMachineWithNoSwitches) {
    staging = Staging(Network::Flat, {8, 8, 8});
    staging.fill(1);
    view.setSnapshot(staging.snapshot());
    const PartId unit = staging.unit(1, 0, 7);
    QTest::mouseDClick(view.windowHandle(), Qt::LeftButton, {}, view.screenPositionOf(unit));
    ASSERT_TRUE(QTest::qWaitFor([&] { return !view.isGliding(); }));
    EXPECT_GT(view.cameraPose().zoom, 5);
    EXPECT_LT(
        (view.screenPositionOf(unit) - (view.rect() - legendRoom(view.size()).toMargins()).center())
            .manhattanLength(),
        15);
}

TEST_F(MachineMouse, RingOrderGlidesUnitsToTheirPlacesInTheRing) {
    view.setOptions({.slice = Slice{1, 0, 0}});
    const auto columnOf = [&](int x) { return view.screenPositionOf(staging.unit(x)).x(); };
    const int lastColumn = columnOf(7);
    view.setOptions({.slice = Slice{1, 0, 0}, .ringOrder = true});
    EXPECT_TRUE(view.isGliding());
    EXPECT_LT(columnOf(1), columnOf(2));
    ASSERT_TRUE(QTest::qWaitFor([&] { return !view.isGliding(); }));
    EXPECT_NEAR(columnOf(1), lastColumn, 2);
}

TEST_F(MachineMouse, EachNewStateIsAnnouncedAndThenSmoothed) {
    QSignalSpy drawn(&view, &MachineView::frameDrawn);
    selection.select(buried);
    ASSERT_TRUE(drawn.wait());

    MachineView settled(&selection);
    settled.resize(view.size());
    settled.setSnapshot(staging.snapshot());
    const QRect middle(300, 120, 160, 160);
    const QImage smooth = settled.grabImage().copy(middle);
    EXPECT_TRUE(QTest::qWaitFor([&] { return view.grab(middle).toImage() == smooth; }, 20'000));
}

} // namespace
} // namespace toroscope::test
