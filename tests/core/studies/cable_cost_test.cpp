#include "core/machine/machine.h"
#include "core/studies/cost/cable_study.h"
#include "tests/support/bad_input.h"
#include "tests/support/machines.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

namespace toroscope::cost::cable_test {

using testing::HasSubstr;
using testing::Not;
using Kind = BreakEven::Kind;
/// The delivered share of each replicate, at shares 0, 0.5 and 1 of torus jobs.
using Runs = std::vector<std::vector<double>>;

/// A line of 8 has 8 links as a torus, and 15 as a multi-torus. Each year a unit then costs 5
/// and a link 2 times the hours in a year, so an hour of the two machines costs 56 and 70.
const Prices kRound{.unit = 12 * kHoursInYear,
                    .link = 4 * kHoursInYear,
                    .unitUpkeep = 2 * kHoursInYear,
                    .linkUpkeep = kHoursInYear,
                    .years = 4};

sweep::Experiment lineExperiment(int replicates, const std::string& dims = "8x1x1") {
    return {.base = test::scenarioOf("dims = '" + dims + "'"),
            .variations = {sweep::varySetting("network", "torus,multi-torus"),
                           sweep::varySetting("torus-fraction", "0,0.5,1")},
            .replication = {.count = replicates}};
}

sweep::Results resultsOf(const sweep::Experiment& experiment, const Runs& runs) {
    sweep::Results results(std::make_shared<const sweep::Experiment>(experiment));
    for (std::size_t point = 0; point < runs.size(); ++point)
        for (int replicate = 0; const double used : runs[point]) {
            sweep::RunRecord run{.point = point, .replicate = replicate++};
            run.values.resize(sweep::metricTable().size());
            run.values[sweep::metricIndex("capacity.used")] = used;
            results.add(std::make_shared<const sweep::RunRecord>(run));
        }
    return results;
}

CableStudy studyOf(Runs torus, const Runs& multiTorus, const Prices& prices = kRound) {
    torus.insert(torus.end(), multiTorus.begin(), multiTorus.end());
    return priceCables(resultsOf(lineExperiment(static_cast<int>(torus[0].size())), torus), prices);
}

const Runs kFalling{{0.8}, {0.4}, {0.2}};
const Runs kLevel{{0.8}, {0.8}, {0.8}};

TEST(CableCost, CostsAndBreakEvenMatchAHandCalculation) {
    const CableStudy study = studyOf(kFalling, kLevel);
    EXPECT_DOUBLE_EQ(study.torus.yearly, 56 * kHoursInYear);
    EXPECT_DOUBLE_EQ(study.multiTorus.yearly, 70 * kHoursInYear);
    EXPECT_DOUBLE_EQ(study.rows[0].torus.cost->value, 56 / 6.4);
    EXPECT_DOUBLE_EQ(study.rows[2].torus.cost->value, 56 / 1.6);
    EXPECT_DOUBLE_EQ(study.rows[1].multiTorus.cost->value, 70 / 6.4);
    // For the torus's money the multi-torus delivers 0.8 × 56 / 70 = 0.64.
    EXPECT_NEAR(study.rows[0].advantage->value, -0.16, 1e-12);
    EXPECT_NEAR(study.rows[1].advantage->value, 0.24, 1e-12);
    // The torus falls to 0.64 two fifths of the way from 0.8 to 0.4.
    EXPECT_EQ(study.breakEven.kind, Kind::From);
    EXPECT_NEAR(*study.breakEven.share, 0.2, 1e-12);
    EXPECT_EQ(breakEvenSentence(study),
              "The multi-torus is the cheaper once 20% of jobs are tori.");
    EXPECT_EQ(premiumSentence(study),
              "The multi-torus has 7 more links, and costs 25.0% more a year.");
}

TEST(CableCost, IntervalsComeFromPairedRuns) {
    constexpr double kStudent = 4.302652729911275; // for three values
    const CableStudy study = studyOf({{0.79, 0.8, 0.81}, {0.39, 0.4, 0.41}, {0.1, 0.2, 0.3}},
                                     {{0.8, 0.8, 0.8}, {0.8, 0.8, 0.8}, {0.675, 0.8, 0.925}});
    const double half = kStudent * 0.01 / std::numbers::sqrt3;
    EXPECT_NEAR(study.rows[1].torus.cost->interval->first, 7 / (0.4 + half), 1e-6);
    EXPECT_NEAR(study.rows[1].torus.cost->interval->second, 7 / (0.4 - half), 1e-6);
    EXPECT_NEAR(*study.breakEven.earliest, 0.5 * (0.16 - half) / 0.4, 1e-6);
    EXPECT_NEAR(*study.breakEven.latest, 0.5 * (0.16 + half) / 0.4, 1e-6);
    EXPECT_THAT(breakEvenSentence(study), HasSubstr("(95% interval: 16.9% to 23.1%)"));
    // Each side's interval is wide at share 1, but the two move together.
    EXPECT_TRUE(std::isinf(study.rows[2].torus.cost->interval->second));
    EXPECT_NEAR(study.rows[2].advantage->interval->first, 0.44, 1e-6);
    EXPECT_THAT(costTable(study), HasSubstr("35.0 (15.6 to any)"));
    EXPECT_THAT(costJson(study), HasSubstr(R"("torus_cost_high": null)"));
}

TEST(CableCost, SaysWhenThereIsNoBreakEven) {
    const CableStudy dear = studyOf(kLevel, kLevel);
    EXPECT_EQ(dear.breakEven.kind, Kind::Never);
    EXPECT_FALSE(dear.breakEven.share);
    EXPECT_THAT(breakEvenSentence(dear), HasSubstr("the torus is the cheaper at every share"));

    const CableStudy freeLinks = studyOf(kFalling, kLevel, {.link = 0, .linkUpkeep = 0});
    EXPECT_EQ(freeLinks.breakEven.kind, Kind::Always);
    EXPECT_THAT(breakEvenSentence(freeLinks), HasSubstr("as cheap or cheaper at every share"));

    EXPECT_EQ(studyOf({{0.8}, {0.4}, {0.8}}, kLevel).breakEven.kind, Kind::NotAtHighest);
    EXPECT_NEAR(*studyOf({{0.4}, {0.8}, {0.4}}, kLevel).breakEven.share, 0.7, 1e-12);

    const Runs noisy{{0.7, 0.9}, {0.7, 0.9}, {0.7, 0.9}};
    const Runs steady{{0.8, 0.81}, {0.8, 0.81}, {0.8, 0.81}};
    EXPECT_THAT(breakEvenSentence(studyOf(noisy, steady)), HasSubstr("too few to rule one out"));
}

TEST(CableCost, AMachineThatDeliversNothingHasNoCostButStillLoses) {
    const CableStudy study = studyOf({{0.8}, {0.0}, {0.0}}, kLevel);
    EXPECT_FALSE(study.rows[1].torus.cost);
    EXPECT_NEAR(*study.breakEven.share, 0.1, 1e-12);
}

TEST(CableCost, TakesWhatThereIsOfAnUnfinishedSweep) {
    const CableStudy none = priceCables(resultsOf(lineExperiment(2), {}), kRound);
    EXPECT_EQ(none.breakEven.kind, Kind::Unknown);
    EXPECT_EQ(breakEvenSentence(none), "");
    const CableStudy some =
        priceCables(resultsOf(lineExperiment(2), {{0.8}, {0.4}, {}, {0.8}, {0.8}}), kRound);
    EXPECT_NEAR(*some.breakEven.share, 0.2, 1e-12);
    EXPECT_THAT(breakEvenSentence(some), HasSubstr("still to come"));
    EXPECT_THAT(costCsv(some), HasSubstr("unfinished"));
}

TEST(CableCost, TheOrderOfKeysAndValuesDoesNotMatter) {
    sweep::Experiment shuffled = lineExperiment(1);
    shuffled.variations = {sweep::varySetting("torus-fraction", "1,0,0.5"),
                           sweep::varySetting("load", "1"),
                           sweep::varySetting("network", "multi-torus,crossbar,torus")};
    const Runs runs{{0.8}, {0.9}, {0.2}, {0.8}, {0.9}, {0.8}, {0.8}, {0.9}, {0.4}};
    EXPECT_EQ(costCsv(priceCables(resultsOf(shuffled, runs), kRound)),
              costCsv(studyOf(kFalling, kLevel)));
}

TEST(CableCost, CountsTheLinksThatTheMachineHas) {
    const CableStudy usual = priceCables(resultsOf(lineExperiment(1, "8x8x8"), {}), {});
    EXPECT_EQ(usual.torus.links, 1536);
    EXPECT_EQ(usual.multiTorus.links, 2880);
    const CableStudy odd = priceCables(resultsOf(lineExperiment(1, "5x2"), {}), {});
    EXPECT_EQ(odd.torus.links, test::machineFor(test::Network::Torus, {5, 2})->linkCount());
    EXPECT_EQ(odd.multiTorus.links,
              test::machineFor(test::Network::MultiTorus, {5, 2})->linkCount());
}

TEST(CableCost, ExamplePricesAreCalledSo) {
    EXPECT_THAT(pricesSentence({}), HasSubstr("Example prices"));
    EXPECT_THAT(pricesSentence({.link = 12.5}),
                HasSubstr("unit price 100,000 (example); link price 12.5; "));
    EXPECT_THAT(pricesSentence(kRound), Not(HasSubstr("xample")));
}

TEST(CableCost, RefusesWhatCannotBePriced) {
    const auto refusal = [](const sweep::Experiment& experiment, const Prices& prices = {}) {
        return test::inputErrorOf([&] { priceCables(resultsOf(experiment, {}), prices); });
    };
    sweep::Experiment experiment = lineExperiment(1);
    EXPECT_THAT(refusal(experiment, {0, 0, 0, 0, 5}), HasSubstr("costs nothing"));
    EXPECT_THAT(refusal(lineExperiment(1, "9x9")), HasSubstr("at most 8"));
    experiment.variations.push_back(sweep::varySetting("load", "0.5,1"));
    EXPECT_THAT(refusal(experiment), HasSubstr("also varies load"));
    experiment.variations.resize(1);
    EXPECT_THAT(refusal(experiment), HasSubstr("does not vary torus-fraction"));
    experiment.variations = {sweep::varySetting("network", "torus,mesh")};
    EXPECT_THAT(refusal(experiment), HasSubstr("torus and multi-torus"));
}

} // namespace toroscope::cost::cable_test
