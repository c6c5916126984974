#include "tests/cli/command_test.h"
#include "tests/support/source_text.h"

#include <fstream>

namespace toroscope::test::stale_results {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class StaleResults : public CommandTest {
protected:
    void succeed(const std::string& arguments) const {
        const CommandResult result = cli(arguments);
        EXPECT_EQ(result.exitCode, 0) << arguments << result.err;
    }

    /// A replay that a program takes over, with each kind of file in a folder of its own.
    void writeStudy() const {
        folder.write("study/logs/day.sacct", sourceText("samples/replay/tuesday.sacct"));
        folder.write("study/maps/nodes.csv", sourceText("samples/replay/nodes.csv"));
        folder.write("study/first_fit.py", sourceText("examples/first_fit.py"));
        folder.write("study/mine.py", "import first_fit\n");
        folder.write("study/e.toml", R"(vary = [{ key = "seed", values = [1] }]
            [scenario]
            dims = "4x4x2"
            jobs = 6
            workload = "logs/day.sacct"
            allocator = "as-logged"
            node-map = "maps/nodes.csv"
            takeover-at = 0
            allocator-command = "python3 -B mine.py 2>>said.txt")");
    }

    /// Runs the command of the first row in `place`, and checks that it gives the row's figures.
    void repeatRow(const std::string& csv, const std::string& place) const {
        const std::string rows = folder.read(csv);
        const std::size_t start = rows.find("toroscope-cli ") + 14;
        const std::string arguments = rows.substr(start, rows.find(',', start) - start);
        const std::string line = fmt::format("cd '{}' && '{}' {} --json >again.json",
                                             (folder / place).string(), CLI_PROGRAM, arguments);
        const int status = std::system(line.c_str()); // NOLINT(concurrency-mt-unsafe): one thread
        ASSERT_EQ(status, 0) << line;
        const double utilization =
            nlohmann::json::parse(folder.read(place + "/again.json"))["utilization"];
        EXPECT_THAT(rows, HasSubstr(fmt::format(",{},", utilization)));
    }

    const std::string share = "sweep --ready torus-share --dims 4x2x2 --jobs 20 --seeds 1 ";
};

TEST_F(StaleResults, OldShardsNeverStandForAnotherSweep) {
    succeed(share + "--out a.csv --shard 1/2");
    succeed(share + "--out a.csv --shard 2/2");
    succeed("merge --out a.csv");
    const auto old = jsonOf("cost a.csv");
    for (const char* flags : {"", "--shard 1/3"})
        EXPECT_THAT(refusal(share + "--seed 2 --out a.csv " + flags), HasSubstr("another sweep"));
    EXPECT_EQ(jsonOf("cost a.csv"), old);

    succeed(share + "--seed 2 --out b.csv");
    EXPECT_THAT(refusal("merge b.csv --out a.csv"), HasSubstr("another sweep"));
    succeed(share + "--seed 2 --out a.csv --restart");
    EXPECT_NE(jsonOf("cost a.csv"), old);
    EXPECT_EQ(jsonOf("cost a.csv"), jsonOf("cost b.csv"));
    succeed("merge --out a.csv");
    EXPECT_EQ(folder.read("a.csv"), folder.read("b.csv"));
}

TEST_F(StaleResults, OfTwoSweepsThatAlreadyShareAnOutNeitherIsGuessed) {
    succeed(share + "--out a.csv --shard 1/2");
    succeed(share + "--out a.csv --shard 2/2");
    const auto old = jsonOf("cost a.csv");
    succeed(share + "--seed 2 --out b.csv");
    fs::copy(folder / "b.csv.journal", folder / "a.csv.journal");
    for (const char* line : {"cost a.csv", "merge --out a.csv"})
        EXPECT_THAT(refusal(line), HasSubstr("the journals of two sweeps"));
    EXPECT_EQ(jsonOf("cost a.csv.journal"), jsonOf("cost b.csv"));
    EXPECT_EQ(jsonOf("cost a.csv.shard-2-of-2.journal"), old);
}

TEST_F(StaleResults, MoreSeedsOfTheSameSweepAreWhatIsMerged) {
    succeed(share + "--out a.csv --shard 1/1");
    succeed(share + "--seeds 2 --out a.csv");
    EXPECT_EQ(jsonOf("merge a.csv")["points"][0]["replicates"], 2);
    succeed(share + "--out a.csv --shard 1/1");
    EXPECT_EQ(jsonOf("merge a.csv")["points"][0]["replicates"], 1);
}

TEST_F(StaleResults, ASweepResumesOnlyWhileEveryInputIsTheSame) {
    writeStudy();
    const std::string sweep = "sweep study/e.toml --allow-command --out a.csv";
    succeed(sweep);
    for (const char* name :
         {"study/logs/day.sacct", "study/maps/nodes.csv", "study/mine.py", "study/first_fit.py"}) {
        const std::string text = folder.read(name);
        folder.write(name, text + '\n');
        EXPECT_THAT(refusal(sweep), HasSubstr("another sweep")) << name;
        folder.write(name, text);
    }
    folder.write("study/said.txt", "what the program writes is no input");
    EXPECT_THAT(cli(sweep).err, HasSubstr("Resuming: 1 run"));
}

TEST_F(StaleResults, AProgramThatIsEditedDuringASweepGivesNoResult) {
    writeStudy();
    folder.write("study/mine.py", "open('first_fit.py', 'a').write('#')\nimport first_fit\n");
    const CommandResult result = cli("sweep study/e.toml --allow-command");
    EXPECT_EQ(result.exitCode, 2);
    EXPECT_THAT(result.err, HasSubstr("first_fit.py changed while the sweep ran"));
}

TEST_F(StaleResults, AJournalMovesWithItsFolder) {
    writeStudy();
    // It earns a warning that names its file.
    std::ofstream(folder / "study/e.toml", std::ios::app)
        << "\njob = [{id = '4101', submit = 30000, run = 9, size = 1}]";
    succeed(fmt::format("sweep '{0}/e.toml' --allow-command --out '{0}/a.csv'",
                        (folder / "study").string()));
    const std::string points = folder.read("study/a.csv");
    EXPECT_THAT(folder.read("study/a.csv.journal"),
                testing::AllOf(HasSubstr("e.toml:10: "),
                               Not(HasSubstr(folder.path().filename().string()))));
    fs::create_directory(folder / "far");
    fs::rename(folder / "study", folder / "far/away");
    EXPECT_THAT(cli("sweep far/away/e.toml --allow-command --out far/away/a.csv").err,
                HasSubstr("Resuming: 1 run"));
    succeed("merge --out far/away/a.csv");
    EXPECT_EQ(folder.read("far/away/a.csv"), points);
    for (const char* input : {"logs/day.sacct", "maps/nodes.csv", "mine.py"})
        EXPECT_THAT(refusal(fmt::format("merge far/away/a.csv --out far/away/{}", input)),
                    HasSubstr("it is an input"));
}

TEST_F(StaleResults, ARowsCommandRepeatsARunOfAnExternalAllocator) {
    writeStudy();
    succeed("sweep study/e.toml --allow-command --runs-out replay.csv");
    repeatRow("replay.csv", "study/logs");
    const std::string synthetic = "sweep --jobs 5 --vary load=1 --allocator-command ";
    succeed(synthetic + "'python3 study/mine.py' --runs-out here.csv");
    repeatRow("here.csv", ".");
    succeed(synthetic + "'python3 mine.py' --allocator-folder study --out study/maps/there.csv");
    repeatRow("study/maps/there.csv", "study/maps");
}

TEST_F(StaleResults, AnEventIsNotAveragedOverWindowsThatItNeverTouched) {
    const std::string sweep = fmt::format("sweep '{}' --branch 'link down' --vary scheduler=easy ",
                                          (sourceDir() / "samples/replay/tuesday.toml").string());
    EXPECT_THAT(refusal(sweep + "--windows 4 --out a.csv"),
                HasSubstr("tuesday.toml:13: fail-link at 37800 s does not reach all 4 windows"));
    EXPECT_FALSE(exists(folder / "a.csv.journal"));
    EXPECT_EQ(jsonOf(sweep)["points"][0]["link_failures"], 1);
}

} // namespace toroscope::test::stale_results
