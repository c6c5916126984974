#include "core/engine/batch.h"
#include "core/lab/design/price_list.h"
#include "core/report/report.h"
#include "core/report/swf_out.h"
#include "core/scenario/scenario_file.h"
#include "core/studies/experiment/experiment_file.h"
#include "core/studies/experiment/plan.h"
#include "core/studies/experiment/runner.h"
#include "core/studies/experiment/sweep_report.h"
#include "core/teaching/lesson/lesson_file.h"
#include "tests/cli/command_test.h"
#include "tests/support/german_locale.h"
#include "tests/support/paths.h"
#include "tests/support/scenario_text.h"

#include <clocale>
#include <cstdlib>
#include <locale>
#include <optional>
#include <sstream>

namespace toroscope::test {
namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs while the locale changes

class DecimalComma : public CommandTest {
protected:
    void SetUp() override {
        if (!GermanLocale::isAvailable()) GTEST_SKIP() << "needs the sources of glibc's locales";
    }

    /// For this process, in C and in C++, and for those that it starts.
    void turnGerman() {
        for (const auto& [name, value] : m_german.emplace().environment()) {
            const char* before = std::getenv(name.c_str());
            m_environment[name] = before != nullptr ? before : "";
            setenv(name.c_str(), value.c_str(), 1);
        }
        std::locale::global(std::locale(GermanLocale::kName));
        std::ostringstream stream;
        stream << 1234.5;
        ASSERT_EQ(stream.str(), "1.234,5");
        ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    }

    void TearDown() override {
        std::locale::global(std::locale::classic());
        for (const auto& [name, value] : m_environment)
            setenv(name.c_str(), value.c_str(), 1);
    }

private:
    std::optional<GermanLocale> m_german;
    std::map<std::string, std::string> m_environment;
};

// NOLINTEND(concurrency-mt-unsafe)

std::string allThatARunWrites(const Scenario& scenario) {
    const RunSetupPtr setup = setupOf(scenario);
    const RunResult result = runToEnd(setup);
    std::ostringstream out;
    out << scenarioText(scenario, sourceDir()) << summaryTable(*setup, result.summary)
        << summaryJson(*setup, result.summary) << workloadAsSwf(*setup);
    writeJobsCsv(out, *setup, result.steps);
    writePlacements(out, *setup, result.steps);
    return out.str();
}

std::vector<std::string> allThatCoreWrites() {
    const auto corpus = sourceDir() / "tests/fuzz/corpus";
    std::vector<std::string> texts{
        allThatARunWrites(scenarioOf("jobs = 1200\nload = 0.9\nmean-run = 1234.5")),
        allThatARunWrites(scenarioOf("network = 'grid-torus'\ndims = '40x40'\njobs = 20\n"
                                     "pattern = 'one-to-all'\nflit-time = 0.25")),
        design::priceListText(design::openPriceList(corpus / "prices/prices-format-1.toml")),
        lessonText(openLesson(corpus / "lesson/lesson-format-1.toml"), sourceDir())};
    for (const char* file : {"batsim/workload.json", "job-table/batsim-jobs.csv", "swf/plain.swf",
                             "sacct/parsable2.txt"})
        texts.push_back(allThatARunWrites(openScenario(corpus / file).scenario));
    const sweep::Plan plan(
        sweep::parseExperiment("[scenario]\njobs = 30\n[[vary]]\nkey = 'load'\nvalues = [0.5, "
                               "1.25]\n[replicate]\nseeds = 2",
                               "sweep.toml"));
    const sweep::Results results = sweep::runSweep(plan, {.threads = 1});
    texts.push_back(sweep::experimentText(results.experiment()) + sweep::sweepTable(results) +
                    sweep::pointsCsv(results) + sweep::runsCsv(results) +
                    sweep::sweepJson(results));
    return texts;
}

TEST_F(DecimalComma, AProgramThatLinksCoreReadsAndWritesTheSameBytes) {
    const std::vector<std::string> usual = allThatCoreWrites();
    EXPECT_THAT(usual.front(), testing::HasSubstr("mean-run = 1234.5\n"));
    ASSERT_NO_FATAL_FAILURE(turnGerman());
    EXPECT_EQ(allThatCoreWrites(), usual);
}

TEST_F(DecimalComma, TheCommandLinePrintsTheSameAndRefusesAComma) {
    const auto printed = [&] {
        std::string all;
        for (const char* command :
             {"run --jobs 1200 --load 0.9 --jobs-out out.csv", "explain --jobs 50 --job 40 --json",
              "sweep --jobs 30 --vary load=0.5,1.25 --seeds 2 --restart --out out.csv",
              "design --nodes 1500 --blocking 1.5 --out out.csv", "topology torus:12x12x12"}) {
            const CommandResult result = cli(command);
            EXPECT_EQ(result.exitCode, 0) << result.err;
            all += result.out + folder.read("out.csv");
        }
        return all;
    };
    const std::string usual = printed();
    ASSERT_NO_FATAL_FAILURE(turnGerman());
    EXPECT_EQ(printed(), usual);
    EXPECT_THAT(refusal("run --load 0,9"), testing::HasSubstr("no commas, as in 1234.5"));
}

} // namespace
} // namespace toroscope::test
