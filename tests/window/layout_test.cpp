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
        for (const char* key : {"geometry", "splitters", "charts", "side charts"})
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
    void dragDivider(int pixels) {
        const int before = sizes(window, "machine and side").front();
        QWidget* handle = find<QSplitter>("machine and side").handle(1);
        const QPoint grip = handle->rect().center();
        QTest::mousePress(handle, Qt::LeftButton, {}, grip);
        QTest::mouseMove(handle, grip + QPoint(pixels, 0));
        QTest::mouseRelease(handle, Qt::LeftButton, {}, grip);
        settle();
        ASSERT_EQ(sizes(window, "machine and side").front(), before + pixels);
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
    const QList<int> usual = sizes(window, "machine and side");
    window.resize(1500, 900);
    settle();
    dragDivider(60);
    const QList<int> dragged = sizes(window, "machine and side");
    window.close();

    restart();
    EXPECT_EQ(next->size(), QSize(1500, 900));
    EXPECT_EQ(sizes(*next, "machine and side"), dragged);
    trigger(*next, "reset layout");
    EXPECT_EQ(next->size(), usualSize);
    EXPECT_EQ(sizes(*next, "machine and side"), usual);
}

TEST_F(RememberedLayout, HiddenChartsGiveUpTheirRoomUntilItIsRestored) {
    const QList<int> usual = sizes(window, "side rows");
    trigger(window, "charts shown");
    const QList<int> without = sizes(window, "side rows");
    EXPECT_GT(without.front(), usual.front() + 100);
    window.close();

    restart();
    EXPECT_FALSE(next->findChild<QAction*>("charts shown")->isChecked());
    EXPECT_EQ(sizes(*next, "side rows"), without);
    trigger(*next, "reset layout");
    EXPECT_EQ(sizes(*next, "side rows"), usual);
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
    EXPECT_TRUE(stored.contains("machine and side"));
    EXPECT_FALSE(stored.contains("passing"));
}

TEST_F(RememberedLayout, ClosingWhilePresentingKeepsTheUsualOne) {
    const QSize usualSize = window.size();
    const QList<int> usual = sizes(window, "machine and side");
    trigger(window, "present");
    window.windowHandle()->resize(1800, 1100); // as a window manager would
    settle();
    window.close();

    restart();
    EXPECT_FALSE(next->isFullScreen());
    EXPECT_EQ(next->size(), usualSize);
    EXPECT_EQ(sizes(*next, "machine and side"), usual);
}

TEST_F(RememberedLayout, ALessonLeavesTheUsersDividerAsItWas) {
    dragDivider(-50);
    const QList<int> dragged = sizes(window, "machine and side");
    trigger(window, "lesson cabling");
    settle();
    ASSERT_FALSE(find<QWidget>("panels").isVisible());
    window.close();

    restart();
    EXPECT_EQ(sizes(*next, "machine and side"), dragged);
}

TEST_F(RememberedLayout, OneOfTheFirstReleaseLeavesTheMachineLarge) {
    QSettings().setValue("splitters", QVariantMap{{"columns", stateOf({280, 740, 340})},
                                                  {"rows", stateOf({530, 160})},
                                                  {"left side", stateOf({290, 240})},
                                                  {"machine area", stateOf({380, 150})}});
    QSettings().setValue("charts", false);
    restart();
    EXPECT_EQ(next->findChild<QWidget*>("scene")->size(), find<QWidget>("scene").size());
    EXPECT_EQ(sizes(*next, "side rows"), sizes(window, "side rows"));
}

TEST_F(RememberedLayout, OneFromALargerScreenIsShrunkToFit) {
    window.setGeometry(3000, 2000, 3800, 2100);
    QSettings().setValue("geometry", window.saveGeometry());
    QSettings().setValue("splitters", QVariantMap{{"machine and side", stateOf({2600, 1200})}});

    restart();
    EXPECT_TRUE(next->screen()->availableGeometry().contains(next->geometry()));
    const QList<int> columns = sizes(*next, "machine and side");
    EXPECT_GT(columns[0], 2 * columns[1]);
}

TEST_F(RememberedLayout, GarbledSettingsGiveTheDefault) {
    for (const QVariant& garbled :
         QVariantList{"words", stateOf({300, 700, 300}), stateOf({0, 0}), stateOf({-9, 1 << 30}),
                      stateOf({100, 700}).left(18)}) {
        next.reset();
        QSettings().setValue("geometry", garbled);
        QSettings().setValue("splitters", QVariantMap{{"machine and side", garbled}});
        restart();
        EXPECT_EQ(next->size(), window.size());
        EXPECT_EQ(sizes(*next, "machine and side"), sizes(window, "machine and side"));
    }
}

} // namespace
} // namespace toroscope::test
