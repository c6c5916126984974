#include "core/base/files.h"
#include "core/lab/design/design_report.h"
#include "core/lab/design/design_scenario.h"
#include "core/lab/design/errata.h"
#include "tests/support/bad_input.h"
#include "tests/support/paths.h"
#include "tests/support/temp_folder.h"

#include <gmock/gmock.h>

#include <bit>
#include <random>

namespace toroscope::design {
namespace {

using test::inputErrorOf;
using testing::HasSubstr;

TorusDesign torusFor(const Request& request) {
    return designTorus(request, historicalPrices()).design.value();
}

FatTreeDesign treeFor(const Request& request) {
    return designFatTree(request, historicalPrices()).design.value();
}

TEST(Designer, GivesTheReferenceTori) {
    struct Row {
        int nodes, blocking, leastSwitches;
        std::string shape;
        int cables, capacity, cost;
    };
    for (const Row& row :
         std::vector<Row>{{36, 1, 1, "star", 36, 36, 13'700},
                          {37, 1, 3, "3", 64, 54, 37'580},
                          {1000, 1, 56, "4x4x4", 1576, 1152, 818'560},
                          {1000, 2, 42, "3x3x5", 1270, 1080, 588'500},
                          {6000, 1, 334, "4x4x4x6", 9456, 6912, 4'911'360},
                          {8000, 1, 445, "5x5x5x4", 12'500, 9000, 6'410'000},
                          {10'000, 1, 556, "5x5x5x5", 15'625, 11'250, 8'012'500},
                          {19'000, 1, 1056, "6x6x6x5", 28'720, 19'440, 13'983'200}}) {
        const TorusDesign torus = torusFor({.nodes = row.nodes, .blocking = {row.blocking, 1}});
        EXPECT_EQ(shapeText(torus), row.shape);
        EXPECT_EQ(torus.leastSwitches, row.leastSwitches) << row.shape;
        EXPECT_EQ(torus.cables, row.cables) << row.shape;
        EXPECT_EQ(torus.capacity, row.capacity) << row.shape;
        EXPECT_EQ(torus.cost, row.cost) << row.shape;
    }
}

TEST(Designer, GivesTheReferenceFatTrees) {
    struct Row {
        Request request;
        int edges, cores;
        std::string core;
        int cables, watts;
        double kilograms;
        int rackUnits, cost;
    };
    const Request fixed{.nodes = 648, .core = CoreMode::Fixed};
    const Request blocked{.nodes = 150, .blocking = {2, 1}};
    for (const Row& row :
         std::vector<Row>{{{150}, 0, 1, "IS5200/162", 150, 1236, 137.7, 10, 229'500},
                          {blocked, 7, 1, "IS5100/90", 234, 2290, 140.0, 14, 218'960},
                          {{648}, 36, 3, "IS5200/216", 1296, 11'790, 715.2, 66, 1'249'200},
                          {fixed, 36, 18, "Grid Director 4036", 1296, 10'908, 415.8, 54, 687'960},
                          {{3888}, 216, 18, "IS5200/216", 7776, 70'740, 4291.2, 396, 7'495'200}}) {
        const FatTreeDesign tree = treeFor(row.request);
        SCOPED_TRACE(row.cost);
        EXPECT_EQ(std::tie(tree.edges, tree.cores, tree.coreName),
                  std::tie(row.edges, row.cores, row.core));
        EXPECT_EQ(tree.cables, row.cables);
        EXPECT_EQ(tree.watts, row.watts);
        EXPECT_NEAR(tree.kilograms, row.kilograms, 1e-9);
        EXPECT_EQ(tree.rackUnits, row.rackUnits);
        EXPECT_EQ(tree.cost, row.cost);
    }
    const FatTreeDesign star = treeFor({150});
    const FatTreeDesign tree = treeFor(blocked);
    EXPECT_NEAR(savingOf(tree.cost, star.cost), 0.046, 0.0005);
    EXPECT_NEAR(tree.watts / star.watts, 1.85, 0.005);
}

TEST(Designer, GordonIsTwoRailsOfSixtyFour) {
    Request request = presetNamed("Gordon").request;
    const TorusDesign both = torusFor(request);
    EXPECT_EQ(shapeText(both), "4x4x4");
    EXPECT_EQ(both.switches, 128);
    EXPECT_EQ(both.cables, 3328);
    EXPECT_EQ(both.cost, 1'651'200);
    EXPECT_EQ(both.bundle, 3);
    EXPECT_EQ(both.bisection, 2 * 96);
    request.rails = 1;
    const TorusDesign one = torusFor(request);
    EXPECT_EQ(one.bisection, 96);
    EXPECT_EQ(2 * one.watts, both.watts);
    EXPECT_EQ(std::tie(one.capacity, one.diameter), std::tie(both.capacity, both.diameter));
}

TEST(Designer, TheTorusAlwaysUndercutsModularTrees) {
    const PriceList prices = historicalPrices();
    for (int nodes = 37; nodes <= 3888; ++nodes)
        for (const int blocking : {1, 2})
            ASSERT_LT(
                designTorus({nodes}, prices).design->cost,
                designFatTree({.nodes = nodes, .blocking = {blocking, 1}}, prices).design->cost)
                << nodes;
}

TEST(Designer, ComputesTheWinnerAndWhatItGivesUp) {
    const auto both = [](const Request& request) {
        return designBoth(request, historicalPrices());
    };
    EXPECT_EQ(both({20}).winner(), Winner::Tie);
    EXPECT_EQ(verdictText(both({648})), "The torus is cheaper by $781,920 (62.6%), but with a "
                                        "bisection of 48 cables against 324.");
    PriceList cheapCores = historicalPrices();
    for (SwitchModel& model : cheapCores.switches)
        if (model.role == SwitchRole::Core) model.price = 1000;
    const Designs designs = designBoth({200}, cheapCores);
    EXPECT_EQ(designs.winner(), Winner::FatTree);
    EXPECT_THAT(verdictText(designs), HasSubstr("The fat-tree is cheaper"));
}

TEST(Designer, ErrataAreComputed) {
    const Surplus worst = worstSurplus(2, 100'000);
    EXPECT_EQ(std::pair(worst.leastSwitches, worst.switches), std::pair(193, 256));
    const Surplus in5D = worstSurplus(2402, 100'000);
    EXPECT_EQ(std::pair(in5D.leastSwitches, in5D.switches), std::pair(5185, 6480));
    EXPECT_EQ(sizesWhereFixedTreeWins(37, 648), 306);
    const std::string text = errataText();
    for (const char* figure : {"33% (256", "25%", "14.3%", "306 of the 612", "$1,928 and $1,062"})
        EXPECT_THAT(text, HasSubstr(figure));
}

TEST(Designer, OneInfeasibleDesignLeavesTheOther) {
    const PriceList prices = historicalPrices();
    const Designs large = designBoth({3889}, prices);
    EXPECT_EQ(large.winner(), Winner::Torus);
    EXPECT_THAT(large.fatTree.problem, HasSubstr("at most 3,888 nodes"));
    EXPECT_THAT(designFatTree({.nodes = 649, .core = CoreMode::Fixed}, prices).problem,
                HasSubstr("at most 648 nodes"));
    const Designs thin = designBoth({.nodes = 2000, .blocking = {8, 1}}, prices);
    EXPECT_EQ(thin.winner(), Winner::FatTree);
    EXPECT_THAT(thin.torus.problem, HasSubstr("needs 6 network ports"));
    const Designs none = designBoth({.nodes = 2000, .blocking = {1, 40}}, prices);
    EXPECT_EQ(none.winner(), Winner::Neither);
    EXPECT_THAT(verdictText(none), HasSubstr("leaves none of the 36 ports for nodes"));
}

/// Tries every half. Each switch owns the bundle to its next neighbour along each side.
int bisectionByTrial(const std::vector<int>& shape) {
    int count = 1;
    for (const int side : shape)
        count *= side;
    std::vector<std::pair<int, int>> bundles;
    int stride = 1;
    for (const int side : shape) {
        for (int at = 0; at < count; ++at)
            bundles.emplace_back(at, at / stride % side == side - 1 ? at - (side - 1) * stride
                                                                    : at + stride);
        stride *= side;
    }
    int least = std::numeric_limits<int>::max();
    for (unsigned half = 1; half < 1U << count; half += 2) {
        if (std::popcount(half) != count / 2) continue;
        int cut = 0;
        for (const auto& [from, to] : bundles)
            cut += static_cast<int>((half >> from ^ half >> to) & 1U);
        least = std::min(least, cut);
    }
    return least;
}

TEST(Designer, BisectionEqualsTheBestOfAllHalves) {
    for (const auto& shape : std::vector<std::vector<int>>{{2},
                                                           {3},
                                                           {2, 2},
                                                           {2, 3},
                                                           {3, 3},
                                                           {3, 4},
                                                           {4, 4},
                                                           {4, 5},
                                                           {3, 5},
                                                           {7, 3},
                                                           {3, 3, 2},
                                                           {5, 2, 2}})
        EXPECT_EQ(torusBisection(shape), bisectionByTrial(shape)) << testing::PrintToString(shape);
}

TEST(Designer, EveryDesignCanBeCabled) {
    const PriceList prices = historicalPrices();
    std::mt19937 random(7);
    const auto upTo = [&](int most) { return static_cast<int>(random() % most) + 1; };
    int trees = 0;
    for (int round = 0; round < 3000; ++round) {
        const Request request{upTo(round % 2 == 0 ? 3000 : kMostNodes),
                              upTo(127) + 1,
                              {upTo(5), upTo(3)},
                              upTo(3),
                              static_cast<CoreMode>(upTo(2) - 1)};
        if (const auto torus = designTorus(request, prices).design; torus && !torus->isStar()) {
            ASSERT_GE(torus->capacity, request.nodes);
            ASSERT_GE(std::ranges::min(torus->shape), 2);
            ASSERT_EQ(torus->nodePorts + 2 * std::ssize(torus->shape) * torus->bundle +
                          torus->sparePorts,
                      *request.ports);
        }
        if (const auto tree = designFatTree(request, prices).design; tree && !tree->isStar()) {
            const auto core =
                std::ranges::find(prices.switches, tree->coreName, &SwitchModel::name);
            ASSERT_LE(tree->edges * tree->bundle,
                      request.core == CoreMode::Fixed ? *request.ports : core->ports);
            ASSERT_GE(tree->capacity, request.nodes);
            ASSERT_GE(tree->lastBundle, 1);
            ASSERT_LE(tree->lastBundle, tree->bundle);
            ++trees;
        }
    }
    EXPECT_GT(trees, 500);
}

TEST(Designer, ReadsBlockingAsAnExactFraction) {
    for (const char* text : {"1.5", "3:2", "3/2", "1.5:1", "6 : 4"})
        EXPECT_EQ(blockingFrom(text), (Blocking{3, 2})) << text;
    EXPECT_EQ(blockingFrom(blockingFrom("1.33333").text()), blockingFrom("1.33333"));
    // In doubles, 36 × 1.4 / 2.4 may fall just short of 21.
    EXPECT_EQ(torusFor({.nodes = 100, .blocking = blockingFrom("1.4")}).nodePorts, 21);
    for (const char* text : {"", "0", "-1", "1:0", "1,5", "two", "1:2:3", "nan", "1e99", "3:"})
        EXPECT_THAT(inputErrorOf([&] { blockingFrom(text); }), HasSubstr("blocking \"")) << text;
}

TEST(Designer, SaysWhenASwitchIsNotInThePriceList) {
    const Designs designs = designBoth({.nodes = 1000, .ports = 72}, historicalPrices());
    EXPECT_EQ(designs.torus.design->bill[0].unitPrice, 2 * 10'820);
    EXPECT_THAT(estimateText(designs), HasSubstr("no 72-port edge switch"));
    EXPECT_EQ(estimateText(designBoth({.ports = 36}, historicalPrices())), "");
}

TEST(Designer, TheCurveHoldsTheRequestAndEndsWithTheLargestTrees) {
    const auto curve = costCurve({1000}, historicalPrices());
    const auto at = std::ranges::find(curve, 1000, &CostPoint::nodes);
    ASSERT_NE(at, curve.end());
    EXPECT_EQ(at->torus, 818.56);
    EXPECT_EQ(std::ranges::count(curve, 648, &CostPoint::nodes), 1);
    for (const CostPoint& point : curve) {
        EXPECT_EQ(point.fixedTree.has_value(), point.nodes <= 648);
        EXPECT_EQ(point.modularTree.has_value(), point.nodes <= 3888);
    }
}

TEST(Designer, TheTorusBecomesAGridMachine) {
    const auto both = [](const Request& request) {
        return designBoth(request, historicalPrices());
    };
    for (const auto& [nodes, dims] : {std::pair{37, "3"}, {80, "2x3"}, {8000, "5x5x5x4"}}) {
        const Scenario scenario = scenarioOf(both({nodes}));
        EXPECT_EQ(scenario.text("dims"), dims);
        EXPECT_THAT(scenario.idleSettingWarnings(), testing::IsEmpty());
        EXPECT_NO_THROW(test::setupOf(scenario));
    }
    EXPECT_THAT(whyNotSimulated(both({30})), HasSubstr("single switch"));
    EXPECT_THAT(whyNotSimulated(both({kMostNodes})), HasSubstr("at most 262,144"));
}

TEST(PriceFile, Format1StillOpens) {
    const PriceList expected{"Made-up \"2030\" prices",
                             "EUR",
                             99.5,
                             {{"Leaf 64", SwitchRole::Edge, 64, 20'000.25, 750, 14.8, 1},
                              {"Spine 512", SwitchRole::Core, 512, 300'000, 6500.5, 310, 17}}};
    const PriceList read =
        openPriceList(test::sourceDir() / "tests/core/frozen/prices-format-1.toml");
    EXPECT_EQ(read, expected);
    EXPECT_EQ(read.money(designTorus({64}, read).design->cost), "26,368.25 EUR");
}

TEST(PriceFile, ComesBackAsItWasSaved) {
    const test::TempFolder folder;
    PriceList prices = historicalPrices();
    prices.switches[1].name = "A \"quoted\" \\ näme";
    prices.cablePrice = 0.1 + 0.2;
    writeAtomically(folder / "prices.toml", priceListText(prices));
    EXPECT_EQ(openPriceList(folder / "prices.toml"), prices);
}

TEST(PriceFile, MistakesNameTheirLine) {
    const test::TempFolder folder;
    const auto refusal = [&](std::string_view from, std::string_view to) {
        std::string text = priceListText(historicalPrices());
        text.replace(text.find(from), from.size(), to);
        return inputErrorOf([&] { openPriceList(folder.write("p.toml", text)); });
    };
    EXPECT_THAT(refusal("format = 1", "format = 2"), HasSubstr("p.toml:1: format 2 needs a newer"));
    EXPECT_THAT(refusal("10820", "-5"), HasSubstr("p.toml:10: price \"-5\" is out of range"));
    EXPECT_THAT(refusal("10820", "nan"), HasSubstr("p.toml:10: price \"nan\" is not a number"));
    EXPECT_THAT(refusal("10820", "\"10,820\""), HasSubstr("no commas"));
    EXPECT_THAT(refusal("watts", "wats"), HasSubstr("p.toml:11: unknown key \"wats\""));
    EXPECT_THAT(refusal("kg = 7.7", ""), HasSubstr("p.toml:6: this [[switch]] needs \"kg\""));
    EXPECT_THAT(refusal("\"edge\"", "\"core\""),
                HasSubstr("needs a switch whose role is \"edge\""));
    EXPECT_THAT(refusal("IS5100/36", "IS5100/18"), HasSubstr("p.toml:25: two switches"));
    EXPECT_THAT(refusal("cable-price = 80", ""), HasSubstr("needs \"cable-price\""));
    EXPECT_THAT(inputErrorOf([] { openPriceList(test::sourceDir() / "samples/14-mira.toml"); }),
                HasSubstr("not a price list"));
}

} // namespace
} // namespace toroscope::design
