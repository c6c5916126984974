#include "core/scenario/machine_kinds.h"
#include "core/studies/cost/cable_study.h"
#include "core/studies/experiment/experiment_file.h"
#include "core/studies/experiment/runner.h"
#include "core/studies/experiment/sweep_report.h"
#include "tests/support/swf_text.h"
#include "tests/support/temp_folder.h"

#include <gmock/gmock.h>

namespace toroscope::sweep::studies_test {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

bool isOnGrid(const Experiment& experiment) {
    return experiment.scenarioAt(0).text("network").starts_with("grid");
}

bool isOnLines(const Experiment& experiment) {
    return &kindOf(experiment.scenarioAt(0)) == &switchedKind();
}

/// Every variant and choice, once, with few jobs, the last value of a number and small lines.
Experiment cutDown(Experiment experiment) {
    experiment.replication = {};
    experiment.base.settings.set("jobs", isOnGrid(experiment) ? "4" : "30");
    // A custom line that is cut short loses its ring.
    const bool cablesItsOwn = experimentText(experiment).find("line-links") != std::string::npos;
    if (isOnLines(experiment) && !cablesItsOwn) experiment.base.settings.set("dims", "4x4x2");
    for (Variation& variation : experiment.variations)
        if (variation.setting() != nullptr && variation.isNumeric())
            variation.levels = {variation.levels.back()};
    return experiment;
}

void expectEveryPointToRun(const Plan& plan) {
    const Results results = runSweep(plan, {});
    ASSERT_THAT(sweepFailures(results), IsEmpty());
    for (std::size_t point = 0; point < results.experiment().pointCount(); ++point) {
        EXPECT_TRUE(results.estimate(point, metricIndex(results.experiment().metric)));
        EXPECT_GT(results.estimate(point, metricIndex("jobs_completed"))->mean, 0);
        EXPECT_EQ(results.estimate(point, metricIndex("jobs_rejected"))->mean, 0);
    }
}

TEST(ReadyStudies, EachPublishedFigureIsAboutOnePointOfItsOwn) {
    int figures = 0;
    for (const auto& [name, experiment] : readyExperiments()) {
        SCOPED_TRACE(name);
        for (const Published& published : experiment.published) {
            EXPECT_THAT(published.note, HasSubstr("Quoted"));
            for (const PublishedPoint& figure : published.points) {
                ++figures;
                int points = 0;
                for (std::size_t point = 0; point < experiment.pointCount(); ++point)
                    if (experiment.isAbout(figure, point)) {
                        ++points;
                        EXPECT_EQ(publishedValue(experiment, point, published.metric),
                                  figure.value);
                    }
                EXPECT_EQ(points, 1) << testing::PrintToString(figure.at);
                if (metricTable()[metricIndex(published.metric)].isShare) {
                    EXPECT_LE(figure.value, 1);
                }
            }
        }
    }
    EXPECT_GT(figures, 50);
}

TEST(ReadyStudies, EachRunsWithoutALogAndSaysSo) {
    for (const auto& [name, experiment] : readyExperiments()) {
        SCOPED_TRACE(name);
        EXPECT_NE(experiment.description, "");
        EXPECT_GT(experiment.replication.count, 1);
        EXPECT_THAT(methodText(experiment), HasSubstr("synthetic"));
        const Plan whole(experiment);
        EXPECT_THAT(whole.warnings(), Not(Contains(HasSubstr("no effect"))));
        if (isOnLines(experiment)) {
            EXPECT_THAT(whole.warnings(), Contains(HasSubstr("https://www.cs.huji.ac.il/")));
        }
        expectEveryPointToRun(Plan(cutDown(experiment)));
    }
}

TEST(ReadyStudies, ThoseOfThePaperTakeALog) {
    std::string log;
    for (int job = 1; job <= 30; ++job)
        log += test::swfRecord(job, job * 40, 50 + job * 37 % 200, 1 + job * 7 % 16);
    const test::TempFolder folder;
    const std::string path = folder.write("own.swf", log).string();
    for (auto [name, experiment] : readyExperiments()) {
        if (!isOnLines(experiment)) continue;
        SCOPED_TRACE(name);
        experiment.base.settings.set("workload", path);
        EXPECT_THAT(methodText(experiment), HasSubstr("On own.swf"));
        EXPECT_THAT(Plan(experiment).warnings(), Not(Contains(HasSubstr("no effect"))));
        expectEveryPointToRun(Plan(cutDown(experiment)));
    }
}

TEST(ReadyStudies, TheShareOfTorusJobsCanBePriced) {
    EXPECT_EQ(cost::whyNotPriceable(readyExperiment(cost::kCableExperiment)), "");
}

} // namespace toroscope::sweep::studies_test
