#include "tests/window/window_test.h"
#include "ui/shell/window/pages.h"

#include <QTabBar>

namespace toroscope::test {
namespace {

using Workspaces = WindowTest;

TEST_F(Workspaces, TheMachineRestsAndIgnoresItsKeysWhileOutOfSight) {
    openExample("01", 5000);
    auto& tabs = find<QTabBar>("workspaces");
    clickAt(tabs, tabs.tabRect(1).center());
    EXPECT_EQ(find<Pages>().page(), Pages::Page::NetworkLab);
    photograph("network-lab");
    press(Qt::Key_Period);
    press(Qt::Key_F5);
    EXPECT_EQ(seconds(), 5000);
    press(Qt::Key_1, Qt::ControlModifier);
    press(Qt::Key_Period);
    EXPECT_GT(seconds(), 5000);
    photograph("machine");
}

TEST_F(Workspaces, OpeningAScenarioShowsItsMachine) {
    openExample("03", 0);
    press(Qt::Key_2, Qt::ControlModifier);
    EXPECT_EQ(find<Pages>().page(), Pages::Page::NetworkLab);
    openExample("01", 0);
    EXPECT_EQ(find<Pages>().page(), Pages::Page::Machine);
}

} // namespace
} // namespace toroscope::test
