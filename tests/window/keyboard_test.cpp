#include "core/machine/names.h"
#include "tests/window/window_test.h"
#include "ui/features/netlab/gallery/exhibit.h"
#include "ui/panels/job_table.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/grid/grid_view.h"

#include <QApplication>
#include <QDialog>
#include <QHeaderView>
#include <QMenu>
#include <QTableView>
#include <QTest>

#include <set>

namespace toroscope::test {
namespace {

constexpr auto kKeyboardLine = R"(
dims = "8"
network = "multi-torus"
scheduler = "fcfs"
[[job]]
id = "1"
size = 4
submit = 0
run = 1000
[[job]]
id = "2"
size = 8
submit = 0
run = 1000
[[job]]
id = "3"
size = 2
submit = 0
run = 1000
)";

/// Nothing here touches the mouse, or sets the focus.
class KeysAlone : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        activate(window);
    }
    void activate(QWidget& top) {
        top.activateWindow();
        waitFor([&] { return QApplication::activeWindow() == &top; });
    }
    /// Such as "A, Shift+Space".
    void keys(const QString& list) {
        for (const QString& name : list.split(", ")) {
            const QKeyCombination key = QKeySequence(name)[0];
            QWidget* top = QApplication::activePopupWidget();
            if (top == nullptr) top = QApplication::activeWindow();
            QTest::keyClick(top->windowHandle(), key.key(), key.keyboardModifiers());
            settle();
        }
    }
    void tabTo(const QWidget& goal) {
        for (int press = 0; press < 300 && !goal.hasFocus(); ++press)
            QTest::keyClick(goal.window()->windowHandle(), Qt::Key_Tab);
        if (!goal.hasFocus()) throw std::runtime_error("Tab never got there");
    }
    void tabTo(const QString& name) { tabTo(find<QWidget>(name)); }
    /// By its mnemonic, in the menu that is open.
    void chooseByKey(const QString& start) {
        const auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        ASSERT_NE(menu, nullptr);
        for (const QAction* item : menu->actions()) {
            if (!item->iconText().startsWith(start)) continue;
            const int letter = QKeySequence::mnemonic(item->text())[0].key();
            QTest::keyClick(menu->windowHandle(), QChar(letter).toLower().toLatin1());
            settle();
            return;
        }
        FAIL() << "no item " << start.toStdString();
    }
    std::string aimedIn(const PartView& view) {
        return view.aimedPart() ? shown().machine().partName(*view.aimedPart()) : "";
    }
    static std::string focusName() {
        return QApplication::focusWidget()->accessibleName().toStdString();
    }
};

TEST_F(KeysAlone, ALinkIsSelectedCutAndRepaired) {
    openExample("01", 0);
    keys("A, Right, Right, Up, PgDown");
    EXPECT_EQ(aimedIn(scene()), "2,1,7");
    keys("N, Space");
    const PartId link = *scene().aimedPart();
    EXPECT_THAT(aimedIn(scene()), testing::StartsWith("x:1,7:"));
    EXPECT_EQ(workspace().selection.part(), link);
    EXPECT_TRUE(workspace().run.isPaused());
    EXPECT_THAT(scene().accessibleDescription().toStdString(), HasSubstr(aimedIn(scene())));
    photograph("aiming at a link");
    keys("F");
    EXPECT_TRUE(shown().down.contains(link));
    keys("Shift+F10");
    chooseByKey("Repair link");
    EXPECT_FALSE(shown().down.contains(link));
    keys("Esc");
    EXPECT_EQ(aimedIn(scene()), "");
    EXPECT_EQ(workspace().selection.part(), link);
    keys("Esc");
    EXPECT_FALSE(workspace().selection.part());
}

TEST_F(KeysAlone, EveryAxisOfAGridIsReachedAndTheSliceFollows) {
    open("network = 'grid-torus'\ndims = '3x3x3x3x3'\n[[job]]\nid = 'A'\nsize = 4\nsubmit = 0\nrun "
         "= 9",
         1);
    keys("A, Space, Left, 5, PgUp, 4, PgDown, Shift+Space");
    EXPECT_EQ(aimedIn(scene()), "2,0,0,2,1");
    EXPECT_EQ(workspace().selection.secondNode(), part("2,0,0,2,1"));
    EXPECT_EQ(find<GridView>("grid scene").sliceNode(), part("2,0,0,2,1"));
    keys("N");
    EXPECT_EQ(aimedIn(scene()), "2,0,0,2,1-0,0,0,2,1");
}

TEST_F(KeysAlone, AJobIsFoundInTheTableAndPlacedByHand) {
    open(kKeyboardLine, 10);
    keys("Ctrl+F, 3, Return, P, A, Left, Space, Left, Space");
    photograph("placing by keys");
    keys("Return");
    ASSERT_NE(placementOf("3"), nullptr);
    EXPECT_THAT(placementOf("3")->units(), testing::UnorderedElementsAre(6, 7));
}

TEST_F(KeysAlone, ASearchEndsWithItsScenario) {
    open(kKeyboardLine, 10);
    keys("Ctrl+F, 9");
    openExample("04", 700);
    window.finishPictures();
    EXPECT_GT(find<JobTable>().findChild<QTableView*>()->model()->rowCount(), 0);
}

TEST_F(KeysAlone, AClickQuestionIsAnsweredAndATermLookedUp) {
    openExample("03", 0);
    keys("Alt+L");
    chooseByKey("1.");
    for (int step = 0;
         step < 9 && words("lesson question").find("is now the most") == std::string::npos;
         ++step) {
        tabTo("next step");
        keys("Space");
    }
    tabTo(scene());
    keys("A, Right, Right, Right, Right, Space");
    photograph("a click question by keys");
    keys("Alt+C");
    waitFor([this] { return !words("lesson verdict").empty(); });
    EXPECT_THAT(words("lesson verdict"), HasSubstr("Correct."));
    tabTo("lesson text");
    keys("Tab, Return");
    EXPECT_TRUE(find<QDialog>("glossary dialog").isVisible());
}

TEST_F(KeysAlone, ThePuzzleIsPlayed) {
    openExample("03", 0);
    keys("Alt+L");
    chooseByKey("Be the allocator");
    activate(*find<QWidget>("puzzle line").window());
    tabTo("puzzle line");
    keys("Right");
    for (int unit = 0; unit < 8 && !find<QWidget>("puzzle place").isEnabled(); ++unit)
        keys("Space, Right");
    keys("Return");
    EXPECT_TRUE(find<QWidget>("puzzle undo").isEnabled());
    keys("Ctrl+Z");
    EXPECT_FALSE(find<QWidget>("puzzle undo").isEnabled());
}

TEST_F(KeysAlone, TheLineViewGoesRoundASwitchsLinks) {
    open(kKeyboardLine, 10);
    tabTo(lineView());
    keys("Right, Right");
    std::set<PartId> links;
    for (keys("Up"); !shown().machine().isUnit(*lineView().aimedPart()); keys("Up"))
        links.insert(*lineView().aimedPart());
    EXPECT_EQ(aimedIn(lineView()), "1,0,0");
    EXPECT_EQ(links.size(), shown().machine().lines()->line(0).linksAt(1).size());
}

TEST_F(KeysAlone, TheGanttChartSelectsAndZoomsAndTheChartsSeek) {
    open(kKeyboardLine, 10);
    auto& gantt = find<GanttView>();
    keys("G");
    tabTo(gantt);
    window.finishPictures();
    keys("Right, Space");
    EXPECT_EQ(selectedJob(), "2");
    EXPECT_THAT(gantt.accessibleDescription().toStdString(), HasSubstr("Job 2"));
    photograph("the Gantt chart by keys");
    const auto before = gantt.visibleTimes();
    keys("=");
    EXPECT_GT(gantt.visibleTimes().first, before.first);
    keys("Return");
    const double pointed = seconds();
    EXPECT_GT(pointed, 1000);
    tabTo(find<ChartStrip>());
    keys("Left, Left, Left, Space");
    EXPECT_NE(seconds(), pointed);
}

TEST_F(KeysAlone, ARouteIsAskedForInTheGallery) {
    openExample("03", 0);
    keys("Ctrl+2");
    const auto& exhibit = find<Exhibit>();
    tabTo(*exhibit.findChild<QWidget*>("exhibit view"));
    keys("A, Space, N, Space");
    photograph("a route by keys");
    EXPECT_EQ(exhibit.marks().from, 0);
    EXPECT_EQ(exhibit.marks().to, 1);
    keys("Menu");
    EXPECT_TRUE(find<QMenu>("picture menu").isVisible());
    keys("Esc");
}

TEST_F(KeysAlone, TheJobTableSortsOpensAndOffersItsMenu) {
    open(kKeyboardLine, 10);
    keys("Ctrl+F, Tab, Tab, O, Down, Return, O, Down, Return");
    const auto* table = qobject_cast<QTableView*>(QApplication::focusWidget());
    ASSERT_NE(table, nullptr);
    EXPECT_EQ(table->horizontalHeader()->sortIndicatorOrder(), Qt::DescendingOrder);
    window.finishPictures();
    keys("Ctrl+F, 1, Return, Menu");
    chooseByKey("Go to its end");
    EXPECT_EQ(seconds(), 1000);
}

TEST_F(KeysAlone, F6GoesRoundThePanesAndTheRingFollows) {
    open(kKeyboardLine, 10);
    std::vector<std::string> names;
    do {
        keys("F6");
        names.push_back(focusName());
    } while (!scene().hasFocus() && names.size() < 20);
    EXPECT_THAT(names, testing::ElementsAre("Allocator", "Panels", "Jobs", "Details", "Charts",
                                            "One line of the machine", "Timeline", "Workspace",
                                            "Speed", "3D view of the machine"));
    keys("F6, F6, F6");
    const QWidget* jobs = QApplication::focusWidget();
    const int width = jobs->width();
    keys("Ctrl+Shift+Right");
    EXPECT_EQ(jobs->width(), width + 40);
    EXPECT_EQ(find<QWidget>("focus ring").geometry(),
              QRect(jobs->mapTo(&window, QPoint()), jobs->size()));
}

TEST_F(KeysAlone, SpacePressesTheRingedButtonAndPlaysAgainAfterAClick) {
    open(kKeyboardLine, 10);
    keys("Ctrl+F, 1, Return");
    tabTo("go to end");
    keys("Space");
    EXPECT_EQ(seconds(), 1000);
    EXPECT_TRUE(workspace().run.isPaused());
    click("go to start");
    QTest::keyClick(window.windowHandle(), Qt::Key_Space);
    waitFor([this] { return seconds() > 0 && seconds() != 1000; });
}

TEST_F(WindowTest, ARefusedSettingKeepsTheFocusForItsCorrection) {
    openExample("04", 0);
    press(Qt::Key_Escape);
    click("all settings");
    auto& size = find<QLineEdit>("setting dims");
    // One is refused as it is read, and the other only once the worker has tried it.
    for (const char* wrong : {"big", "9x9"}) {
        size.setFocus();
        type("setting dims", wrong);
        EXPECT_TRUE(size.hasFocus()) << wrong;
        EXPECT_EQ(size.selectedText(), "4x4x1");
    }
    type("setting dims", "4x4x2");
    EXPECT_FALSE(size.hasFocus());
}

} // namespace
} // namespace toroscope::test
