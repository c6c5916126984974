#include "tests/cli/command_test.h"

#include <sstream>

namespace toroscope::test {
namespace {

using testing::HasSubstr;

class CliWhatIf : public CommandTest {
protected:
    // Job 1 needs every link of the ring. Left alone, the jobs run 0-100 and 100-120.
    void SetUp() override {
        folder.write("s.toml", R"(network = "torus"
            dims = "8x1x1"
            job = [{run = 100, size = 8}, {id = "=b", submit = 10, run = 20, size = 2}]
            [[branch]]
            name = "cut"
            event = [{at = 30, action = "fail-link", target = "x:0,0:0-2", duration = 50}]
            [[branch]]
            name = "dead"
            event = [{at = 30, action = "fail-unit", target = "0,0,0"}])");
    }

    std::string firstJobRow(const std::string& arguments) const {
        EXPECT_EQ(cli("run s.toml --jobs-out j.csv " + arguments).exitCode, 0);
        const std::string text = folder.read("j.csv");
        const auto start = text.find('\n') + 1;
        return text.substr(start, text.find('\n', start) - start);
    }
};

TEST_F(CliWhatIf, ACutStopsTheTorusButNotTheMultiTorus) {
    EXPECT_EQ(jsonOf("run s.toml")["makespan"], 120);
    EXPECT_EQ(jsonOf("run s.toml --branch cut")["makespan"], 170);
    const auto rewired = jsonOf("run s.toml --branch cut --network multi-torus");
    EXPECT_EQ(rewired["makespan"], 120);
    EXPECT_EQ(rewired["job_failures"], 1);
}

TEST_F(CliWhatIf, LostWorkIsReported) {
    const auto json = jsonOf("run s.toml --branch cut --checkpoint-interval 20");
    EXPECT_EQ(json["link_failures"], 1);
    EXPECT_EQ(json["unit_failures"], 0);
    EXPECT_DOUBLE_EQ(json["lost_unit_hours"].get<double>(), 8 * 10.0 / 3600);
    EXPECT_DOUBLE_EQ(json["capacity"]["redone"].get<double>(), 10.0 / 180);
    EXPECT_THAT(cli("run s.toml --branch cut --on-failure restart").out,
                testing::ContainsRegex("lost unit-hours +0.07\n"));
}

TEST_F(CliWhatIf, JobRowsTellEachFate) {
    EXPECT_EQ(firstJobRow("--branch cut"),
              "1,hand-written,0,8,100,1,80,70,150,80,150,1.5,0-7,8,8,8x1x1,torus,2,finished,0,100");
    EXPECT_THAT(firstJobRow("--branch cut --on-failure restart"),
                testing::StartsWith("1,hand-written,0,8,100,1,80,100,180,80,180,1.38"));
    EXPECT_EQ(firstJobRow("--branch cut --on-failure kill"),
              "1,hand-written,0,8,100,0,0,30,30,0,30,1,0-7,8,8,8x1x1,torus,1,killed");
    EXPECT_EQ(firstJobRow("--branch dead"),
              "1,hand-written,0,8,100,0,0,30,30,0,30,1,0-7,8,8,8x1x1,torus,1,stranded");
}

TEST_F(CliWhatIf, AFailureEndsAStretchButCatchingUpDoesNot) {
    cli("run s.toml --branch cut --on-failure restart --placements-out p.jsonl");
    std::istringstream lines(folder.read("p.jsonl"));
    auto stretches = nlohmann::json::array();
    for (std::string line; std::getline(lines, line);) {
        const auto json = nlohmann::json::parse(line);
        stretches.push_back({json["job"], json["start"], json["end"]});
    }
    EXPECT_EQ(stretches.dump(), R"([[1,0,30],[1,80,180],["=b",180,200]])");
}

TEST_F(CliWhatIf, CannotCopeNamesTheJobsAndTheCause) {
    const auto json = jsonOf("run s.toml --branch dead --scheduler fcfs");
    EXPECT_EQ(json["status"], "cannot-cope");
    EXPECT_EQ(json["unit_failures"], 1);
    EXPECT_EQ(json["stranded_jobs"].dump(), R"([1,"=b"])");
    EXPECT_THAT(json["cause"].get<std::string>(), HasSubstr("unit 0,0,0"));
}

TEST_F(CliWhatIf, ComparesTwoBranches) {
    const auto json = jsonOf("compare s.toml --against cut --jobs-out j.csv");
    EXPECT_EQ(json["parting"]["at"], 30);
    EXPECT_EQ(json["victims"].dump(), R"({"count":1,"delay":50.0,"jobs":[1]})");
    EXPECT_EQ(json["later"].dump(), R"({"count":1,"delay":50.0,"jobs":["=b"]})");
    EXPECT_EQ(json["makespan_lost"], 50);
    EXPECT_NEAR(json["utilization_lost"].get<double>(), 105.0 / 120 - 105.0 / 170, 1e-12);
    EXPECT_EQ(json["difference"]["mean_wait"], 25);
    EXPECT_EQ(json["b"], jsonOf("run s.toml --branch cut"));
    EXPECT_EQ(folder.read("j.csv"),
              "job_id,effect,delay,extra_wait,outcome_a,submit_a,start_a,finish_a,waited_a,stops_a,"
              "outcome_b,submit_b,start_b,finish_b,waited_b,stops_b\n"
              "1,victim,50,50,finished,0,0,100,0,0,finished,0,0,150,50,1\n"
              "'=b,later,50,50,finished,10,100,120,90,0,finished,10,150,170,140,0\n");
    EXPECT_EQ(jsonOf("compare s.toml --against cut --horizon 60")["later"]["count"], 0);
    EXPECT_EQ(jsonOf("compare s.toml --branch cut --against original")["makespan_lost"], -50);
}

TEST_F(CliWhatIf, ComparesTwoFilesWithFlagsOnBoth) {
    folder.write("a.toml", "network = 'torus'\njob = [{run = 10, size = 2}, {run = 10, size = 2}]");
    folder.write("b.toml", "job = [{run = 10, size = 2}, {run = 10, size = 2}]");
    EXPECT_EQ(jsonOf("compare a.toml b.toml")["makespan_lost"], 0);
    const auto json = jsonOf("compare a.toml b.toml --dims 8");
    EXPECT_EQ(json["makespan_lost"], -10);
    EXPECT_EQ(json["earlier"]["jobs"].dump(), "[2]");
}

TEST_F(CliWhatIf, TheComparisonReadsPlainly) {
    const std::string text = cli("compare s.toml --against dead").out;
    for (const char* words : {"B  s.toml, branch \"dead\"\n", "B cannot cope: job 1",
                              "They first part at day 0 00:00:30 (30 s)\n",
                              "Direct victims: 1\n  job 1  finished in A, stranded in B\n",
                              "job =b  finishes 1 min 10 s earlier\n"})
        EXPECT_THAT(text, HasSubstr(words));
}

TEST_F(CliWhatIf, BadRequestsSayWhy) {
    EXPECT_THAT(refusal("run s.toml --branch cat"), HasSubstr(R"(--branch: unknown branch "cat")"));
    EXPECT_THAT(refusal("run s.toml --branch cut --network mesh"),
                HasSubstr(R"(s.toml:6: in branch "cut": this 8x1x1 machine has no link)"));
    EXPECT_THAT(refusal("compare s.toml"), HasSubstr("needs two scenarios"));
    EXPECT_THAT(refusal("compare s.toml --against x"), HasSubstr("--against: unknown branch"));
    EXPECT_THAT(refusal("compare s.toml s.toml --horizon soon"), HasSubstr("--horizon: "));
    EXPECT_THAT(refusal("compare s.toml --against cut --jobs-out s.toml"), HasSubstr("an input"));
}

} // namespace
} // namespace toroscope::test
