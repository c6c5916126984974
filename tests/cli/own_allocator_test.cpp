#include "tests/cli/command_test.h"
#include "tests/support/own_program.h"
#include "tests/support/source_text.h"

#include <csignal>
#include <regex>

namespace toroscope::test {
namespace {

using testing::HasSubstr;

class CliOwnAllocator : public CommandTest {
protected:
    /// `text`, once it is found in the tutorial word for word.
    std::string told(const std::string& text) const {
        EXPECT_THAT(m_tutorial, HasSubstr(text));
        return text;
    }

    void editMine(const std::string& before, const std::string& after) const {
        std::string text = folder.read("mine.py");
        folder.write("mine.py", text.replace(text.find(before), before.size(), after));
    }

private:
    std::string m_tutorial = sourceText("docs/own-allocator.md");
};

TEST_F(CliOwnAllocator, TheTutorialFindsThePlantedBug) {
    folder.write("mine.py", sourceText(told("examples/first_fit_with_a_bug.py")));
    EXPECT_EQ(cli(told(R"(run --allocator-command "python3 mine.py" --jobs 200)")).exitCode, 0);

    const std::string failing =
        told(R"(run --allocator-command "python3 mine.py" --jobs 200 --dims 8x4x4)");
    told(refusal(failing));

    const std::string answers = R"(            return {"placement": {"positions": positions})";
    editMine(answers,
             "            " +
                 told("print(positions, \"checked\", [n for n in range(512) if units >> n & 1], "
                      "file=sys.stderr)") +
                 "\n" + answers);
    const std::string printed = refusal(failing);
    const std::size_t end = printed.rfind("\nerror: ");
    const std::size_t start = printed.rfind('\n', end - 1) + 1;
    told(printed.substr(start, end - start));

    editMine(told("y + width * z"), told("y + depth * z"));
    EXPECT_EQ(cli(failing + told(" --placements-out mine.jsonl")).exitCode, 0);
    EXPECT_EQ(cli(told("run --allocator first-fit --jobs 200 --dims 8x4x4 --placements-out "
                       "built-in.jsonl"))
                  .exitCode,
              0);
    EXPECT_EQ(folder.read("mine.jsonl"), folder.read("built-in.jsonl"));
    EXPECT_NE(folder.read("mine.jsonl"), "");
}

TEST_F(CliOwnAllocator, AFilesCommandNeedsTheFlagInEverySubcommand) {
    folder.write("in/mine.py", sourceText("examples/first_fit.py"));
    folder.write("in/s.toml", "jobs = 20\nallocator = 'first-fit'\n[[branch]]\nname = 'own'\n"
                              "allocator = 'external'\n"
                              "allocator-command = 'touch ran; python3 mine.py'\n");
    for (const std::string command :
         {"run in/s.toml --branch own", "explain in/s.toml --branch own --job 3",
          "compare in/s.toml --against own", "sweep in/s.toml --branch own --vary load=0.5,1"}) {
        EXPECT_THAT(refusal(command), HasSubstr("would run `touch ran; python3 mine.py` in "));
        EXPECT_FALSE(exists(folder / "in/ran"));
        EXPECT_EQ(cli(command + " --allow-command").exitCode, 0);
        EXPECT_TRUE(remove(folder / "in/ran"));
    }
}

TEST_F(CliOwnAllocator, AFaultIsBadInputInEverySubcommand) {
    folder.write("mine.py", pythonAllocator("raise ValueError('oh no')"));
    folder.write("s.toml", "jobs = 5\n[[branch]]\nname = 'b'\nseed = 2");
    for (const std::string command :
         {"run s.toml", "explain s.toml --job 3", "compare s.toml --against b"}) {
        const std::string message = refusal(command + " --allocator-command 'python3 mine.py'");
        EXPECT_THAT(message, HasSubstr("Traceback"));
        EXPECT_THAT(message, testing::ContainsRegex("error: .*asked to place job 1 .*: oh no\n$"));
    }
    EXPECT_THAT(refusal("run --allocator-command 'sleep 60' --allocator-timeout 0.1"),
                HasSubstr("--allocator-command: on being started, the program gave no answer in"));
}

TEST_F(CliOwnAllocator, ExplainTellsTheProgramsCandidatesAndNotes) {
    const auto own =
        jsonOf("explain --job 9 --allocator-command '" + exampleCommand("first_fit.py") + "'");
    const auto builtIn = jsonOf("explain --job 9 --allocator first-fit");
    EXPECT_EQ(own["chosen"], builtIn["chosen"]);
    EXPECT_EQ(own["candidate_groups"], builtIn["candidate_groups"]);
    EXPECT_THAT(cli("explain --job 2 --network grid-mesh --dims 8x8 --allocator-command '" +
                    exampleCommand("grid_first_fit.py") + "'")
                    .out,
                HasSubstr("The first free box is ("));
}

TEST_F(CliOwnAllocator, ASweepOnSeveralThreadsGivesTheBuiltInsRows) {
    const std::string sweep = "sweep --jobs 60 --vary load=0.8,1.5 --seeds 2 --threads 4 ";
    ASSERT_EQ(cli(sweep + "--out a.csv --allocator first-fit").exitCode, 0);
    ASSERT_EQ(
        cli(sweep + "--out b.csv --allocator-command '" + exampleCommand("first_fit.py") + "'")
            .exitCode,
        0);
    const auto figures = [&](std::string_view name) {
        return std::regex_replace(folder.read(name), std::regex("\"?toroscope-cli run.*"), "");
    };
    EXPECT_EQ(figures("b.csv"), figures("a.csv"));
    EXPECT_THAT(figures("b.csv"), HasSubstr("1.5,finished,60,"));
}

TEST_F(CliOwnAllocator, ASweepRunsTheCommandsThatAreTypedAndNotThoseOfItsFile) {
    folder.write("in/e.toml",
                 "format = 1\n[scenario]\njobs = 3\n[[vary]]\nkey = 'allocator-command'\n"
                 "values = ['touch a', 'touch b']\n");
    EXPECT_THAT(refusal("sweep in/e.toml"), HasSubstr("would run `touch a`"));
    EXPECT_FALSE(exists(folder / "in/a"));
    cli("sweep in/e.toml --allow-command");
    EXPECT_TRUE(exists(folder / "in/a") && exists(folder / "in/b"));
    const CommandResult typed = cli("sweep --jobs 3 --vary 'allocator-command=touch c,touch d'");
    EXPECT_TRUE(exists(folder / "c") && exists(folder / "d"));
    EXPECT_THAT(typed.out + typed.err, HasSubstr("exited with status 0 without answering"));
}

TEST_F(CliOwnAllocator, NoProcessOutlivesUsEvenWhenWeAreKilled) {
    folder.write("mine.py", pythonAllocator(spawnSleepers() + "time.sleep(60)"));
    for (const int signal : {SIGKILL, SIGTERM}) {
        remove(folder / "pids");
        const std::string line =
            fmt::format("cd '{}'; '{}' run --allocator-command 'python3 mine.py' "
                        "--allocator-timeout 60 >/dev/null 2>&1 & echo $! >ours",
                        folder.path().string(), CLI_PROGRAM);
        ASSERT_EQ(std::system(line.c_str()), 0); // NOLINT(concurrency-mt-unsafe): one thread
        ASSERT_TRUE(eventually([&] { return exists(folder / "pids"); }));
        EXPECT_EQ(survivorsIn(folder).size(), 4);
        kill(std::stoi(folder.read("ours")), signal);
        EXPECT_TRUE(eventually([&] { return survivorsIn(folder).empty(); }));
    }
}

} // namespace
} // namespace toroscope::test
