#include "core/machine/switched/lines.h"
#include "tests/cli/child_process.h"
#include "tests/cli/command_test.h"
#include "tests/support/swf_text.h"

#include <algorithm>

namespace toroscope::test::sweep_command {

using testing::HasSubstr;
using testing::StartsWith;

const std::string kSweep = "sweep --dims 4x4x2 --jobs 50 --vary network=torus,multi-torus ";

class SweepCommand : public CommandTest {
protected:
    void writeLog() const {
        std::string log;
        for (int job = 1; job <= 90; ++job)
            log += swfRecord(job, job * 40, 50 + job * 37 % 200, 1 + job * 7 % 16);
        folder.write("my log.swf", log);
    }

    long linesOf(std::string_view name) const {
        return exists(folder / name) ? std::ranges::count(folder.read(name), '\n') : 0;
    }
};

TEST_F(SweepCommand, ARowHasTheVariedKeysThenThoseOfRun) {
    const auto points = jsonOf(kSweep + "--vary load=0.5..1:0.5 --out a.csv")["points"];
    ASSERT_EQ(points.size(), 4U);
    const auto run = jsonOf("run --dims 4x4x2 --jobs 50 --network multi-torus --load 0.5");
    for (const char* key :
         {"status", "jobs_read", "utilization", "mean_wait", "capacity", "version"})
        EXPECT_EQ(points[2][key], run[key]) << key;
    EXPECT_EQ(points[2]["load"], 0.5);
    EXPECT_EQ(points[2]["seed"], 1);
    EXPECT_THAT(folder.read("a.csv"), StartsWith("network,load,status,jobs_read,jobs_skipped,"));
    EXPECT_THAT(folder.read("a.csv"), HasSubstr("\nmulti-torus,0.5,finished,50,0,0,50,"));
    EXPECT_EQ(linesOf("a.csv"), 5);
}

TEST_F(SweepCommand, AWindowOfALogCanBeRunAgainByItsCommandOrItsFile) {
    writeLog();
    const auto points = jsonOf("sweep 'my log.swf' --dims 4x4x2 --vary load=0.8 --windows 3 "
                               "--runs-out runs.csv --scenarios-out runs")["points"];
    const std::string runs = folder.read("runs.csv");
    double sum = 0;
    std::size_t start = 0;
    for (int run = 1; run <= 3; ++run) {
        start = runs.find("toroscope-cli ", start) + 14;
        const auto again = jsonOf(runs.substr(start, runs.find(',', start) - start));
        EXPECT_EQ(again["jobs_read"], 30);
        EXPECT_EQ(again, jsonOf(fmt::format("run runs/point-1-run-{}.toml", run)));
        sum += again["utilization"].get<double>();
    }
    EXPECT_NEAR(points[0]["utilization"], sum / 3, 1e-12);
    EXPECT_GT(points[0]["utilization_ci95"], 0);
    EXPECT_EQ(points[0]["seed"], "1..3");
}

TEST_F(SweepCommand, VariantsChangeSeveralSettingsAndSurviveSaving) {
    const std::string flags =
        "sweep --dims 4x2x2 --jobs 30 --seeds 3 --variant 'line=ring: network=torus' --variant "
        "'line=mine: network=custom; line-links=0-1,1-2,2-3,0-3,0-2' --baseline line=ring ";
    const auto direct = jsonOf(flags);
    EXPECT_EQ(direct["points"][1]["line"], "mine");
    EXPECT_EQ(direct["points"][1]["pairs"], 3);
    EXPECT_NEAR(direct["points"][1]["utilization_difference"],
                direct["points"][1]["utilization"].get<double>() -
                    direct["points"][0]["utilization"].get<double>(),
                1e-12);
    ASSERT_EQ(cli(flags + "--save e.toml").exitCode, 0);
    EXPECT_EQ(jsonOf("sweep e.toml"), direct);
    EXPECT_EQ(jsonOf("sweep e.toml --vary line=mine")["points"].size(), 1U);
}

TEST_F(SweepCommand, AReadyExperimentSaysWhenItIsSynthetic) {
    EXPECT_THAT(cli("sweep --list").out, HasSubstr("networks"));
    const CommandResult bare = cli("sweep --ready networks --load 1 --jobs 40 --dims 4x4x2");
    EXPECT_THAT(bare.out, HasSubstr("On synthetic jobs; means of 5 seeds"));
    EXPECT_THAT(bare.out, HasSubstr("77.0%"));
    EXPECT_THAT(bare.err, HasSubstr("Parallel Workloads Archive"));
    writeLog();
    const auto real = jsonOf("sweep --ready networks 'my log.swf' --load 1 --dims 4x4x2");
    ASSERT_EQ(real["points"].size(), 3U);
    EXPECT_EQ(real["points"][0]["workload"], "my log.swf");
    EXPECT_EQ(real["points"][0]["scale"], 2);
}

TEST_F(SweepCommand, AFailingPointIsReportedAndTheRestGoOn) {
    const CommandResult result = cli(kSweep + "--vary dims=9x9x9,2x2x2 --out a.csv");
    EXPECT_THAT(result.err, HasSubstr("both varied and fixed"));
    const CommandResult failing = cli("sweep --jobs 20 --vary dims=9x9x9,2x2x2 --out a.csv");
    EXPECT_EQ(failing.exitCode, 2);
    EXPECT_THAT(failing.err, HasSubstr("failed: dims 9x9x9: "));
    EXPECT_THAT(failing.err, HasSubstr("1 of the 2 points failed"));
    EXPECT_THAT(folder.read("a.csv"), HasSubstr("\n9x9x9,failed,,"));
    EXPECT_THAT(folder.read("a.csv"), HasSubstr("\n2x2x2,finished,20,"));
}

TEST_F(SweepCommand, ResumesAfterCtrlCAndAfterAKill) {
    const std::string sweep = "sweep --dims 4x4x4 --jobs 1000 --vary load=0.6,0.9 --threads 1 ";
    const std::string endless =
        fmt::format("cd '{}' && exec '{}' {} --seeds 10000 --out a.csv 2>log",
                    folder.path().string(), CLI_PROGRAM, sweep);
    for (const int signal : {SIGINT, SIGKILL}) {
        const long before = linesOf("a.csv.journal");
        ChildProcess child(endless);
        ASSERT_TRUE(eventually([&] { return linesOf("a.csv.journal") > before + 2; }));
        const int status = child.end(signal);
        EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal);
        EXPECT_THAT(folder.read("log"),
                    HasSubstr(signal == SIGINT ? "The same command resumes" : "Resuming: "));
    }
    const long done = linesOf("a.csv.journal") - 1;
    const std::string whole = fmt::format("{} --seeds {}", sweep, done / 2 + 2);
    EXPECT_THAT(cli(whole + " --out a.csv").err, HasSubstr(fmt::format("Resuming: {} runs", done)));
    EXPECT_EQ(linesOf("a.csv.journal"), 2 + 2 * (done / 2 + 2));
    cli(whole + " --out b.csv");
    EXPECT_EQ(folder.read("a.csv"), folder.read("b.csv"));
}

TEST_F(SweepCommand, CtrlCStillWritesEveryFileOfThePointsThatAreSettled) {
    // The first point fails at once, and the second would take hours.
    ChildProcess child(
        fmt::format("cd '{}' && exec '{}' sweep --vary dims=9x9x9,4x4x4 --seeds 10000 "
                    "--threads 1 --out a.csv --runs-out runs.csv 2>log",
                    folder.path().string(), CLI_PROGRAM));
    ASSERT_TRUE(eventually([&] { return linesOf("runs.csv") > 0; }));
    const int status = child.end(SIGINT);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    EXPECT_THAT(folder.read("log"), HasSubstr("The same command resumes"));
    EXPECT_EQ(linesOf("a.csv"), 2);
}

TEST_F(SweepCommand, AnotherSweepsJournalIsKeptUntilARestartIsAsked) {
    cli(kSweep + "--out a.csv");
    const std::string first = folder.read("a.csv");
    EXPECT_THAT(refusal(kSweep + "--seed 2 --out a.csv"), HasSubstr("--restart"));
    EXPECT_EQ(folder.read("a.csv"), first);
    EXPECT_EQ(cli(kSweep + "--seed 2 --out a.csv --restart").exitCode, 0);
    EXPECT_NE(folder.read("a.csv"), first);
}

TEST_F(SweepCommand, ShardsMergeToTheSameBytes) {
    const std::string sweep = kSweep + "--seeds 4 --baseline network=torus ";
    const std::string table = cli(sweep + "--out whole.csv").out;
    cli(sweep + "--out a.csv --shard 1/2");
    EXPECT_THAT(refusal("merge --out a.csv"), HasSubstr("shard 2/2 is missing"));
    EXPECT_FALSE(exists(folder / "a.csv"));
    cli(sweep + "--out b.csv --shard 2/2");
    EXPECT_EQ(cli("merge b.csv a.csv.shard-1-of-2.journal --out all.csv").out, table);
    EXPECT_EQ(folder.read("all.csv"), folder.read("whole.csv"));
}

TEST_F(SweepCommand, BadInputIsRefusedBeforeAnyRun) {
    writeLog();
    for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "say what to vary"},
             {"--vary load", R"(--vary: "load" has no "=")"},
             {"--vary network=torus,tours", R"(--vary: unknown network "tours")"},
             {"--vary load=1 --vary load=2", "varied twice"},
             {"--vary seed=1..3 --seeds 2", "not both"},
             {"--vary load=1 --out chart.SVG", "--out: this writes CSV, not a chart"},
             {"--variant dims=2x2x2", "has no name"},
             {"--vary load=1 --baseline network=torus", "--baseline: unknown varied key"},
             {"--vary load=1 --shard 0/2 --out a.csv", "from 1 to N"},
             {"--vary load=1 --shard 1/2", "needs --out"},
             {"--vary load=1 --workload gone.swf", "gone.swf"},
             {"--vary load=1 --out no/a.csv", "cannot write"},
             {"'my log.swf' --vary load=1 --out 'my log.swf'", "it is an input"},
             {"--ready netwrks", R"(did you mean "networks")"}})
        EXPECT_THAT(refusal("sweep " + arguments), HasSubstr(cause));
}

} // namespace toroscope::test::sweep_command
