#include "tests/cli/command_test.h"
#include "tests/support/swf_text.h"

namespace toroscope::test {
namespace {

using testing::HasSubstr;

class CliExplain : public CommandTest {
protected:
    // Job 2 needs the whole line, at 100. Job 3 ends before that and backfills; job 4 would not.
    void SetUp() override {
        folder.write("s.toml", R"(network = "mesh"
            dims = "8x1x1"
            job = [{run = 100, size = 4}, {submit = 10, run = 10, size = 8},
                   {submit = 20, run = 50, size = 2}, {submit = 30, run = 500, size = 2},
                   {id = "huge", run = 1, size = 9}]
            [[branch]]
            name = "cut"
            event = [{at = 5, action = "fail-link", target = "x:0,0:6-7"}]
            [[branch]]
            name = "killed"
            event = [{at = 40, action = "kill-job", target = 2}])");
    }

    nlohmann::json explained(const std::string& arguments) const {
        return jsonOf("explain s.toml " + arguments);
    }
};

TEST_F(CliExplain, StateFollowsTheClock) {
    const std::map<std::string, std::string> states{
        {"9.999999", "not-submitted"}, {"10", "waiting"},
        {"99.999999", "waiting"},      {"100", "running"},
        {"110", "finished"},           {"1e9", "finished"}};
    for (const auto& [time, state] : states)
        EXPECT_EQ(explained("--job 2 --at " + time)["state"], state) << time;
    const auto killed = explained("--job 2 --branch killed");
    EXPECT_EQ(killed["state"], "killed");
    EXPECT_EQ(killed["at"], 40);
}

TEST_F(CliExplain, ARepeatedIdFollowsTheClock) {
    folder.write("twice.swf", swfRecord(7, 0, 10, 1) + swfRecord(7, 100, 10, 1));
    EXPECT_EQ(jsonOf("explain twice.swf --job 7")["at"], 0);
    EXPECT_EQ(jsonOf("explain twice.swf --job 7 --at 50")["state"], "finished");
    EXPECT_EQ(jsonOf("explain twice.swf --job 7 --at 105")["state"], "running");
}

TEST_F(CliExplain, AWaitHasAReasonAndBlockers) {
    const auto head = explained("--job 2 --at 50");
    EXPECT_EQ(head["reason"], "too-few-units");
    EXPECT_THAT(head["blockers"].get<std::vector<int>>(), testing::UnorderedElementsAre(1, 3));
    EXPECT_EQ(head["reservation"]["at"], 100);
    EXPECT_EQ(head["missed_placement"], nullptr);

    const auto behind = explained("--job 4 --at 50");
    EXPECT_EQ(behind["reason"], "reservation");
    EXPECT_EQ(behind["blockers"].dump(), "[2]");
    EXPECT_EQ(behind["nearest_miss"]["positions"].dump(), "[[6,7],[0],[0]]");
    EXPECT_EQ(explained("--job 4 --at 50 --scheduler fcfs")["reason"], "queue-order");
    EXPECT_EQ(explained("--job 4")["reason_history"].dump(),
              R"([{"from":30.0,"reason":"reservation","until":100.0},)"
              R"({"from":100.0,"reason":"too-few-units","until":110.0}])");
}

TEST_F(CliExplain, AStrandedJobIsExplainedAtTheEnd) {
    const auto json = explained("--job 2 --branch cut");
    EXPECT_EQ(json["state"], "waiting");
    EXPECT_EQ(json["reason"], "failed-link");
    EXPECT_EQ(json["blockers"].dump(), R"(["x:0,0:6-7"])");
    EXPECT_THAT(json["cause"].get<std::string>(), HasSubstr("x:0,0:6-7"));
}

TEST_F(CliExplain, APlacementListsWhatElseWasWeighed) {
    const auto json = explained("--job 3");
    EXPECT_EQ(json["state"], "running");
    EXPECT_EQ(json["start"], 20);
    EXPECT_EQ(json["chosen"]["order"].dump(), "[[4,5],[0],[0]]");
    EXPECT_EQ(json["chosen"]["links"].dump(), R"(["x:0,0:4-5"])");
    EXPECT_EQ(json["started_by"], "ends-in-time");
    EXPECT_EQ(json["overtook"], 2);
    EXPECT_EQ(json["reservation"]["at"], 100);

    // Of the 28 pairs, six lie within the free units 4 to 7, and three of those are neighbours.
    EXPECT_EQ(json["candidates_total"], 28);
    std::map<std::string, int> counts;
    for (const auto& group : json["candidate_groups"])
        counts[group["verdict"]] = group["count"];
    EXPECT_EQ(counts, (std::map<std::string, int>{
                          {"chosen", 1}, {"tied", 2}, {"worse", 3}, {"units-taken", 22}}));
    ASSERT_EQ(json["candidates"].size(), 7U);
    EXPECT_EQ(json["candidates"][3]["positions"].dump(), "[[4,6],[0],[0]]");
    EXPECT_EQ(json["candidates"][3]["why"], "1 more link than the best");
    EXPECT_EQ(json["candidates"][5]["blockers"].dump(), "[1]");
    EXPECT_EQ(explained("--job 3 --candidates 100")["candidates"].size(), 28U);
    EXPECT_EQ(explained("--job 3 --at 500")["chosen"], json["chosen"]);
    EXPECT_EQ(explained("--job 3 --network flat")["chosen"].dump(), R"({"nodes":[4,5]})");
}

TEST_F(CliExplain, ASecondOpinionFindsWhatTheFirstMissed) {
    folder.write("s.toml", R"(network = "mesh"
        dims = 3
        job = [{run = 10, positions = [[1], [0], [0]]}, {run = 10, size = 2}])");
    const auto missed =
        explained("--job 2 --at 0 --allocator first-fit --second-opinion fewest-links");
    EXPECT_EQ(missed["reason"], "no-shape");
    EXPECT_EQ(missed["missed_placement"]["positions"].dump(), "[[0,2],[0],[0]]");
    EXPECT_EQ(missed["second_opinion"]["placement"], missed["missed_placement"]);

    const auto refused = explained("--job 2 --second-opinion first-fit")["second_opinion"];
    EXPECT_EQ(refused["placement"], nullptr);
    EXPECT_EQ(refused["misses_a_placement"], true);
}

TEST_F(CliExplain, TheTextReadsPlainly) {
    const std::string placed = cli("explain s.toml --job 3").out;
    for (const char* words :
         {"Job 3 is running at day 0 00:00:20 (20 s)\n", "  asks for   2×1×1 mesh, 2 units\n",
          "Backfilled", "  where     x 4-5, y 0, z 0\n",
          "Candidates that fewest-links weighed: 28\n",
          "  worse        2×1×1      3  x 4 6, y 0, z 0      2  1 more link than the best\n"})
        EXPECT_THAT(placed, HasSubstr(words));
    const std::string waiting = cli("explain s.toml --job 4 --at 50").out;
    for (const char* words :
         {"Why it waits: reservation\n", "  would fit at  x 6-7, y 0, z 0\n", "waits 20 s"})
        EXPECT_THAT(waiting, HasSubstr(words));
}

TEST_F(CliExplain, AJobThatNeverRunsGetsAClearAnswer) {
    EXPECT_EQ(explained("--job huge")["state"], "rejected");
    EXPECT_THAT(cli("explain s.toml --job huge").out, HasSubstr("needs 9 units"));
    folder.write("a.swf", swfRecord(1, 0, 0, 1) + swfRecord(2, 1, 5, 1) + swfRecord(3, 2, 5, 1));
    EXPECT_EQ(jsonOf("explain a.swf --job 1").dump(),
              R"({"job":1,"reason":"no run time","state":"skipped"})");
    EXPECT_THAT(refusal("explain a.swf --jobs 1 --job 3"),
                HasSubstr("from, to or jobs leaves it out"));
    EXPECT_THAT(refusal("explain a.swf --job 4"),
                HasSubstr(R"(--job: the workload has no job "4")"));
}

TEST_F(CliExplain, TooManyCandidatesAreRefusedAndAllOfAFewAreListed) {
    EXPECT_EQ(explained("--job 3 --candidates 1000000")["candidates"].size(), 28U);
    folder.write("cube.toml", "job = [{run = 10, size = 64}]");
    EXPECT_THAT(refusal("explain cube.toml --job 1 --candidates 1000000"),
                HasSubstr("--candidates: 1000000 would list 343,000 candidates, and the limit for "
                          "this job is 20,000"));
}

TEST_F(CliExplain, BadFlagsSayWhy) {
    EXPECT_THAT(refusal("explain s.toml"), HasSubstr("needs --job"));
    EXPECT_THAT(refusal("explain s.toml --job 1 --at -1"), HasSubstr("--at: "));
    EXPECT_THAT(refusal("explain s.toml --job 1 --candidates all"), HasSubstr("--candidates: "));
    EXPECT_THAT(refusal("explain s.toml --job 1 --second-opinion frist-fit"),
                HasSubstr(R"(did you mean "first-fit"?)"));
    EXPECT_THAT(refusal("explain s.toml --job 1 --second-opinion first-fit --network flat"),
                HasSubstr("no allocator"));
}

} // namespace
} // namespace toroscope::test
