#include "tests/window/window_test.h"
#include "ui/views/picture/part_view.h"
#include "ui/views/plot/plot_view.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>
#include <QTextBrowser>
#include <QTreeView>

namespace toroscope::test {
namespace {

class ErrorBarsInTheWindow : public WindowTest {
protected:
    void failAPlane() {
        open("dims = '4x4x4'\njobs = 500\nload = 1.2", 60000);
        workspace().interventions.setOutageLength(std::chrono::hours(12));
        workspace().interventions.actOn(Action::FailUnit, "z=1");
        settle();
        showTab("panels", "Compare");
    }

    void follow(const QString& browser, const QString& link) {
        emit find<QTextBrowser>(browser).anchorClicked(QUrl(link));
        settle();
    }
};

TEST_F(ErrorBarsInTheWindow, AComparisonLeadsWithWhatIsExactAndThenAnInterval) {
    failAPlane();
    choose("horizon", "First 1 d");
    photograph("error-bars");
    EXPECT_THAT(
        words("comparison effect"),
        testing::ContainsRegex("hit directly. Checkpoints are assumed .*Within 1 d, B costs "
                               "[0-9.,]+ ± [0-9.,]+ unit-hours of work"));
    const PlotCurve& band = find<PlotView>("comparison-effect").plot().curves.at(0);
    EXPECT_EQ(band.points.back().x, 24);
    EXPECT_LT(band.points.back().bar.value().second, 0);

    showTab("comparison tabs", "Repeats");
    photograph("repeats");
    EXPECT_THAT(words("comparison repeats"), HasSubstr("From 16 repeats"));
    follow("comparison repeats", "more:");
    EXPECT_THAT(words("comparison repeats"), HasSubstr("From 64 repeats"));
}

TEST_F(ErrorBarsInTheWindow, ARepeatOpensAsTwoBranchesAtTheFork) {
    failAPlane();
    const double fork = seconds();
    follow("comparison repeats", "repeat:2");
    EXPECT_EQ(words("other title"), "A: Repeat 3: original");
    EXPECT_EQ(study().scenario().text("repeat"), "3");
    EXPECT_EQ(seconds(), fork);
    EXPECT_THAT(words("differences"), HasSubstr("one possible future"));
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(study().branches.size(), 2U);
}

TEST_F(ErrorBarsInTheWindow, RepeatsCanBeStoppedAndStartedAgain) {
    failAPlane();
    find<QComboBox>("horizon").setCurrentIndex(5);
    auto& stop = find<QPushButton>("comparison stop");
    QObject::connect(&find<QTextBrowser>("differences"), &QTextBrowser::textChanged, &stop,
                     &QPushButton::click, Qt::SingleShotConnection);
    settle();
    EXPECT_EQ(words("comparison halted"), "The repeats were stopped.");
    EXPECT_THAT(words("comparison effect"), Not(HasSubstr("±")));
    click("comparison again");
    EXPECT_THAT(words("comparison effect"), HasSubstr("±"));
}

TEST_F(ErrorBarsInTheWindow, HandWrittenJobsAreComparedExactly) {
    openExample("04", 700);
    workspace().interventions.killJob(shown().running.front().job);
    settle();
    showTab("panels", "Compare");
    photograph("exactly");
    EXPECT_THAT(words("comparison effect"), HasSubstr("compared exactly"));
    EXPECT_THAT(words("comparison effect"), Not(HasSubstr("±")));
}

TEST_F(ErrorBarsInTheWindow, AnOutageIsTriedAtOtherMomentsWithoutItself) {
    failAPlane();
    click("whenever it happens");
    photograph("whenever");
    EXPECT_EQ(find<QLineEdit>("whenever duration").text(), "12h");
    EXPECT_THAT(words("whenever effect"), HasSubstr("on average"));
    EXPECT_THAT(words("whenever effect"), HasSubstr("losing z=1 costs"));

    const double first = seconds();
    follow("whenever repeats", "repeat:0");
    EXPECT_NE(seconds(), first);
    EXPECT_EQ(study().branches[study().beside.value()].scenario.events.size(), 0U);
    ASSERT_EQ(study().scenario().events.size(), 1U);
    EXPECT_EQ(toSeconds(study().scenario().events[0].at), seconds());
}

TEST_F(ErrorBarsInTheWindow, TargetsAreRankedOnTheMachineApartFromTheNoise) {
    open("dims = '4x4x4'\njobs = 500\nload = 1.2", 60000);
    find<QAction>("whenever").trigger();
    type("whenever duration", "soon");
    EXPECT_THAT(words("whenever status"), HasSubstr("That cannot be tried"));

    find<QComboBox>("whenever targets").setEditText("each-z-plane");
    choose("whenever horizon", "First 6 h");
    type("whenever duration", "6h");
    photograph("ranking");
    const auto ranked = rows(find<QTreeView>("ranking"));
    ASSERT_EQ(ranked.size(), 4U);
    EXPECT_THAT(ranked, testing::Each(testing::EndsWith("|worse")));

    const HeatPtr costs = workspace().overlay.costs();
    EXPECT_EQ(costs->levels[part("0,0," + ranked.front().substr(2, 1))], Impact::Level::Stranded);
    EXPECT_EQ(costs->levels[part("0,0," + ranked.back().substr(2, 1))], Impact::Level::Rewired);
    EXPECT_THAT(hoverPart(scene(), "3,0,3"), HasSubstr("unit-hours or more"));

    click("leave whenever");
    EXPECT_EQ(workspace().overlay.costs(), nullptr);
}

TEST_F(ErrorBarsInTheWindow, TheLineDesignerRanksTheLinksThatCouldBeAdded) {
    open("network = 'custom'\ndims = '4x1x1'\nline-links = '0-1, 1-2, 2-3'\njobs = 200\n"
         "load = 1.5\nsizes = 'uniform'",
         0);
    find<QAction>("design line").trigger();
    settle();
    click("rank links");
    photograph("link-ranking");
    auto& table = find<QTreeView>("link ranking");
    const auto ranked = rows(table);
    ASSERT_EQ(ranked.size(), 6U);
    // Only the link that closes the ring lets the tori of 3 and 4 units run.
    EXPECT_THAT(ranked.front(), testing::MatchesRegex("0-3.*better"));

    clickCell(table, table.model()->index(0, 0), true);
    EXPECT_THAT(words("message"), HasSubstr("Added link " + ranked.front().substr(0, 3)));
    EXPECT_FALSE(table.isVisible());
}

} // namespace
} // namespace toroscope::test
