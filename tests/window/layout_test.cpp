#include "tests/window/window_test.h"

#include <QAction>
#include <QDataStream>
#include <QDialog>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QTest>
#include <QWindow>

#include <memory>

namespace toroscope::test {
namespace {

class RememberedLayout : public WindowTest {
protected:
    void SetUp() override {
        forget();
        window.rememberUser();
        WindowTest::SetUp();
        openExample("04", 0);
    }
    void TearDown() override { forget(); }

    static void forget() {
        for (const char* key : {"geometry", "splitters", "charts"})
            QSettings().remove(key);
    }
    void restart() {
        if (next) next->close();
        next = std::make_unique<MainWindow>();
        next->rememberUser();
        next->show();
        ASSERT_TRUE(QTest::qWaitForWindowExposed(next.get()));
        next->workspace().session.openSample(":/samples/04-backfilling.toml", {.at = Time{}});
        waitFor([this] { return next->isSettled(); });
    }
    static void trigger(const MainWindow& in, const char* command) {
        in.findChild<QAction*>(command)->trigger();
        QCoreApplication::processEvents();
    }
    static QList<int> sizes(const MainWindow& in, const char* splitter) {
        return in.findChild<QSplitter*>(splitter)->sizes();
    }
    static QByteArray stateOf(const QList<int>& sizes) {
        QByteArray state;
        QDataStream(&state, QIODevice::WriteOnly)
            << qint32{0xFF} << qint32{1} << sizes << true << qint32{900} << true
            << qint32{Qt::Vertical} << true;
        return state;
    }

    std::unique_ptr<MainWindow> next;
};

TEST_F(RememberedLayout, SurvivesARestartAndCanBeRestored) {
    const QSize usualSize = window.size();
    const QList<int> usual = sizes(window, "columns");
    window.resize(1500, 900);
    settle();
    find<QSplitter>("columns").setSizes({0, 1000, 366});
    window.close();

    restart();
    EXPECT_EQ(next->size(), QSize(1500, 900));
    EXPECT_EQ(sizes(*next, "columns").front(), 0);
    trigger(*next, "reset layout");
    EXPECT_EQ(next->size(), usualSize);
    EXPECT_EQ(sizes(*next, "columns"), usual);
}

TEST_F(RememberedLayout, HiddenChartsGiveUpTheirRoomUntilItIsRestored) {
    const QList<int> usual = sizes(window, "rows");
    trigger(window, "charts shown");
    const QList<int> without = sizes(window, "rows");
    EXPECT_GT(without.front(), usual.front() + 100);
    window.close();

    restart();
    EXPECT_FALSE(next->findChild<QAction*>("charts shown")->isChecked());
    EXPECT_EQ(sizes(*next, "rows"), without);
    trigger(*next, "reset layout");
    EXPECT_EQ(sizes(*next, "rows"), usual);
}

TEST_F(RememberedLayout, AWorkspaceKeepsItsOwnThroughAStartThatNeverShowsIt) {
    trigger(window, "show network lab");
    const QList<int> usualRows = sizes(window, "gallery rows");
    find<QSplitter>("gallery rows").setSizes({600, 0});
    trigger(window, "show experiments");
    const QList<int> usual = sizes(window, "experiment columns");
    find<QSplitter>("experiment columns").setSizes({500, 800});
    window.close();

    restart();
    restart();
    trigger(*next, "show network lab");
    EXPECT_EQ(sizes(*next, "gallery rows").back(), 0);
    trigger(*next, "show experiments");
    EXPECT_EQ(sizes(*next, "experiment columns").front(), 500);

    restart();
    trigger(*next, "show experiments");
    trigger(*next, "reset layout");
    EXPECT_EQ(sizes(*next, "experiment columns"), usual);
    trigger(*next, "show network lab");
    EXPECT_EQ(sizes(*next, "gallery rows"), usualRows);
}

TEST_F(RememberedLayout, LeavesOutTheDividersOfADialog) {
    auto dialog = std::make_unique<QDialog>(&window);
    (new QSplitter(dialog.get()))->setObjectName("passing");
    trigger(window, "show network lab");
    dialog.reset();
    window.close();
    const QVariantMap stored = QSettings().value("splitters").toMap();
    EXPECT_TRUE(stored.contains("columns"));
    EXPECT_FALSE(stored.contains("passing"));
}

TEST_F(RememberedLayout, ClosingWhilePresentingKeepsTheUsualOne) {
    const QSize usualSize = window.size();
    const QList<int> usual = sizes(window, "columns");
    trigger(window, "present");
    window.windowHandle()->resize(1800, 1100); // as a window manager would
    settle();
    window.close();

    restart();
    EXPECT_FALSE(next->isFullScreen());
    EXPECT_EQ(next->size(), usualSize);
    EXPECT_EQ(sizes(*next, "columns"), usual);
}

TEST_F(RememberedLayout, PanelsThatALessonHidComeBack) {
    const int usual = sizes(window, "columns").front();
    trigger(window, "lesson cabling");
    settle();
    ASSERT_FALSE(find<QWidget>("left side").isVisible());
    find<QWidget>("panels").show();
    settle();
    QWidget* handle = find<QSplitter>("columns").handle(2);
    const QPoint grip = handle->rect().center();
    QTest::mousePress(handle, Qt::LeftButton, {}, grip);
    QTest::mouseMove(handle, grip - QPoint(30, 0));
    QTest::mouseRelease(handle, Qt::LeftButton, {}, grip);
    const int dragged = sizes(window, "columns").back();
    window.close();

    restart();
    EXPECT_NEAR(sizes(*next, "columns").front(), usual, 15);
    EXPECT_NEAR(sizes(*next, "columns").back(), dragged, 15);
}

TEST_F(RememberedLayout, OneFromALargerScreenIsShrunkToFit) {
    window.setGeometry(3000, 2000, 3800, 2100);
    QSettings().setValue("geometry", window.saveGeometry());
    QSettings().setValue("splitters", QVariantMap{{"columns", stateOf({800, 2200, 800})}});

    restart();
    EXPECT_TRUE(next->screen()->availableGeometry().contains(next->geometry()));
    const QList<int> columns = sizes(*next, "columns");
    EXPECT_GT(columns[1], columns[0] + columns[2]);
}

TEST_F(RememberedLayout, GarbledSettingsGiveTheDefault) {
    for (const QVariant& garbled :
         QVariantList{"words", stateOf({300, 700}), stateOf({0, 0, 0}), stateOf({-9, 1 << 30, 5}),
                      stateOf({100, 700, 100}).left(18)}) {
        next.reset();
        QSettings().setValue("geometry", garbled);
        QSettings().setValue("splitters", QVariantMap{{"columns", garbled}});
        restart();
        EXPECT_EQ(next->size(), window.size());
        EXPECT_EQ(sizes(*next, "columns"), sizes(window, "columns"));
    }
}

} // namespace
} // namespace toroscope::test
