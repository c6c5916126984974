#include "tests/window/window_test.h"
#include "ui/shell/window/presenter.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/part_view.h"

#include <QDockWidget>
#include <QLabel>
#include <QMenuBar>
#include <QSplitter>

namespace toroscope::test {
namespace {

class Presenting : public WindowTest {
protected:
    static bool isInSight(const QWidget& widget) { return !widget.visibleRegion().isEmpty(); }
};

TEST_F(Presenting, LeavesTheMachineAloneInLargerTextUntilEscape) {
    openExample("04", 700);
    selectJob("3");
    const int usualText = find<QLabel>("caption").fontInfo().pixelSize();
    const QSize usualSize = window.size();
    const QList<int> usualColumns = find<QSplitter>("machine and side").sizes();
    press(Qt::Key_F11);
    waitFor([this] { return scene().width() > window.width() - 20; });
    EXPECT_TRUE(window.isFullScreen());
    EXPECT_FALSE(isInSight(find<QWidget>("settings row")));
    EXPECT_FALSE(isInSight(find<QWidget>("panels")));
    EXPECT_EQ(window.menuBar()->height(), 0);
    EXPECT_GT(find<QLabel>("caption").fontInfo().pixelSize(), usualText * 1.3);
    EXPECT_GT(letteringScale(), 1);
    photograph("presenting");

    EXPECT_FALSE(isInSight(find<ChartStrip>()));
    press(Qt::Key_C);
    EXPECT_TRUE(isInSight(find<ChartStrip>()));
    photograph("presenting-charts");

    press(Qt::Key_Escape);
    EXPECT_FALSE(window.isFullScreen());
    waitFor([&] { return window.size() == usualSize; });
    settle();
    EXPECT_EQ(find<QSplitter>("machine and side").sizes(), usualColumns);
    EXPECT_TRUE(isInSight(find<QWidget>("settings row")));
    EXPECT_GT(window.menuBar()->height(), 0);
    EXPECT_EQ(find<QLabel>("caption").fontInfo().pixelSize(), usualText);
    EXPECT_EQ(letteringScale(), 1);
    EXPECT_EQ(selectedJob(), "3");
}

TEST_F(Presenting, KeepsThePseudoCodeBesideALargeMachine) {
    openExample("10", 0);
    press(Qt::Key_F11);
    window.windowHandle()->resize(1366, 768); // as a projector would
    press(Qt::Key_PageDown);
    auto& code = find<QWidget>("walk text");
    EXPECT_TRUE(isInSight(code));
    EXPECT_GT(code.height(), 400);
    EXPECT_THAT(words("walk text"), HasSubstr("Step 1 of"));
    press(Qt::Key_Right, Qt::AltModifier);
    EXPECT_THAT(words("walk text"), HasSubstr("Step 2 of"));
    EXPECT_GE(scene().width(), 790);
    EXPECT_GE(scene().height(), 610);
    photograph("presenting-walk");
    press(Qt::Key_Escape);
}

TEST_F(Presenting, ACubeHasTheWholeHeightAndTheLineStandsBesideIt) {
    openExample("01", 400'000);
    press(Qt::Key_F11);
    window.windowHandle()->resize(1366, 768);
    for (const char* picture : {"presenting-cube", "presenting-cube-charts"}) {
        settle();
        EXPECT_GE(scene().width(), 790);
        EXPECT_GE(scene().height(), 670);
        EXPECT_TRUE(isInSight(lineView()));
        photograph(picture);
        press(Qt::Key_C);
    }
    press(Qt::Key_Escape);
}

TEST_F(Presenting, PageKeysStepByDecision) {
    openExample("04", 0);
    press(Qt::Key_F11);
    press(Qt::Key_PageDown);
    EXPECT_EQ(selectedJob(), "3");
    EXPECT_THAT(words("caption"), HasSubstr("day 0 00:10"));
    press(Qt::Key_PageUp);
    EXPECT_EQ(selectedJob(), "1");
}

TEST_F(Presenting, APresentedWidgetStaysAndGetsThePageKeys) {
    openExample("04", 0);
    auto* page = new QLabel("A page");
    find<Presenter>().setPresented(page, true);
    auto* dock = new QDockWidget;
    dock->setWidget(page);
    window.addDockWidget(Qt::LeftDockWidgetArea, dock);
    std::vector<Direction> turns;
    QObject::connect(&workspace(), &Workspace::pageTurned, page,
                     [&](Direction direction) { turns.push_back(direction); });
    settle();
    press(Qt::Key_F11);
    EXPECT_TRUE(isInSight(*page));
    EXPECT_FALSE(isInSight(find<QWidget>("settings row")));
    press(Qt::Key_PageDown);
    press(Qt::Key_PageUp);
    EXPECT_THAT(turns, testing::ElementsAre(Direction::Forward, Direction::Back));
    EXPECT_EQ(selectedJob(), "");
    press(Qt::Key_F11);
    EXPECT_TRUE(isInSight(find<QWidget>("settings row")));
}

TEST_F(Presenting, TheMachinesCaptionStaysOutOfOtherWorkspaces) {
    openExample("04", 700);
    press(Qt::Key_F11);
    press(Qt::Key_2, Qt::ControlModifier);
    EXPECT_EQ(words("caption"), "");
    press(Qt::Key_1, Qt::ControlModifier);
    EXPECT_THAT(words("caption"), HasSubstr("busy"));
    press(Qt::Key_Escape);
}

} // namespace
} // namespace toroscope::test
