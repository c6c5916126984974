#include "core/base/random.h"
#include "core/lab/topology/cuts.h"
#include "core/lab/topology/growth.h"
#include "core/lab/topology/link_load.h"
#include "core/lab/topology/published.h"
#include "core/lab/topology/routing.h"
#include "tests/support/bad_input.h"
#include "tests/support/plain_topology.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace toroscope::topology {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Interconnect broken(std::string_view spec, std::string_view links) {
    const Interconnect network(spec);
    return network.withFailed(network.linksNamed(links));
}

std::vector<std::string> examplesOf(const Family& family) {
    std::vector<std::string> examples;
    examples.reserve(family.parameters.size());
    for (const Parameter& parameter : family.parameters)
        examples.emplace_back(parameter.example);
    return examples;
}

void expectSoundWitness(const Graph& graph, const Bisection& bisection) {
    const Sides& sides = bisection.witness;
    EXPECT_LE(bisection.low, bisection.high);
    EXPECT_EQ(std::count(sides.begin(), sides.begin() + graph.terminalCount(), 0),
              graph.terminalCount() / 2);
    int crossing = 0;
    for (int node = 0; node < graph.nodeCount(); ++node)
        for (const Arc& arc : graph.arcsOf(node))
            crossing += sides[node] != sides[arc.to] ? 1 : 0;
    EXPECT_EQ(crossing, 2 * bisection.high);
}

/// Each of `specs` whole, and with a few seeded sets of failed links.
void forEachDamaged(std::initializer_list<std::string_view> specs,
                    const std::function<void(const Interconnect&)>& check) {
    Random random(1, "failed links");
    for (const std::string_view spec : specs) {
        const Interconnect whole(spec);
        for (const int count : {0, 1, 1, 2, 3, 6}) {
            std::vector<int> links(count);
            for (int& link : links)
                link = random.between(0, whole.intact().workingLinkCount() - 1);
            SCOPED_TRACE(std::string(spec) + " less " + testing::PrintToString(links));
            check(whole.withFailed(links));
        }
    }
}

TEST(TopologyFigures, EqualTheReferenceValues) {
    struct Reference {
        std::string_view spec;
        int nodes, links, diameter, hops, others;
        double load;
        int low, high;
    };
    for (const Reference& known : std::initializer_list<Reference>{
             {"circulant:8:1,3", 8, 16, 2, 10, 7, 2.5, 8, 8},
             {"swiss-t1", 8, 16, 2, 10, 7, 2.5, 8, 8},
             {"circulant:8:1,4", 8, 12, 2, 11, 7, 4, 4, 4},
             {"circulant:16:1,6", 16, 32, 3, 29, 15, 7.5, 10, 10},
             {"circulant:167:1,18,29", 167, 501, 5, 610, 166, 102.84, 68, 96},
             {"circulant:210:1,86,94", 210, 630, 6, 832, 209, 144.94, 77, 110},
             {"circulant:226:1,94,102", 226, 678, 6, 916, 225, 156.34, 82, 114},
             {"circulant:298:1,58,105,130", 298, 1192, 5, 1029, 297, 129.86, 191, 270},
             {"fat-tree:6,3", 756, 3888, 6, 1210, 215, 215.0 / 6, 648, 648},
             {"dragonfly:2,1", 6, 6, 3, 9, 5, 4.5, 2, 2},
             {"butterfly:2,2", 4, 4, 2, 4, 3, 2, 2, 2},
             {"torus:3x3", 9, 18, 2, 3, 2, 3, 8, 8},
             {"torus:4x4", 16, 32, 4, 32, 15, 8, 8, 8},
             {"hypercube:4", 16, 32, 4, 32, 15, 8, 8, 8},
             {"torus:4x4x4", 64, 192, 6, 192, 63, 32, 32, 32},
             {"gordon", 64, 192, 6, 192, 63, 32, 32, 32},
             {"mesh:4x4", 16, 24, 6, 8, 3, 19.5, 4, 4}}) {
        SCOPED_TRACE(known.spec);
        const Interconnect network(known.spec);
        const Figures figures = figuresOf(network);
        EXPECT_EQ(figures.nodes, known.nodes);
        EXPECT_EQ(figures.links, known.links);
        EXPECT_EQ(figures.distances->diameter, known.diameter);
        EXPECT_EQ(figures.distances->sum * known.others, figures.distances->pairs * known.hops);
        EXPECT_NEAR(*figures.maxLoad, known.load, known.low == known.high ? 1e-9 : 0.005);
        EXPECT_GE(figures.bisection->low, known.low);
        EXPECT_LE(figures.bisection->high, known.high);
        expectSoundWitness(network.working(), *figures.bisection);
    }
}

TEST(TopologyFigures, CountProcessorsAndShellsAsPublished) {
    std::vector<int> processors;
    for (const std::string& spec : publishedSpecs())
        processors.push_back(*figuresOf(Interconnect(spec), {.times = 0.01}).processors);
    EXPECT_THAT(processors, ElementsAre(1002, 1260, 1356, 1192, 1296));
    const Interconnect tree("fat-tree:6,3");
    EXPECT_THAT(shellSizes(tree.intact(), hopsFrom(tree.intact(), 17)),
                ElementsAre(1, 0, 5, 0, 30, 0, 180));
    const Interconnect gordon("gordon");
    EXPECT_THAT(bisectionText(gordon.spec(), *figuresOf(gordon).bisection), HasSubstr("96 cables"));
}

void expectPlainDistancesAndLoads(const Interconnect& network) {
    const Graph& graph = network.working();
    if (pieceCount(graph) > 1) return;
    Effort effort;
    const Distances plain = test::plainDistances(graph);
    EXPECT_EQ(distancesOf(network, effort), plain);
    const std::vector<double> loads = *evenSplitLoads(network, effort);
    EXPECT_THAT(loads, testing::Pointwise(testing::DoubleNear(1e-9), test::plainLinkLoads(graph)));
    EXPECT_NEAR(2 * std::reduce(loads.begin(), loads.end()), plain.sum, 1e-6);
}

TEST(TopologyFigures, DistancesAndLoadsEqualThePlainOnes) {
    forEachDamaged({"ring:2",
                    "ring:7",
                    "ring:40",
                    "mesh:9",
                    "mesh:5x5",
                    "mesh:3x4x3",
                    "mesh:2x1x6",
                    "mesh:3x3x3",
                    "torus:2x3x4",
                    "torus:1x5x2",
                    "torus:7x8",
                    "twisted-torus:4x2",
                    "twisted-torus:2x4x4",
                    "twisted-torus:3x6x3",
                    "hypercube:5",
                    "circulant:30:4,15",
                    "circulant:60:1,13",
                    "k-ring:31:1,5,11",
                    "fat-tree:2,3",
                    "fat-tree:3,2",
                    "fat-tree:3,3",
                    "fat-tree:4,1",
                    "fat-tree:5,1",
                    "fat-tree:5,2",
                    "dragonfly:2,3",
                    "dragonfly:3,1",
                    "dragonfly:3,2",
                    "dragonfly:5,1",
                    "butterfly:2,5",
                    "butterfly:3,2",
                    "butterfly:3,3"},
                   expectPlainDistancesAndLoads);
    for (const Family& family : families())
        forEachDamaged({specText(family, examplesOf(family))}, expectPlainDistancesAndLoads);
}

TEST(TopologyFigures, OnlyDisturbedSourcesNeedSweepingAgain) {
    forEachDamaged({"torus:9x8x7", "mesh:20x21", "circulant:401:1,27", "fat-tree:3,5",
                    "dragonfly:6,3", "butterfly:2,7"},
                   [](const Interconnect& network) {
                       Effort effort;
                       EXPECT_EQ(distancesOf(network, effort),
                                 test::plainDistances(network.working()));
                   });
}

TEST(TopologyFigures, BisectionsAndTheirBoundsAgreeWithEveryCut) {
    forEachDamaged({"ring:2", "ring:9", "mesh:3x5", "mesh:2x2x3", "torus:3x5", "torus:2x2x3",
                    "hypercube:4", "circulant:13:1,5", "circulant:14:2,7", "circulant:12:2,4",
                    "fat-tree:2,2", "fat-tree:5,1", "fat-tree:6,1", "dragonfly:2,2",
                    "dragonfly:3,1", "butterfly:2,3", "butterfly:5,2", "twisted-torus:2x2x4"},
                   [](const Interconnect& network) {
                       const Graph& graph = network.working();
                       const int narrowest = test::plainBisection(graph);
                       const Figures figures = figuresOf(network);
                       EXPECT_EQ(figures.bisection->low, narrowest);
                       EXPECT_EQ(figures.bisection->high, narrowest);
                       expectSoundWitness(graph, *figures.bisection);
                       EXPECT_LE(lowestPossibleCut(network, figures.maxLoad).links, narrowest);
                       EXPECT_LE(spectralBound(graph, 0, 100).links, narrowest);
                   });
}

TEST(TopologyFigures, AFatTreesFormulaIsItsNarrowestCut) {
    for (const char* spec : {"fat-tree:3,2", "fat-tree:2,3", "fat-tree:4,2"}) {
        const Interconnect tree(spec);
        Sides sides(tree.intact().nodeCount());
        for (int node = 0; node < std::ssize(sides); ++node)
            sides[node] = (node + 1) % 2;
        ASSERT_TRUE(tryEveryCut(tree.intact(), sides, {}));
        EXPECT_EQ(std::ssize(cutLinks(tree.intact(), sides)), lowestPossibleCut(tree, {}).links);
    }
}

TEST(TopologyFigures, ADragonflyJoinsEveryTwoGroupsOnce) {
    for (const auto& [a, h] : {std::pair(2, 3), {4, 1}, {4, 2}, {5, 2}, {4, 6}, {8, 4}}) {
        const Interconnect network(fmt::format("dragonfly:{},{}", a, h));
        SCOPED_TRACE(network.spec().text);
        const int groups = a * h + 1;
        std::multiset<std::pair<int, int>> joined;
        for (const Link& link : network.intact().links())
            if (link.a / a != link.b / a) joined.emplace(link.a / a, link.b / a);
        EXPECT_EQ(std::ssize(joined), groups * (groups - 1) / 2);
        EXPECT_EQ(std::ranges::adjacent_find(joined), joined.end());
        const Figures figures = figuresOf(network, {.times = 0.01});
        EXPECT_EQ(figures.terminals, a * groups);
        EXPECT_EQ(figures.processors, h * a * groups);
        EXPECT_EQ(figures.links, groups * a * (a - 1) / 2 + std::ssize(joined));
        EXPECT_EQ(std::pair(figures.minDegree, figures.maxDegree), std::pair(a - 1 + h, a - 1 + h));
        EXPECT_EQ(figures.distances->diameter, 3);
        expectSoundWitness(network.intact(), *figures.bisection);
        // Half of every group: only local links are cut.
        if (a % 4 == 0) {
            EXPECT_LE(figures.bisection->high, groups * a * a / 4);
        }
    }
    Effort little{.times = 1e-6};
    EXPECT_FALSE(distancesOf(Interconnect("dragonfly:8,4"), little));
}

TEST(TopologyFigures, AButterflyHasOnePathFromEachInputToEachOutput) {
    for (const auto& [k, n] : {std::pair(2, 3), {2, 6}, {4, 2}, {4, 3}, {6, 3}}) {
        const Interconnect network(fmt::format("butterfly:{},{}", k, n));
        SCOPED_TRACE(network.spec().text);
        const int rows = static_cast<int>(std::lround(std::pow(k, n - 1)));
        for (int row = 0; row < rows; ++row) {
            const Route route = *shortestRoute(network.intact(), network.nodeNamed("0,1"),
                                               network.nodeNamed(fmt::format("{},{}", n - 1, row)));
            EXPECT_EQ(std::ssize(route.links), n - 1);
            EXPECT_EQ(route.pathCount, "1");
        }
        const Figures figures = figuresOf(network);
        EXPECT_EQ(figures.nodes, n * rows);
        EXPECT_EQ(figures.terminals, 2 * rows);
        EXPECT_EQ(figures.processors, k * rows);
        EXPECT_EQ(figures.links, (n - 1) * k * rows);
        EXPECT_EQ(figures.maxDegree, k);
        EXPECT_EQ(figures.distances->diameter, 2 * (n - 1));
        EXPECT_EQ(figures.bisection->low, k * rows / 2);
        EXPECT_EQ(figures.bisection->high, k * rows / 2);
    }
}

TEST(TopologyFigures, TheGeneralSpectralBoundEqualsTheCirculants) {
    for (const char* spec : {"circulant:8:1,3", "circulant:167:1,18,29", "circulant:50:3,25"}) {
        const Interconnect network(spec);
        EXPECT_EQ(spectralBound(network.intact(), 0, 500).links,
                  lowestPossibleCut(network, {}).links);
    }
}

TEST(TopologyFigures, LargeOnesFollowTheFormulas) {
    const Figures torus = figuresOf(Interconnect("torus:50x50x40"));
    EXPECT_EQ(torus.distances->diameter, 70);
    EXPECT_NEAR(*torus.maxLoad, 100'000.0 * 50 / 8, 1e-4);
    EXPECT_EQ(torus.bisection->low, 4000);
    EXPECT_EQ(torus.bisection->high, 4000);
    const Figures mesh = figuresOf(Interconnect("mesh:31x31"));
    EXPECT_EQ(mesh.bisection->low, 32);
    EXPECT_EQ(mesh.bisection->high, 32);
    EXPECT_EQ(figuresOf(broken("torus:12x12", "4,7-5,7")).bisection->high, 23);
}

TEST(TopologyFigures, MorePathsThanADoubleHoldsAreCounted) {
    const Interconnect mesh("mesh:600x600");
    EXPECT_EQ(shortestRoute(mesh.intact(), 0, 600 * 600 - 1)->pathCount, "about 10^359");
    Effort effort;
    const auto loads = *evenSplitLoads(Interconnect("torus:400x400"), effort);
    EXPECT_NEAR(std::ranges::max(loads), 160'000.0 * 400 / 8, 1e-3);
}

TEST(TopologyFigures, SayWhatIsMissingAndWhy) {
    const Interconnect apart("circulant:12:2,4");
    EXPECT_FALSE(figuresOf(apart).distances);
    EXPECT_THAT(*whyMissing(apart, figuresOf(apart)), HasSubstr("falls into 2 pieces"));
    const Interconnect snapped = broken("ring:8", "0-1 4-5");
    EXPECT_THAT(*whyMissing(snapped, figuresOf(snapped)), HasSubstr("failed links leave 2"));
    EXPECT_EQ(figuresOf(snapped).bisection->high, 0);

    const Interconnect large = broken("torus:50x50x40", "0-1");
    const Figures figures = figuresOf(large);
    EXPECT_EQ(figures.distances->diameter, 70);
    EXPECT_FALSE(figures.maxLoad);
    EXPECT_GT(figures.effortWanted, 1);
    EXPECT_THAT(*whyMissing(large, figures), HasSubstr("link load is left out"));
}

TEST(TopologyFigures, CanBeCancelled) {
    std::stop_source source;
    const Effort effort{.stop = source.get_token(),
                        .progress = [&](std::string_view, double) { source.request_stop(); }};
    EXPECT_THROW(figuresOf(Interconnect("mesh:60x60"), effort), Cancelled);
}

TEST(TopologySpecs, ReadBackAsTheyAreWritten) {
    for (const Family& family : families()) {
        const std::vector<std::string> examples = examplesOf(family);
        const Spec spec = parseSpec(specText(family, examples));
        EXPECT_EQ(spec.parameters, examples);
        EXPECT_EQ(parseSpec(spec.text).title, spec.title);
    }
    EXPECT_EQ(parseSpec(" Torus: 4 × 4 X 2 ").text, "torus:4x4x2");
    EXPECT_EQ(parseSpec("circulant:16:6, 1").text, "circulant:16:1,6");
}

TEST(TopologySpecs, BadOnesAreRefusedWithTheCause) {
    for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"tors:4x4", "did you mean \"torus\""},
             {"torus", "such as torus:4x4x4"},
             {"torus:4x", "a number is missing"},
             {"torus:4x0", "at least 1"},
             {"torus:4x-4", "\"-4\" is not a whole number"},
             {"torus:1,024", "comma for thousands"},
             {"mesh:1x1", "at least 2 nodes"},
             {"mesh:2000x2000", "4,000,000 nodes, and the limit is 1,048,576"},
             {"hypercube:2000000000", "over 10^15 nodes"},
             {"fat-tree:800,2", "nodes, and the limit"},
             {"fat-tree:400,2", "links, and the limit"},
             {"fat-tree:1,3", "degree must be at least 2"},
             {"two-ended-tree:2,2000000000", "over 10^15 nodes"},
             {"dragonfly:4", "such as dragonfly:4,2"},
             {"dragonfly:1,2", "at least 2 routers"},
             {"dragonfly:4,0", "at least 1 global link"},
             {"dragonfly:2000000000,2000000000", "over 10^15 nodes"},
             {"butterfly:1,4", "radix must be at least 2"},
             {"butterfly:2,1", "at least 2 stages"},
             {"butterfly:2,2000000000", "over 10^15 nodes"},
             {"circulant:16:1,10", "6 gives the same links"},
             {"circulant:16:0", "not from 1 to 8"},
             {"circulant:16:3,3", "given twice"},
             {"k-ring:16:1,6", "shares the factor 2"},
             {"gordon:2", "takes no numbers"}})
        EXPECT_THAT(test::inputErrorOf([text = text] { parseSpec(text); }), HasSubstr(cause));
}

TEST(TopologySpecs, EveryLinkIsFoundByItsName) {
    for (const char* spec : {"swiss-t1", "hypercube:4", "torus:3x1x4", "ring:5", "fat-tree:3,2",
                             "dragonfly:3,2", "butterfly:3,3"}) {
        const Interconnect network(spec);
        for (int link = 0; link < network.intact().workingLinkCount(); ++link)
            EXPECT_THAT(network.linksNamed(network.linkName(link)), ElementsAre(link)) << spec;
    }
    EXPECT_THAT(Interconnect("fat-tree:2,1").linksNamed("0-s1.0 0-s1.0"), ElementsAre(0, 1));
    EXPECT_THAT(test::inputErrorOf([] { broken("swiss-t1", "1-3"); }),
                HasSubstr("no link \"1-3\"; node 1 joins 2, 8, 4 and 6"));
    EXPECT_THAT(test::inputErrorOf([] { broken("mesh:4x4", "0,0-4,0"); }),
                HasSubstr("run from 0,0 to 3,3"));
    EXPECT_THAT(test::inputErrorOf([] { broken("butterfly:2,4", "3,0-4,0"); }),
                HasSubstr("run from 0,0 to 3,7"));
}

TEST(TopologyRoutes, GoInDimensionOrderAndRoundFailures) {
    const Route route = *shortestRoute(Interconnect("mesh:3x3").intact(), 0, 8);
    EXPECT_THAT(route.nodes, ElementsAre(0, 1, 2, 5, 8));
    EXPECT_EQ(route.pathCount, "6");
    EXPECT_EQ(route.otherLinks.size(), 8);
    EXPECT_EQ(shortestRoute(broken("ring:8", "0-1").working(), 0, 1)->links.size(), 7);
    EXPECT_FALSE(shortestRoute(broken("ring:8", "0-1 4-5").working(), 0, 1));
}

TEST(TopologyRoutes, SwissT1sTableIsShortestAndAsEvenAsCanBe) {
    const Interconnect swiss("swiss-t1");
    RoutingTable table = *routingTableOf(swiss.spec());
    const TableCheck check = checkTable(swiss.intact(), table);
    EXPECT_EQ(tableCheckText(swiss, check),
              "All 56 routes arrive by shortest paths. The greatest load is 3, on 1-8, 2-3, 3-4, "
              "3-8, 4-5, 4-7, 6-7 and 7-8. The mean is 2.5, so no table can do better.");
    EXPECT_EQ(std::ranges::count(check.loads, 2), 8);
    EXPECT_EQ(checkTable(broken("swiss-t1", "1-8").working(), table).undelivered, 6);
    table[0][1] = 3;
    EXPECT_EQ(followTable(swiss.intact(), table, 0, 1).verdict, TableRoute::Verdict::Longer);
    table[3][1] = 0;
    EXPECT_EQ(followTable(swiss.intact(), table, 0, 1).verdict, TableRoute::Verdict::Loops);
}

TEST(TopologyErrata, GiveOursBesideThePublished) {
    std::vector<std::string> pairs;
    for (const Erratum& erratum : errata())
        pairs.push_back(erratum.ours + " | " + erratum.published);
    EXPECT_THAT(pairs, ElementsAre("3.6747 | 3.68", "68 to 96 | 96", "77 to 110 | 362",
                                   "82 to 114 | 394", "3.4646 | 3.47", "191 to 270 | 588",
                                   "0.16 to 0.227 | 0.49", testing::EndsWith(" to 454 | 570"),
                                   "404 to 580 | 570", "7.76 | 7.77", "3 | 3"));
}

TEST(TopologyGrowth, KeepsTheKindAndGrowsInSize) {
    for (const char* text :
         {"ring:5", "torus:3x5x2", "mesh:4x4", "hypercube:3", "swiss-t1", "fat-tree:6,1",
          "two-ended-tree:4,1", "dragonfly:3,1", "butterfly:4,2", "circulant:20:1,2,3,4,10"}) {
        const Growth growth = growthOf(parseSpec(text));
        EXPECT_GE(growth.members.size(), 4) << text;
        int before = 0;
        for (const auto& [spec, figures] : growth.members) {
            EXPECT_GT(figures.terminals, std::exchange(before, figures.terminals)) << spec.text;
            if (spec.family->name == "circulant") continue;
            EXPECT_EQ(growthTitle(spec), growth.title);
        }
    }
}

} // namespace
} // namespace toroscope::topology
