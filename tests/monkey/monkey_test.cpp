#include "tests/monkey/alarms.h"
#include "tests/monkey/hands.h"
#include "tests/monkey/monkey.h"
#include "tests/monkey/sandbox.h"
#include "ui/model/qt_text.h"
#include "ui/shell/window/file_menu.h"
#include "ui/shell/window/main_window.h"

#include <QAction>
#include <QMenu>
#include <QTest>
#include <gtest/gtest.h>

#include <array>

namespace toroscope::test {
namespace {

/// Where a window is left for the monkey, by how the action's name begins. Seeds take turns.
/// With none, nothing is open, as while a long log loads.
constexpr std::array kMonkeyStarts{"0",       "1",      "show network lab",
                                   "lesson ", "puzzle", "show experiments",
                                   "",        "19",     "20",
                                   "21",      "22",     "export"};
constexpr int kMonkeyStartCount = kMonkeyStarts.size();

int numberFromEnvironment(const char* variable, int usual) {
    return qEnvironmentVariableIsSet(variable) ? qEnvironmentVariableIntValue(variable) : usual;
}

/// Has no time limit but the watchdog's.
void openFirstSample(Workspace& workspace) {
    workspace.session.openSample(FileMenu::kFirstSample);
    while (!waitAtMost(std::chrono::seconds(1), [&] {
        return !workspace.session.isLoading() && workspace.run.isSettled();
    })) {
    }
}

void goToStart(MainWindow& window, int seed) {
    const QString beginning = kMonkeyStarts[seed % kMonkeyStartCount];
    if (beginning.isEmpty()) return;
    openFirstSample(window.workspace());
    QList<QAction*> actions = window.findChildren<QAction*>();
    actions.removeIf([&](QAction* action) { return !action->objectName().startsWith(beginning); });
    ASSERT_FALSE(actions.empty()) << beginning.toStdString();
    QAction* start = actions[seed / kMonkeyStartCount % actions.size()];
    tell(QString("seed %1 starts at ").arg(seed) + start->objectName());
    start->trigger();
}

void visitWindow(int seed, int actions, Alarms& alarms, Footprints& footprints) {
    const Sandbox sandbox(seed);
    MainWindow window;
    Workspace& workspace = window.workspace();
    // Should the sandbox miss a way of agreeing to a command, the window still starts none.
    workspace.session.programs().close();
    QObject::connect(&workspace.run, &RunModel::crashed, [](const QString& text) {
        ADD_FAILURE() << "a fault in Toroscope: " << text.toStdString();
    });
    window.rememberUser();
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&window, 120'000));
    goToStart(window, seed);

    Monkey(window, sandbox, alarms, seed, footprints).play(actions);

    if (Random(seed, "ending").chance(0.5)) {
        tell("The worker must still answer.");
        openFirstSample(workspace);
    }
    tell("The window goes, with whatever it is doing.");
}

class MonkeyTest : public testing::TestWithParam<int> {};

TEST_P(MonkeyTest, CannotBreakTheWindow) {
    constexpr int kUsualActions = 100;
    const int first =
        numberFromEnvironment("TOROSCOPE_MONKEY_SEED", 0) + GetParam() * kMonkeyStartCount;
    const int windows = numberFromEnvironment("TOROSCOPE_MONKEY_WINDOWS", kMonkeyStartCount);
    const int actions = numberFromEnvironment("TOROSCOPE_MONKEY_ACTIONS", kUsualActions);
    Alarms alarms;
    Footprints footprints;
    for (int seed = first; seed < first + windows; ++seed) {
        visitWindow(seed, actions, alarms, footprints);
        ASSERT_FALSE(HasFailure()) << "with TOROSCOPE_MONKEY_SEED=" << seed;
    }
    tell(QString("Used %1 controls, and %2 dialogs.")
             .arg(footprints.controls.size())
             .arg(footprints.dialogs.size()));
    if (windows < kMonkeyStartCount || actions < kUsualActions) return;
    EXPECT_EQ(footprints.workspaces.size(), 3U);
    EXPECT_GE(footprints.dialogs.size(), 3U);
    EXPECT_GE(footprints.controls.size(), 120U);
}

INSTANTIATE_TEST_SUITE_P(Rounds, MonkeyTest, testing::Range(0, MONKEY_ROUNDS));

} // namespace
} // namespace toroscope::test
