#include "core/lab/topology/circulant_search.h"
#include "tests/support/bad_input.h"
#include "tests/support/plain_topology.h"

#include <gmock/gmock.h>

#include <numeric>

namespace toroscope::topology {
namespace {

/// The least sum and diameter from node 0, of every set that `circulant` can be filled up to.
void plainSearch(const SearchRequest& request, Circulant circulant,
                 std::pair<std::int64_t, int>& best) {
    if (std::ssize(circulant.generators) == request.degree / 2) {
        if (request.among == Among::FirstIsOne && circulant.generators.front() != 1) return;
        if (request.degree % 2 == 1) circulant.generators.push_back(request.nodes / 2);
        const Graph graph = graphOf(circulant);
        const Distances row = test::plainDistances(graph, 1);
        if (pieceCount(graph) == 1) best = std::min(best, {row.sum * request.nodes, row.diameter});
        return;
    }
    const int from = circulant.generators.empty() ? 1 : circulant.generators.back() + 1;
    circulant.generators.push_back(0);
    for (int value = from; 2 * value < request.nodes; ++value) {
        circulant.generators.back() = value;
        if (request.among != Among::KRings || std::gcd(value, request.nodes) == 1)
            plainSearch(request, circulant, best);
    }
}

TEST(CirculantSearch, FindsWhatTryingEverySetFinds) {
    for (const int nodes : {3, 4, 6, 9, 12, 17, 30, 42, 63, 64, 65, 128, 130}) {
        for (int degree = 2; degree < std::min(nodes, nodes > 70 ? 6 : 8); ++degree) {
            for (const Among among : {Among::FirstIsOne, Among::KRings, Among::All}) {
                const SearchRequest request{nodes, degree, among};
                if (test::inputErrorOf([&] { checkSearch(request); }) != "(accepted)") continue;
                SCOPED_TRACE(testing::Message() << nodes << " nodes, degree " << degree);
                std::pair<std::int64_t, int> best{1 << 30, 0};
                plainSearch(request, {nodes, {}}, best);
                const SearchResult found = searchCirculants(request);
                EXPECT_TRUE(found.proven);
                EXPECT_EQ(std::pair(found.distances.sum, found.distances.diameter), best);
                EXPECT_EQ(found.distances, test::plainDistances(graphOf(found.best)));
                EXPECT_EQ(graphOf(found.best).degreeOf(0), degree);
            }
        }
    }
}

TEST(CirculantSearch, FindsThePublishedMeans) {
    for (const auto& [nodes, degree, hops] :
         {std::array{167, 6, 610}, {210, 6, 832}, {226, 6, 916}, {298, 8, 1029}}) {
        const SearchResult found = searchCirculants({nodes, degree});
        EXPECT_TRUE(found.proven);
        EXPECT_EQ(found.distances.sum, nodes * hops);
    }
    EXPECT_EQ(searchCirculants({210, 6, Among::All}).distances.sum, 210 * 831);
}

TEST(CirculantSearch, SamplesWhenThereAreTooManySets) {
    const SearchResult found = searchCirculants({500, 10}, {.times = 0.02});
    EXPECT_FALSE(found.proven);
    EXPECT_GT(found.effortWanted, 1);
    EXPECT_LT(found.distances.mean(), 3.57);
    EXPECT_EQ(found.distances, test::plainDistances(graphOf(found.best)));
    EXPECT_EQ(found.best, searchCirculants({500, 10}, {.times = 0.02}).best);
}

TEST(CirculantSearch, ReportsProgressAndCanBeCancelled) {
    std::stop_source source;
    std::vector<double> shares;
    const auto watch = [&](const SearchResult& sofar) {
        shares.push_back(sofar.share);
        if (shares.size() == 3) source.request_stop();
    };
    EXPECT_THROW(searchCirculants({1000, 10}, {.stop = source.get_token()}, watch), Cancelled);
    ASSERT_EQ(shares.size(), 3);
    EXPECT_LT(shares[1], shares[2]);
}

TEST(CirculantSearch, RefusesWhatCannotExist) {
    const auto refusal = [](SearchRequest request) {
        return test::inputErrorOf([&] { searchCirculants(request); });
    };
    EXPECT_EQ(refusal({15, 5}), "an odd degree needs an even number of nodes");
    EXPECT_EQ(refusal({8, 8}), "8 nodes allow a degree of at most 7");
    EXPECT_EQ(refusal({12, 6, Among::KRings}), "a K-ring of 12 nodes has a degree of at most 4");
    EXPECT_EQ(refusal({1'000'000, 6}), "a search takes from 3 to 100,000 nodes");
}

} // namespace
} // namespace toroscope::topology
