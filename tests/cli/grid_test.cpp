#include "tests/cli/command_test.h"

namespace toroscope::test {
namespace {

class GridCommands : public CommandTest {
protected:
    GridCommands() {
        folder.write("grid.toml", "network = 'grid-mesh'\ndims = '2x2'\npage-order = 'snake'\n"
                                  "pattern = 'one-to-all'\n[[job]]\nrun = 100\nsize = 4\n");
    }
};

TEST_F(GridCommands, RunWritesRanksAndTheGridsMetrics) {
    const auto json = jsonOf("run grid.toml --jobs-out jobs.csv --placements-out places.jsonl");
    // Five messages of 3 × 4/3 hops + 8 flits.
    EXPECT_EQ(json["mean_time_running"], 160);
    EXPECT_EQ(folder.read("places.jsonl"), R"({"job":1,"start":0,"end":160,"nodes":[0,1,3,2]})"
                                           "\n");
    EXPECT_THAT(
        folder.read("jobs.csv"),
        testing::AllOf(testing::HasSubstr(",mean_pairwise_distance,dispersal,time_communicating\n"),
                       testing::EndsWith(",finished,1.3333333333333333,0,60\n")));
}

TEST_F(GridCommands, ExplainTellsOfContention) {
    const auto json = jsonOf("explain grid.toml --job 1 --at 110");
    EXPECT_EQ(json["contention"]["bottleneck"], "0,0-1,0");
    EXPECT_EQ(json["contention"]["time_communicating"], 10);
    EXPECT_EQ(json["allocator_steps"][1]["text"], "Pages available: 4, which is enough.");
    EXPECT_THAT(cli("explain grid.toml --job 1").out, testing::HasSubstr("It is computing"));
    EXPECT_THAT(refusal("explain grid.toml --job 1 --second-opinion largest-free"),
                testing::HasSubstr("is for switched machines"));
}

} // namespace
} // namespace toroscope::test
