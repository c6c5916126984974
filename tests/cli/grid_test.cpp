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

TEST_F(GridCommands, SettingsThatAlonePassTheClockAreRefused) {
    for (const std::string model : {"flow", "flit"})
        EXPECT_THAT(refusal("run grid.toml --messages 100 --flits 1 --flit-time 100000 "
                            "--hop-delay 1000000 --comm-model " +
                            model),
                    testing::HasSubstr("--hop-delay: messages × hop-delay × flit-time is 1e+13 s"));
    EXPECT_THAT(refusal("run grid.toml --dims 200000 --messages 100 --flits 1 --flit-time 100000"),
                testing::HasSubstr("add 2e+12 s to the estimate"));
}

TEST_F(GridCommands, JobsThatTogetherPassTheClockAreRefused) {
    // One job's 30 messages take 3 × 10¹² s, so two jobs fit and three do not.
    const std::string job = "[[job]]\nrun = 1\nsize = 2\n";
    const std::string two = "network = 'grid-mesh'\ndims = 2\npattern = 'one-to-all'\nflits = 1\n"
                            "messages = 30\nflit-time = 1e5\nhop-delay = 999999\n" +
                            job + job;
    folder.write("two.toml", two);
    folder.write("three.toml", two + job);
    for (const std::string model : {"flow", "flit"}) {
        EXPECT_NEAR(jsonOf("run two.toml --comm-model " + model)["makespan"], 6e12 + 2, 0.1);
        EXPECT_THAT(refusal("run three.toml --comm-model " + model),
                    testing::HasSubstr("the run last over 8e+12 s"));
    }
}

TEST_F(GridCommands, AShareOfTheRunTimeCannotPassTheClock) {
    folder.write("far.toml", "network = 'grid-mesh'\ndims = 1000\npattern = 'near-neighbour'\n"
                             "comm-fraction = 1\nallocator = 'random'\n"
                             "[[job]]\nrun = 1e11\nsize = 9\n");
    EXPECT_THAT(refusal("run far.toml --hop-delay 1000"),
                testing::HasSubstr("the run last over 8e+12 s"));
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
