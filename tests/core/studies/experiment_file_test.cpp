#include "core/studies/experiment/experiment_file.h"
#include "core/studies/experiment/plan.h"
#include "core/studies/experiment/sweep_report.h"
#include "tests/support/bad_input.h"
#include "tests/support/paths.h"
#include "tests/support/temp_folder.h"

#include <gmock/gmock.h>

namespace toroscope::sweep::file_test {

using test::inputErrorOf;
using testing::HasSubstr;

std::string valuesOf(std::string_view key, std::string_view text) {
    return valuesText(varySetting(key, text));
}

TEST(ExperimentKind, ALessonWithVariantsIsNoExperiment) {
    EXPECT_FALSE(holdsExperiment(test::sourceDir() / "tests/core/frozen/lesson-format-2.toml"));
}

TEST(Variation, ListsAndRangesGiveEachValueInItsStandardSpelling) {
    EXPECT_EQ(valuesOf("load", "0.1..1:0.1"), "0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1");
    EXPECT_EQ(valuesOf("load", "0.20, 0.8:1:0.1"), "0.2, 0.8, 0.9, 1");
    EXPECT_EQ(valuesOf("max-hops", "1..3"), "1, 2, 3");
    EXPECT_EQ(valuesOf("jobs", "1..1000:x10"), "1, 10, 100, 1000");
    EXPECT_EQ(valuesOf("from", "1700000000..1700000002"), "1700000000, 1700000001, 1700000002");
    EXPECT_EQ(valuesOf("scale", "1/4,fit"), "1/4, fit");
    EXPECT_EQ(valuesOf("workload", "../a:b.swf,c.swf"), "../a:b.swf, c.swf");
}

TEST(Variation, ValuesMayHoldCommas) {
    EXPECT_EQ(valuesOf("line-links", "0-1,1-2;0-2,1-0"), "0-1, 1-2; 0-2, 0-1");
    EXPECT_EQ(varySetting("line-links", "0-1,1-2").levels.size(), 1U);
    EXPECT_EQ(valuesOf("wrap", "x,y; all"), "xy, all");
    EXPECT_EQ(varySetting("workload", valuesOf("workload", "a,b.swf;")).levels.size(), 1U);
}

TEST(Variation, BadValuesAreRefusedWithTheirCause) {
    for (const auto& [text, cause] :
         std::map<std::string, std::string>{{"1..0.5", "must go upwards"},
                                            {"0.1..1", "a step that passes its end"},
                                            {"0.1...1", "must be written as"},
                                            {"1..2:0", "step above 0"},
                                            {"1..2:x1", "grow each step"},
                                            {"1..2:1e-9", "over 100,000 values"},
                                            {"0,5;0,6", "no commas"},
                                            {" , ", "needs values"}})
        EXPECT_THAT(inputErrorOf([&] { varySetting("load", text); }), HasSubstr(cause)) << text;
    EXPECT_THAT(inputErrorOf([] { varySetting("lod", "1"); }), HasSubstr(R"(mean "load")"));
}

Experiment frozen() {
    return openExperiment(test::sourceDir() / "tests/core/frozen/experiment-format-1.toml");
}

TEST(ExperimentFile, FormatOneStillOpens) {
    const Experiment experiment = frozen();
    ASSERT_EQ(experiment.pointCount(), 6U);
    EXPECT_EQ(experiment.pointName(3), "load 0.75, line by hand");
    const Scenario scenario = experiment.scenarioAt(3);
    EXPECT_EQ(scenario.text("line-links"), "0-1, 1-2, 2-3, 0-3, 0-2");
    EXPECT_EQ(scenario.text("jobs"), "40");
    EXPECT_FALSE(scenario.settings.isSet("scale"));
    EXPECT_EQ(scenario.jobs.size() + scenario.events.size(), 2U);
    EXPECT_EQ(experiment.baselineOf(3), 2U);
    EXPECT_EQ(experiment.replication.within, 0.05);
    EXPECT_EQ(experiment.replication.atLeast, 3);
    EXPECT_TRUE(experiment.replication.overWindows && experiment.logX && experiment.logY);
    EXPECT_EQ(publishedValue(experiment, 4, "utilization"), 0.25);
    EXPECT_EQ(publishedValue(experiment, 5, "utilization"), std::nullopt);
}

TEST(ExperimentFile, SavingLosesNothingAndKeepsTheLogWithinReach) {
    const test::TempFolder folder;
    Experiment experiment = frozen();
    experiment.base.settings.set("workload", folder.write("logs/a.swf", "").string());
    saveExperiment(experiment, folder / "saved.toml");
    EXPECT_THAT(folder.read("saved.toml"), HasSubstr(R"(workload = "logs/a.swf")"));
    const Experiment again = openExperiment(folder / "saved.toml");
    EXPECT_EQ(experimentText(again), experimentText(experiment));
    EXPECT_EQ(again.base.events.size(), 1U);
    EXPECT_EQ(again.published.at(0).note, "Not a real figure.");
    EXPECT_EQ(again.scenarioAt(0).text("scale"), "fit");
    EXPECT_FALSE(again.scenarioAt(0).settings.isSet("jobs"));
    EXPECT_THAT(inputErrorOf([&] { saveExperiment(experiment, folder / "logs/a.swf"); }),
                HasSubstr("an input of the experiment"));
}

TEST(ExperimentFile, OneWithCommentsOrABaseScenarioWouldLoseBySaving) {
    const test::TempFolder folder;
    const std::string vary = "vary = [{key = 'load', values = [1]}]\n";
    EXPECT_FALSE(losesBySaving(folder.write("plain.toml", "title = '#1'\n" + vary)));
    EXPECT_TRUE(losesBySaving(folder.write("noted.toml", "# why\n" + vary)));
    EXPECT_TRUE(losesBySaving(folder.write("based.toml", "scenario = 'base.toml'\n" + vary)));
}

TEST(ExperimentFile, DefaultsStillFollowWhatIsVariedAfterSaving) {
    const Experiment saved = parseExperiment(
        experimentText({.variations = {varySetting("network", "torus,grid-mesh")}}), "e.toml");
    EXPECT_EQ(saved.scenarioAt(0).text("allocator"), "fewest-links");
    EXPECT_EQ(saved.scenarioAt(1).text("allocator"), "paging");
}

TEST(ExperimentFile, MistakesNameTheirLine) {
    const std::string vary = "[[vary]]\nkey = 'load'\nvalues = [0.5, 1]\n";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"network = 'torus'", "e.toml: this is not an experiment"},
             {"format = 2\n" + vary, "e.toml:1: format 2 needs a newer"},
             {"seed = 2\n" + vary, "e.toml:1: seed is a setting; move it below [scenario]"},
             {"[[vary]]\nkey = 'lod'\nvalues = [1]", R"(e.toml:2: unknown setting "lod")"},
             {"[[vary]]\nkey = 'load'\nvalues = [1, 1.0]", R"(e.toml:3: load "1" is listed twice)"},
             {"[[vary]]\nkey = 'load'\nvalues = []", "e.toml:3: load needs values"},
             {vary + vary, "e.toml:6: load is varied twice"},
             {vary + "[[vary]]\nkey = 'k'\n[[vary.variant]]\nname = 'a'\nload = 1",
              "e.toml:4: load is set by varying both load and k"},
             {"[[vary]]\nkey = 'status'\n[[vary.variant]]\nname = 'a'", "their own status"},
             {vary + "[chart]\nmetric = 'utilisation'", R"(e.toml:5: unknown metric)"},
             {vary + "[chart]\nagainst = 'seed'", R"(e.toml:5: "seed" is not the key)"},
             {vary + "[replicate]\nwithin = 5", "e.toml:5: within"},
             {vary + "[baseline]\nload = 0.7", "e.toml:5: unknown value of load"},
             {vary + "[[published]]\nsource = 's'\npoints = [{lod = 1, value = 1}]",
              R"(e.toml:4: unknown varied key "lod")"}})
        EXPECT_THAT(inputErrorOf([&] { parseExperiment(text, "e.toml"); }), HasSubstr(message));
}

TEST(ReadyExperiments, EachCanBePreparedAndSaved) {
    const auto all = readyExperiments();
    ASSERT_FALSE(all.empty());
    for (const auto& [name, experiment] : all) {
        SCOPED_TRACE(name);
        EXPECT_NE(experiment.title, "");
        const std::string text = experimentText(experiment);
        EXPECT_EQ(experimentText(parseExperiment(text, name)), text);
        const Plan plan(experiment);
        for (const std::size_t point : {std::size_t{0}, experiment.pointCount() - 1})
            EXPECT_FALSE(test::setupOf(plan.scenarioOf(point, 0))->workload->jobs.empty());
    }
}

} // namespace toroscope::sweep::file_test
