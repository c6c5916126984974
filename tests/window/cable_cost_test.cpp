#include "core/studies/cost/cable_study.h"
#include "core/studies/experiment/experiment_file.h"
#include "tests/support/swf_text.h"
#include "tests/window/window_test.h"
#include "ui/features/experiment/cost_tab.h"
#include "ui/features/experiment/experiment_model.h"
#include "ui/features/experiment/experiments_page.h"
#include "ui/model/qt_text.h"
#include "ui/shell/window/pages.h"
#include "ui/views/plot/plot_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSettings>

namespace toroscope::test::cable_cost {

class CableCostTab : public WindowTest {
protected:
    void SetUp() override {
        qputenv("XDG_CACHE_HOME", pathText(folder / "cache").toUtf8());
        WindowTest::SetUp();
        open("dims = '4x2x2'\njobs = 20", 0);
        press(Qt::Key_3, Qt::ControlModifier);
        showTab("experiment views", "Worth the cables?");
    }

    void TearDown() override { QSettings().remove("prices"); }

    ExperimentModel& model() { return find<ExperimentsPage>().model(); }
    PlotView& chart() { return find<PlotView>("cable-cost"); }
};

TEST_F(CableCostTab, SetsUpItsRunsAndRepricesThemAsOneTypes) {
    EXPECT_THAT(words("cost verdict"), HasSubstr("does not vary torus-fraction"));
    EXPECT_THAT(words("example prices"), HasSubstr("only examples"));
    EXPECT_FALSE(find<QPushButton>("export costs").isEnabled());
    EXPECT_FALSE(find<QComboBox>("shown metric").isVisible() &&
                 find<QComboBox>("shown metric").isEnabled());
    photograph("cost-first");
    click("set up cost runs");
    EXPECT_THAT(find<QComboBox>("experiment source").currentText().toStdString(),
                HasSubstr("share of torus jobs"));
    EXPECT_EQ(words("cost verdict"),
              "The multi-torus has 1,344 more links, and costs 9.4% more a year.");

    sweep::Experiment smaller = model().draft();
    smaller.base.settings.set("dims", "6x4x4");
    smaller.base.settings.set("jobs", "600");
    model().replace(smaller);
    click("run experiment");
    const cost::CableStudy priced = cost::priceCables(model().results(), {});
    ASSERT_EQ(priced.breakEven.kind, cost::BreakEven::Kind::From);
    EXPECT_THAT(words("cost verdict"), HasSubstr(cost::breakEvenSentence(priced)));
    EXPECT_EQ(chart().plot().rules.at(0).at, priced.breakEven.share);
    EXPECT_EQ(chart().plot().curves.at(1).points.at(2).bar,
              priced.rows[2].multiTorus.cost->interval);
    EXPECT_THAT(chart().plot().caption.toStdString(), HasSubstr("Example prices"));
    photograph("cost-done");

    const sweep::RunRecordPtr firstRun = model().results().runsOf(0).front();
    type("link-price", "4,000");
    EXPECT_THAT(words("cost verdict"), HasSubstr("not a number"));
    EXPECT_TRUE(chart().plot().curves.empty());
    type("link-price", "1e9");
    type("years", "8");
    EXPECT_EQ(words("example prices"), "");
    EXPECT_EQ(model().results().runsOf(0).front(), firstRun);
    click("export costs");
    nameFile(folder / "costs.csv");
    EXPECT_EQ(folder.read("costs.csv"),
              cost::costCsv(cost::priceCables(model().results(), {.link = 1e9, .years = 8})));

    clickAt(chart(), chart().screenPositionOf(1, 6));
    auto& menu = find<QMenu>("replicates");
    clickItem(menu, menu.actions().back()->text());
    EXPECT_EQ(find<Pages>().page(), Pages::Page::Machine);
    EXPECT_EQ(study().scenario().text("network"), "multi-torus");
    EXPECT_EQ(study().scenario().text("torus-fraction"), "1");
}

TEST_F(CableCostTab, TypedPricesOutlastIt) {
    type("link-price", "2500");
    const CostTab later(nullptr, &model(), [] {});
    EXPECT_EQ(later.findChild<QLineEdit*>("link-price")->text(), "2500");
}

TEST_F(CableCostTab, SettingUpKeepsTheChosenLog) {
    click("use log");
    const auto log = folder.write("own.swf", swfRecord(1, 0, 50, 4) + swfRecord(2, 40, 50, 4));
    nameFile(log);
    click("set up cost runs");
    EXPECT_EQ(cost::whyNotPriceable(model().draft()), "");
    EXPECT_EQ(model().draft().base.logPath(), log);
}

TEST_F(CableCostTab, EveryReadyExperimentOpensWithItsClaimsInSight) {
    showTab("experiment views", "Chart");
    for (const auto& [name, experiment] : sweep::readyExperiments()) {
        SCOPED_TRACE(name);
        choose("experiment source", qText(experiment.title));
        EXPECT_TRUE(find<QPushButton>("run experiment").isEnabled());
        const std::string caption = find<PlotView>("experiment").plot().caption.toStdString();
        if (!experiment.published.empty()) {
            EXPECT_THAT(caption, HasSubstr(experiment.published.front().note));
        }
        photograph(qText("ready-" + name));
    }
}

} // namespace toroscope::test::cable_cost
