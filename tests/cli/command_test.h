#pragma once

#include "tests/support/temp_folder.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

namespace toroscope::test {

struct CommandResult {
    int exitCode;
    std::string out;
    std::string err;
};

/// Runs the real program in a folder of its own.
class CommandTest : public testing::Test {
protected:
    /// `arguments` are as typed at a shell.
    CommandResult cli(std::string_view arguments) const {
        const std::string line = fmt::format("cd '{}' && '{}' >stdout 2>stderr {}",
                                             folder.path().string(), CLI_PROGRAM, arguments);
        const int status = std::system(line.c_str()); // NOLINT(concurrency-mt-unsafe): one thread
        return {WEXITSTATUS(status), folder.read("stdout"), folder.read("stderr")};
    }

    /// What a command that must succeed prints with `--json`.
    nlohmann::json jsonOf(const std::string& arguments) const {
        const CommandResult result = cli(arguments + " --json");
        EXPECT_EQ(result.exitCode, 0) << result.err;
        return nlohmann::json::parse(result.out);
    }

    /// The message of a command that must be refused as bad input.
    std::string refusal(std::string_view arguments) const {
        const CommandResult result = cli(arguments);
        EXPECT_EQ(result.exitCode, 2) << arguments;
        EXPECT_EQ(result.out, "");
        return result.err;
    }

    TempFolder folder;
};

} // namespace toroscope::test
