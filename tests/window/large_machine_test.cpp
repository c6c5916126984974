#include "tests/window/clipping.h"
#include "tests/window/window_test.h"
#include "ui/panels/job_table.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/picture/part_view.h"

#include <QAction>
#include <QFormLayout>
#include <QHeaderView>
#include <QTabWidget>

#include <map>
#include <ranges>

namespace toroscope::test {
namespace {

class LargeMachine : public WindowTest {
protected:
    static bool isWhollyInSight(const QWidget& widget) {
        return widget.isVisible() && widget.visibleRegion().boundingRect() == widget.rect();
    }
    double shareOfWindow() {
        return 1.0 * scene().width() * scene().height() / window.width() / window.height();
    }
    void expectNoEmptyHeading() {
        for (const QHeaderView* header : window.findChildren<QHeaderView*>())
            if (header->isVisible() && header->orientation() == Qt::Horizontal) {
                EXPECT_GT(header->model()->rowCount(), 0)
                    << header->parent()->objectName().toStdString();
            }
    }
};

TEST_F(LargeMachine, FillsMostOfALaptopAndMoreOfALargerScreen) {
    openExample("01", 400'000);
    ASSERT_EQ(window.size(), QSize(1366, 768));
    for (const bool welcome : {true, false}) {
        find<QAction>("welcome").setChecked(welcome);
        settle();
        EXPECT_GE(scene().width(), 790);
        EXPECT_GE(scene().height(), 610);
        photograph(welcome ? "large-welcome" : "large");
    }
    const double onALaptop = shareOfWindow();
    window.resize(1920, 1080);
    waitFor([this] { return scene().width() > 1150; });
    EXPECT_GT(shareOfWindow(), 1.1 * onALaptop);
    photograph("large-1920");
}

TEST_F(LargeMachine, TheChartsAndTheLineStayInSightWithEveryTab) {
    openExample("06", 200'000);
    press(Qt::Key_BracketRight);
    const QSize machine = scene().size();
    auto& tabs = find<QTabWidget>("panels");
    for (int tab = 0; tab < tabs.count(); ++tab) {
        SCOPED_TRACE(tab);
        showTab("panels", tabs.tabText(tab));
        EXPECT_EQ(scene().size(), machine);
        EXPECT_TRUE(isWhollyInSight(find<ChartStrip>()));
        EXPECT_GE(find<ChartStrip>().height(), 95);
        EXPECT_TRUE(isWhollyInSight(lineView()));
        EXPECT_GE(lineView().height(), 130);
        EXPECT_GE(tabs.height(), tab == 0 ? 260 : 380);
        EXPECT_THAT(clippingIn(window, window.size()), testing::IsEmpty());
        photograph("tab-" + tabs.tabText(tab));
    }
    showTab("panels", "Details");
    press(Qt::Key_G);
    EXPECT_GE(find<GanttView>().height(), 220);
    photograph("tab-gantt");
}

TEST_F(LargeMachine, TheFirstScreenIsPlainAndTheFiguresAreAClickAway) {
    openExample("01", 414'810);
    EXPECT_THAT(words("state"),
                testing::ContainsRegex("the machine is busy. [0-9]+ jobs wait; the first needs"));
    EXPECT_THAT(words("details"), HasSubstr("Mean wait"));
    for (const char* jargon : {"slowdown", "Makespan", "turnaround"})
        EXPECT_THAT(words("details"), Not(HasSubstr(jargon)));
    showTab("panels", "Figures");
    EXPECT_THAT(words("run figures"), HasSubstr("Bounded slowdown"));
}

TEST_F(LargeMachine, TheSentenceKnowsWhyAJobWaitsButALessonKeepsItBack) {
    open("network = 'torus'\ndims = '8x1x1'\ntorus-fraction = 1\n"
         "[[job]]\nrun = 90\nsize = 2\n[[job]]\nrun = 90\nsize = 2",
         10);
    EXPECT_EQ(words("state"), "25% of the machine is busy. 1 job waits; there is room for it, but "
                              "the links that it needs are taken.");
    press(Qt::Key_End, Qt::ControlModifier);
    EXPECT_EQ(words("state"), "The run is over: 2 jobs finished.");

    find<QAction>("lesson fragmentation").trigger();
    settle();
    click("next step");
    ASSERT_GT(shown().waitingJobs, 0);
    EXPECT_THAT(words("state"), testing::ContainsRegex("jobs? waits?\\.$"));
}

TEST_F(LargeMachine, TheSentenceTakesTwoLinesInANarrowWindow) {
    openExample("01", 414'810);
    const std::string whole = words("state");
    window.resize(960, 500);
    waitFor([this] { return scene().width() < 600; });
    EXPECT_EQ(words("state"), whole);
    photograph("narrow");
}

TEST_F(LargeMachine, ALessonShowsOnlyThePartsThatItCallsFor) {
    openExample("04", 0);
    const std::map<std::string, const QWidget*> parts{{"settings", &find<QWidget>("setting dims")},
                                                      {"jobs", &find<JobTable>()},
                                                      {"panels", &find<QWidget>("details")},
                                                      {"charts", &find<ChartStrip>()}};
    for (const auto& wanted : std::views::keys(parts)) {
        const QString lesson = "lesson = 'x'\n[[step]]\nid = 'a'\ntitle = 'A'\ntext = 'A'\n"
                               "show = ['%1']\n[step.scene]\njobs = 9\n";
        drop(folder.write(wanted + ".toml", lesson.arg(wanted.c_str()).toStdString()));
        for (const auto& [name, widget] : parts)
            EXPECT_EQ(widget->isVisible(), name == wanted) << name << " beside " << wanted;
        EXPECT_TRUE(isWhollyInSight(lineView()));
        EXPECT_EQ(window.size(), QSize(1366, 768));
        photograph("lesson with " + QString::fromStdString(wanted));
    }
}

TEST_F(LargeMachine, TheRowOfSettingsChangesTheRun) {
    openExample("01", 5000);
    choose("quick network", "torus");
    EXPECT_EQ(shown().machine().network(), "torus");
    choose("quick allocator", "first-fit");
    EXPECT_EQ(shown().setup->allocatorName, "first-fit");
    choose("quick scheduler", "fcfs");
    EXPECT_EQ(shown().setup->scheduler.name, "fcfs");
    type("quick load", "0.5");
    EXPECT_NEAR(shown().workload().offeredLoad.value_or(0), 0.5, 0.01);

    EXPECT_FALSE(find<QWidget>("setting dims").isVisible());
    click("all settings");
    EXPECT_TRUE(isWhollyInSight(find<QWidget>("setting dims")));
    EXPECT_GE(scene().width(), 790);
    photograph("all-settings");
    press(Qt::Key_BracketRight);
    EXPECT_TRUE(find<QWidget>("decision summary").isVisible());
}

TEST_F(LargeMachine, NoHeadingHasNothingUnderIt) {
    for (const char* scenario : {"workload = 'none'", "network = 'flat'\njobs = 3",
                                 "network = 'grid-mesh'\ndims = '4x4'\njobs = 3"}) {
        SCOPED_TRACE(scenario);
        open(scenario, 0);
        auto& tabs = find<QTabWidget>("panels");
        for (int tab = 0; tab < tabs.count(); ++tab) {
            showTab("panels", tabs.tabText(tab));
            window.finishPictures();
            expectNoEmptyHeading();
        }
        click("all settings");
        const auto& form = *find<QWidget>("setting dims").parentWidget()->findChild<QFormLayout*>();
        bool underTitle = false;
        for (int row = 0; row < form.rowCount(); ++row) {
            if (!form.isRowVisible(row)) continue;
            const bool isTitle = form.itemAt(row, QFormLayout::LabelRole) == nullptr;
            EXPECT_FALSE(isTitle && underTitle) << row;
            underTitle = isTitle;
        }
        EXPECT_FALSE(underTitle);
    }
}

TEST_F(LargeMachine, ANoticeTakesNoRoomFromIt) {
    openExample("04", 700);
    const QSize machine = scene().size();
    emit workspace().notice("Wrote <b>a</b> file");
    settle();
    EXPECT_EQ(words("notice"), "Wrote <b>a</b> file");
    EXPECT_EQ(scene().size(), machine);
    photograph("notice");
    choose("quick scheduler", "fcfs");
    EXPECT_EQ(words("notice"), "");
}

} // namespace
} // namespace toroscope::test
