#pragma once

#include "tests/support/temp_folder.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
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

    TempFolder folder;
};

} // namespace toroscope::test
