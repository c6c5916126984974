#include "core/engine/batch.h"
#include "core/studies/experiment/experiment_file.h"
#include "core/studies/experiment/sweep_report.h"
#include "tests/support/source_text.h"
#include "tests/support/swf_text.h"
#include "tests/window/window_test.h"
#include "ui/features/experiment/experiment_model.h"
#include "ui/features/experiment/experiment_plot.h"
#include "ui/features/experiment/experiments_page.h"
#include "ui/model/qt_text.h"
#include "ui/shell/window/pages.h"
#include "ui/views/plot/plot_scale.h"
#include "ui/views/plot/plot_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QTableView>
#include <QTest>

namespace toroscope::test::experiments {

using testing::ElementsAre;
using testing::StartsWith;

class Experiments : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        open("title = 'Small'\ndims = '8x4x2'\njobs = 80", 0);
        press(Qt::Key_3, Qt::ControlModifier);
        // Only now, or the graphics driver would put its own cache there.
        qputenv("XDG_CACHE_HOME", pathText(folder / "cache").toUtf8());
    }

    void TearDown() override {
        qunsetenv("XDG_CACHE_HOME");
        QSettings().remove("experiments");
    }

    ExperimentModel& model() { return find<ExperimentsPage>().model(); }
    PlotView& chart() { return find<PlotView>("experiment"); }
    std::vector<std::string> table() { return rows(find<QTableView>("points")); }
    QPushButton& runButton() { return find<QPushButton>("run experiment"); }

    std::vector<std::string> curveNames() {
        std::vector<std::string> names;
        for (const PlotCurve& curve : chart().plot().curves)
            names.push_back(curve.name.toStdString());
        return names;
    }

    void setReplicates(int count) {
        auto& box = find<QSpinBox>("replicates");
        box.selectAll();
        QTest::keyClicks(&box, QString::number(count));
    }

    void useOwnLog() {
        std::string log;
        for (int job = 1; job <= 200; ++job)
            log += swfRecord(job, job * 40, 50 + job * 37 % 200, 1 + job * 7 % 16);
        click("use log");
        nameFile(folder.write("own.swf", log));
    }

    /// Returns while it runs.
    void runUntil(std::size_t done) {
        QTest::mouseClick(&runButton(), Qt::LeftButton);
        waitFor([&] { return model().progress().done >= done; });
    }
};

TEST_F(Experiments, OneClickSweepsTheOpenScenarioAndAPointLeadsToItsVeryRun) {
    EXPECT_EQ(words("experiment state"), "10 points, 50 runs");
    photograph("experiments-first");
    click("run experiment");
    EXPECT_EQ(words("experiment state"), "Done: 50 runs");
    EXPECT_THAT(curveNames(), ElementsAre("torus", "multi-torus"));
    EXPECT_THAT(chart().plot().caption.toStdString(), StartsWith("On synthetic jobs"));
    const PlotPoint point = chart().plot().curves[0].points[3];
    const auto estimate = *model().results().estimate(3, sweep::metricIndex("utilization"));
    EXPECT_EQ(std::pair(point.x, point.y), std::pair(0.8, estimate.mean));
    EXPECT_EQ(point.bar.value().second, estimate.mean + *estimate.halfWidth);
    photograph("experiments-done");

    clickAt(chart(), chart().screenPositionOf(0, 3));
    auto& menu = find<QMenu>("replicates");
    ASSERT_THAT(menu.actions().at(3)->text().toStdString(), StartsWith("Seed 3: "));
    clickItem(menu, menu.actions().at(3)->text());
    EXPECT_EQ(find<Pages>().page(), Pages::Page::Machine);
    EXPECT_EQ(sweep::metricsOf(*shown().setup, runToEnd(shown().setup).summary),
              model().results().runsOf(3).at(2)->values);

    press(Qt::Key_3, Qt::ControlModifier);
    EXPECT_EQ(words("experiment state"), "Done: 50 runs");
    setReplicates(6);
    EXPECT_THAT(words("experiment state"), HasSubstr("of the earlier setup"));
    click("run experiment");
    EXPECT_EQ(words("experiment state"), "Done: 60 runs, 50 from before");
}

TEST_F(Experiments, TheTableThePairsAndTheExportsFollowTheChosenFigure) {
    click("run experiment");
    choose("shown metric", "Mean wait (s)");
    EXPECT_EQ(words("experiment state"), "Done: 50 runs");
    EXPECT_EQ(chart().plot().y.title, "Mean wait (s)");
    choose("shown against", "Network");
    EXPECT_THAT(chart().plot().x.categories, ElementsAre("torus", "multi-torus"));
    photograph("experiments-categories");
    choose("shown against", "Load");

    showTab("experiment views", "Which is better?");
    choose("baseline", "Network: multi-torus");
    const std::size_t wait = sweep::metricIndex("mean_wait");
    const Plot& pairs = find<PlotView>("differences").plot();
    ASSERT_EQ(pairs.curves.size(), 1U);
    EXPECT_EQ(pairs.curves[0].points.at(4).y, model().results().difference(4, 9, wait)->mean);
    EXPECT_THAT(words("verdict"), StartsWith("With network torus, it is "));
    photograph("experiments-pairs");

    showTab("experiment views", "Table");
    ASSERT_EQ(table().size(), 10U);
    EXPECT_THAT(table()[4],
                StartsWith("torus|1|" + sweep::estimateText(sweep::metricTable()[wait],
                                                            model().results().estimate(4, wait))));
    photograph("experiments-table");

    click("save experiment");
    nameFile(folder / "saved.toml");
    auto& menu = find<QMenu>("export results");
    menu.popup(window.mapToGlobal(QPoint(300, 100)));
    clickItem(menu, "A row for each point…");
    nameFile(folder / "points.csv");
    const sweep::Plan saved(sweep::openExperiment(folder / "saved.toml"));
    EXPECT_EQ(folder.read("points.csv"), sweep::pointsCsv(sweep::runSweep(saved, {})));
    EXPECT_THAT(folder.read("points.csv"), HasSubstr("mean_wait_difference"));
}

TEST_F(Experiments, AnUntouchedSetupSuitsEachScenarioThatOpens) {
    for (const auto& [sample, runs] : {std::pair("03", "2 runs"), std::pair("01", "50 runs")}) {
        find<QAction>("show machine").trigger();
        openExample(sample, 0);
        find<QAction>("show experiments").trigger();
        settle();
        EXPECT_THAT(words("experiment state"), testing::EndsWith(runs));
    }
}

TEST_F(Experiments, ADifferenceOfSharesIsInPoints) {
    showTab("experiment views", "Which is better?");
    choose("baseline", "Network: multi-torus");
    const PlotAxis& axis = find<PlotView>("differences").plot().y;
    EXPECT_EQ(axis.title.toStdString(), "Utilization less that of multi-torus (points)");
    EXPECT_EQ(plotValueText(axis, 0.394).toStdString(), "39.4");
    const auto text = [](const char* metric) {
        return sweep::differenceText(sweep::metricTable()[sweep::metricIndex(metric)],
                                     Estimate{.mean = 0.394, .halfWidth = 0.027});
    };
    EXPECT_EQ(text("utilization"), "39.4 ± 2.7 points");
    EXPECT_EQ(text("mean_wait"), "0.394 ± 0.027");
}

TEST_F(Experiments, CurvesFillInLiveAndAStoppedSweepResumesEvenOnceForgotten) {
    setReplicates(10000);
    runUntil(30);
    EXPECT_THAT(words("experiment state"), HasSubstr(" of 100,000 runs, about "));
    EXPECT_THAT(chart().plot().curves[1].points[0].note.toStdString(), HasSubstr("runs so far"));
    EXPECT_THAT(chart().plot().caption.toStdString(), HasSubstr("Not all of these runs"));
    photograph("experiments-running");
    click("run experiment");
    EXPECT_THAT(words("experiment state"), StartsWith("Stopped at "));
    EXPECT_EQ(runButton().text(), "Resume");
    const std::size_t done = model().progress().done;

    // As after a restart of the program, only the journal is left.
    choose("experiment source", "A sweep of the open scenario");
    EXPECT_FALSE(model().hasRun());
    setReplicates(10000);
    runUntil(done + 1);
    click("run experiment");
    EXPECT_EQ(model().progress().resumed, done);

    QTest::mouseClick(&find<QPushButton>("restart experiment"), Qt::LeftButton);
    waitFor([&] { return model().progress().done > 0; });
    EXPECT_EQ(model().progress().resumed, 0U);
}

TEST_F(Experiments, AnotherChoiceLosesNeitherTheSetupNorItsFinishedRuns) {
    useOwnLog();
    type("varied values", "0.5, 0.9");
    choose("replicate over", "windows of the log");
    click("run experiment");
    const auto before = table();
    choose("experiment source", qText(sweep::readyExperiment("failures").title));
    EXPECT_EQ(chart().plot().x.title, "Link failure rate (per link per week)");
    photograph("experiments-failure-rate");

    choose("experiment source", "The setup that you last edited");
    click("run experiment");
    EXPECT_EQ(words("experiment state"), "Done: 20 runs, 20 from before");
    EXPECT_EQ(table(), before);
    click("run experiment");
    EXPECT_EQ(words("experiment state"), "Done: 20 runs");
}

TEST_F(Experiments, AReadyOneHasItsPublishedFiguresAndTakesALog) {
    choose("experiment source", qText(sweep::readyExperiment("networks").title));
    EXPECT_THAT(words("log advice"), HasSubstr("Parallel Workloads Archive"));
    EXPECT_THAT(curveNames(), testing::Contains("torus, published"));
    photograph("experiments-ready");
    useOwnLog();
    EXPECT_EQ(words("log advice"), "");
    type("varied values", "0.5, 1");
    click("run experiment");
    EXPECT_THAT(chart().plot().caption.toStdString(), StartsWith("On own.swf; means of 5 windows"));
    photograph("experiments-log");

    showTab("experiment views", "Table");
    auto& points = find<QTableView>("points");
    clickCell(points, points.model()->index(1, 0), true);
    auto& menu = find<QMenu>("replicates");
    ASSERT_THAT(menu.actions().at(2)->text().toStdString(), StartsWith("Window 4 of 5: "));
    clickItem(menu, menu.actions().at(2)->text());
    EXPECT_EQ(shown().setup->workload->jobs.size(), 40U);
    EXPECT_EQ(sweep::metricsOf(*shown().setup, runToEnd(shown().setup).summary),
              model().results().runsOf(1).at(1)->values);
}

TEST_F(Experiments, MistakesAreSaidAtOnceAndAFailingPointStopsNoOther) {
    type("varied values", "0.5, fast");
    EXPECT_EQ(words("experiment state"), R"(load "fast" is not a number)");
    EXPECT_FALSE(runButton().isEnabled());
    type("varied values", "0.5");
    click("vary another");
    choose("varied key", "Several settings together");
    auto& variants = find<QPlainTextEdit>("variants");
    QTest::keyClicks(&variants, "fine: scheduler=fcfs; max-hops=2");
    QTest::keyClick(&variants, Qt::Key_Return);
    QTest::keyClicks(&variants, "wrong: allocator=paging");
    useOwnLog();
    click("run experiment");
    EXPECT_THAT(words("experiment remarks"), StartsWith("2 points failed"));
    EXPECT_THAT(words("experiment remarks"), HasSubstr("seeds change nothing"));
    EXPECT_THAT(table(), ElementsAre(HasSubstr("every run is the same"), HasSubstr("failed: "),
                                     HasSubstr("every run is the same"), HasSubstr("failed: ")));
    EXPECT_FALSE(model().scenarioOf(0, 0).settings.isSet("jobs"));
    EXPECT_THAT(chart().plot().caption.toStdString(),
                HasSubstr("Toroscope " TOROSCOPE_VERSION ". At 2 points, a run failed, so nothing "
                          "is drawn. At 2 points, every run is the same"));
    photograph("experiments-failing");
}

TEST_F(Experiments, TheShardsOfASweepThatRanElsewhereAreChartedAndLeadToTheirRuns) {
    folder.write("own.swf", swfRecord(1, 0, 50, 2) + swfRecord(2, 10, 50, 4));
    const sweep::Plan plan(sweep::openExperiment(folder.write("far.toml", R"(
        scenario = { dims = "4x2x2", workload = "own.swf" }
        vary = [{ key = "network", values = ["torus", "crossbar"] }])")));
    const auto journalOf = [&](int shard) {
        return sweep::journalBeside(folder / "far.csv", sweep::Shard{shard, 2});
    };
    for (const int shard : {1, 2}) {
        sweep::Journal journal(journalOf(shard), plan, {shard, 2});
        sweep::runSweep(plan, {.shard = {shard, 2}, .journal = &journal});
    }
    drop(journalOf(2));
    EXPECT_EQ(table().size(), 2U);
    EXPECT_EQ(model().progress().resumed, 2U);
    photograph("experiments-adopted");
    clickAt(chart(), chart().screenPositionOf(0, 1));
    EXPECT_EQ(study().scenario().text("network"), "crossbar");

    folder.write("own.swf", swfRecord(1, 0, 50, 2));
    drop(journalOf(1));
    EXPECT_THAT(model().fault().toStdString(), HasSubstr("not the one that this sweep ran on"));
}

TEST_F(Experiments, AJournalThatKnewItsNodeMapOnlyByNameIsShownButNotReused) {
    const std::string name = "sweep-node-map.csv.journal";
    std::string journal = sourceText("tests/core/frozen/" + name);
    for (const std::string gone = "/tmp/frozen_files/"; journal.find(gone) != std::string::npos;)
        journal.erase(journal.find(gone), gone.size());
    folder.write("sweep-node-map.sacct", sourceText("tests/core/frozen/sweep-node-map.sacct"));
    folder.write("nodes.csv", sourceText("samples/replay/nodes.csv"));
    drop(folder.write(name, journal));
    waitFor([&] { return !model().isRunning(); });
    EXPECT_TRUE(model().results().isComplete());
    EXPECT_THAT(words("experiment remarks"), HasSubstr("an earlier Toroscope"));
    model().start();
    waitFor([&] { return !model().isRunning(); });
    EXPECT_EQ(model().progress().done, 1U);
    EXPECT_EQ(model().progress().resumed, 0U);
}

TEST_F(Experiments, ItsOwnButtonOpensAFile) {
    click("open experiment");
    nameFile(folder.write("mine.toml", R"(vary = [{ key = "load", values = "0.5..1:0.5" }])"));
    EXPECT_EQ(find<QLineEdit>("varied values").text(), "0.5, 1");
}

TEST_F(Experiments, AFileOpensAsItWasWrittenAndACrowdedChartIsThinned) {
    press(Qt::Key_1, Qt::ControlModifier);
    drop(folder.write("mine.toml", R"(
        scenario = { dims = "4x4x2", jobs = 30 }
        vary = [{ key = "shape-bias", values = ["slim", "cubic", "fat"] },
                { key = "network", values = ["torus", "multi-torus", "crossbar"] },
                { key = "load", values = "0.2..1:0.2" }])"));
    EXPECT_EQ(find<QLineEdit>("varied values").text(), "0.2..1:0.2");
    click("run experiment");
    EXPECT_THAT(curveNames(), ElementsAre("torus", "multi-torus", "crossbar"));
    photograph("experiments-thinned");
    choose("only shape-bias", "all");
    choose("only network", "torus");
    EXPECT_THAT(curveNames(), ElementsAre("slim", "cubic", "fat"));
    clickAt(chart(), chart().screenPositionOf(2, 4));
    EXPECT_EQ(study().scenario().text("network"), "torus");
    EXPECT_EQ(study().scenario().text("load"), "1");
}

TEST_F(Experiments, TheScenariosEventsAndTheBaselinesTroublesAreTold) {
    open("dims = '4x1x1'\njobs = 60\n[[event]]\nat = 1\naction = 'fail-link'\n"
         "target = 'x:0,0:0-1'",
         0);
    press(Qt::Key_3, Qt::ControlModifier);
    setReplicates(1);
    click("run experiment");
    waitFor([this] { return model().results().isComplete(); });
    settle();
    photograph("experiment-with-events");
    const auto event = HasSubstr("1 event (fail-link x:0,0:0-1)");
    EXPECT_THAT(words("fixed settings"), event);
    EXPECT_THAT(chart().plot().caption.toStdString(), event);
    const sweep::Results& results = model().results();
    for (std::size_t point = 0; point < results.experiment().pointCount(); ++point)
        ASSERT_EQ(results.cannotCopeCount(point) > 0, !results.experiment().baselineOf(point));
    EXPECT_THAT(differencesPlot(results, {}).plot.caption.toStdString(),
                HasSubstr("At 5 points, runs could not cope"));
    showTab("experiment views", "Table");
    photograph("experiment-table");
}

} // namespace toroscope::test::experiments
