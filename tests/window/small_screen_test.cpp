#include "core/teaching/lesson/lesson_file.h"
#include "tests/support/paths.h"
#include "tests/window/clipping.h"
#include "tests/window/window_test.h"
#include "ui/features/lesson/lesson_player.h"
#include "ui/features/netlab/parts/sheet.h"
#include "ui/model/qt_text.h"
#include "ui/shell/window/pages.h"
#include "ui/views/look/theme.h"
#include "ui/widgets/screen_fit.h"
#include "ui/widgets/table_browser.h"

#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabWidget>
#include <QTextBrowser>

#include <array>
#include <utility>

namespace toroscope::test {
namespace {

/// What a title bar and a panel leave of 1366×768, and of 2560×1440 and 1920×1080 at 200%.
constexpr std::array kSmallRooms{QSize(1366, 700), QSize(1280, 660), QSize(960, 500)};

class SmallScreens : public WindowTest {
protected:
    void expectToFit(QWidget& top, QSize room, const QString& name) {
        top.resize(&top == &window ? room : top.size().boundedTo(room));
        settle();
        const QString title = name + " at " + QString::number(room.width());
        for (const std::string& fault : clippingIn(top, room))
            ADD_FAILURE() << title.toStdString() << ": " << fault;
        if (&top == &window) {
            photograph(title);
        } else if (const QString to = qEnvironmentVariable("TOROSCOPE_PICTURES"); !to.isEmpty()) {
            top.grab().save(to + '/' + title + ".png");
        }
    }

    void expectToFit(QWidget& top, const QString& name) {
        for (const QSize room : kSmallRooms)
            expectToFit(top, room, name);
    }

    /// And the tabs within those.
    void walkTabs(QTabWidget& tabs, const QString& name) {
        for (int tab = 0; tab < tabs.count(); ++tab) {
            if (!tabs.isTabVisible(tab)) continue;
            tabs.setCurrentIndex(tab);
            const QString title = name + ' ' + tabs.tabText(tab).remove('?');
            auto* inner = qobject_cast<QTabWidget*>(tabs.currentWidget());
            if (inner == nullptr) inner = tabs.currentWidget()->findChild<QTabWidget*>();
            if (inner != nullptr) {
                walkTabs(*inner, title);
            } else {
                expectToFit(window, title);
            }
        }
        tabs.setCurrentIndex(0);
    }

    /// Returns how many were open.
    int checkAndCloseDialogs(const QString& name) {
        int count = 0;
        for (QDialog* dialog : window.findChildren<QDialog*>()) {
            if (!dialog->isVisible()) continue;
            expectToFit(*dialog, "dialog " + name + QString(count++, '+'));
            dialog->reject();
        }
        settle();
        return count;
    }
};

TEST_F(SmallScreens, TheCheckSeesWhatIsCut) {
    QWidget top;
    top.setFixedSize(200, 100);
    (new QLabel("Far too long for it", &top))->setGeometry(0, 0, 30, 30);
    (new QLabel("Over", &top))->setGeometry(180, 40, 80, 30);
    (new QLabel("Whole", &top))->setGeometry(0, 60, 80, 30);
    auto* panel = new QTextBrowser(&top);
    panel->setGeometry(90, 0, 80, 100);
    panel->setText("Unbreakableness");
    top.show();
    EXPECT_THAT(clippingIn(top, {150, 150}),
                testing::ElementsAre("the window needs 200x100", HasSubstr("has 30x30"),
                                     HasSubstr("runs over an edge"), HasSubstr("breaks Unbr")));
}

TEST_F(SmallScreens, ATableThatJustFitsShowsNoScrollBar) {
    QWidget top;
    top.resize(700, 300);
    QTextBrowser* browser = tableBrowser();
    browser->setParent(&top);
    browser->setFrameShape(QFrame::NoFrame);
    const QStringList row{"a", "bb", "ccc", "d", "eeee", "f", "gg", "h", "iii", "j"};
    browser->setHtml(sheet::table({row, row, row}, "<<<<<>>>>>"));
    top.show();
    const auto barsAt = [browser](int width, int height) {
        browser->resize(width, height);
        for (int turn = 0; turn < 10; ++turn)
            QApplication::processEvents();
        return std::pair(browser->horizontalScrollBar()->isVisible(),
                         browser->verticalScrollBar()->isVisible());
    };
    const int height = browser->document()->size().toSize().height() + 1;
    for (int width = 600; width < 640; ++width) {
        EXPECT_EQ(barsAt(100, height), std::pair(true, true));
        EXPECT_EQ(barsAt(width, height), std::pair(false, false)) << width;
    }
}

TEST_F(SmallScreens, WindowsOpenInsideTheScreen) {
    const QSize screen = window.screen()->availableSize();
    QDialog dialog(&window);
    dialog.resize(2 * screen);
    dialog.show();
    window.resize(2 * screen);
    shrinkToScreen(window);
    for (const QSize size : {dialog.size(), window.size()}) {
        EXPECT_LT(size.width(), screen.width());
        EXPECT_LT(size.height(), screen.height());
    }
}

TEST_F(SmallScreens, TheWelcomeFits) {
    openExample("01", 400'000);
    find<QAction>("welcome").setChecked(true);
    expectToFit(window, "welcome");
}

TEST_F(SmallScreens, EverySampleFits) {
    for (const QAction* sample : find<QMenu>("examples").actions()) {
        if (sample->isSeparator()) continue;
        openExample(sample->objectName(), 600);
        expectToFit(window, "sample " + sample->objectName());
    }
}

TEST_F(SmallScreens, EveryPanelFits) {
    for (const QString sample : {"05", "11"}) {
        openExample(sample, 0);
        press(Qt::Key_BracketRight);
        walkTabs(find<QTabWidget>("panels"), "panel " + sample);
    }
}

TEST_F(SmallScreens, EveryLessonBeginsWithinThem) {
    openExample("03", 0);
    for (QAction* lesson : find<QMenu>("lessons").actions()) {
        if (!lesson->objectName().startsWith("lesson ")) continue;
        lesson->trigger();
        settle();
        expectToFit(window, lesson->objectName());
    }
}

class Projected : public SmallScreens {
protected:
    static constexpr QSize kProjector{1366, 768};

    void TearDown() override { setLook(Look::Light); }

    void expectEveryStepToFit(const QString& how) {
        auto& player = find<LessonPlayer>();
        for (const Lesson& lesson : builtInLessons())
            for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
                player.start(std::make_shared<const Lesson>(lesson), step);
                settle();
                const std::string name = lesson.id + ' ' + lesson.steps[step].id;
                expectToFit(window, kProjector, how + ' ' + qText(name));
                for (const QScrollArea* area : window.findChildren<QScrollArea*>())
                    EXPECT_FALSE(area->horizontalScrollBar()->isVisible())
                        << name << " is " << area->horizontalScrollBar()->maximum() << " too wide";
                if (const auto* summary = window.findChild<QTextBrowser*>("design summary")) {
                    EXPECT_FALSE(summary->horizontalScrollBar()->isVisible()) << name;
                }
            }
    }
};

TEST_F(Projected, EveryStepOfEveryLessonFitsInTheProjectorLook) {
    openExample("03", 0);
    setLook(Look::Projector);
    expectEveryStepToFit("projector");
}

TEST_F(Projected, EveryStepOfEveryLessonFitsInPresenterMode) {
    openExample("03", 0);
    press(Qt::Key_F11);
    expectEveryStepToFit("presenting");
    press(Qt::Key_Escape);
}

TEST_F(Projected, AComparisonKeepsItsFiguresWhole) {
    openExample("01", 4000);
    setLook(Look::Projector);
    workspace().interventions.toggle(part("x:1,0:0-1"));
    settle();
    showTab("panels", "Compare");
    expectToFit(window, kProjector, "projector effect");
    showTab("comparison tabs", "One future");
    expectToFit(window, kProjector, "projector compare");
    EXPECT_THAT(words("differences"), HasSubstr("Mean turnaround"));
}

TEST_F(SmallScreens, EveryTabOfTheLabFits) {
    openExample("03", 0);
    find<Pages>().turnTo(Pages::Page::NetworkLab);
    walkTabs(find<QTabWidget>("network lab"), "lab");
}

TEST_F(SmallScreens, EveryTabOfExperimentsFits) {
    openExample("03", 0);
    find<Pages>().turnTo(Pages::Page::Experiments);
    walkTabs(find<QTabWidget>("experiment views"), "experiments");
}

TEST_F(SmallScreens, EveryDialogFits) {
    openExample("04", 700);
    QList<QAction*> commands{&find<QAction>("glossary"), &find<QAction>("keys"),
                             &find<QAction>("about")};
    for (const QMenu* menu : window.menuBar()->findChildren<QMenu*>())
        for (QAction* action : menu->actions())
            if (action->text().endsWith("…") && action->isEnabled()) commands << action;
    EXPECT_GT(commands.size(), 15);
    for (QAction* command : commands) {
        command->trigger();
        settle();
        EXPECT_GT(checkAndCloseDialogs(command->objectName()), 0) << command->text().toStdString();
    }
    drop(sourceDir() / "samples/replay/tuesday.sacct");
    EXPECT_EQ(checkAndCloseDialogs("import sacct"), 1);
    drop(folder.write("jobs.csv", "when,how long,nodes\n0,60,4\n"));
    EXPECT_EQ(checkAndCloseDialogs("import table"), 1);
}

} // namespace
} // namespace toroscope::test
