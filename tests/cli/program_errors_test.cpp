#include "tests/cli/command_test.h"

namespace toroscope::test {
namespace {

using ProgramErrors = CommandTest;

TEST_F(ProgramErrors, AnUnknownFlagGetsTheNearestTwo) {
    EXPECT_THAT(
        refusal("run --rate-of-unit-failure 1"),
        testing::MatchesRegex(R"(error: unknown flag "--rate-of-unit-failure"; the nearest )"
                              R"(are "[a-z-]+" and "[a-z-]+"; see --help.)"));
}

TEST_F(ProgramErrors, RunningOutOfMemoryIsCalledThat) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__linux__)
    GTEST_SKIP() << "the limit on memory cannot be set here";
#endif
    folder.write("cube.toml", "job = [{run = 10, size = 64}]");
    // The JSON library's destructor allocates, so the second fails where nothing may be thrown.
    for (const std::string_view arguments :
         {"run --jobs 5000000", "explain cube.toml --job 1 --candidates 9000 --json"}) {
        const std::string line = fmt::format("cd '{}' && ulimit -d 60000 && '{}' {} >out 2>errors",
                                             folder.path().string(), CLI_PROGRAM, arguments);
        const int status = std::system(line.c_str()); // NOLINT(concurrency-mt-unsafe): one thread
        EXPECT_EQ(WEXITSTATUS(status), 1) << arguments;
        EXPECT_EQ(folder.read("errors"), "error: out of memory\n") << arguments;
    }
}

} // namespace
} // namespace toroscope::test
