#pragma once

#include <optional>
#include <string>

// What the programs need from the operating system.

namespace toroscope::cli {

/// Makes what is printed the same bytes on every system: UTF-8, with no carriage returns.
void prepareStandardStreams();
bool errorsGoToTerminal();
/// For another machine to run.
std::string pathOfThisProgram();
/// What a shell command prints; empty if it fails. Its errors go to ours.
std::optional<std::string> outputOfCommand(const std::string& command);

/// While it lives, Ctrl-C and a request to terminate are only noted. A second one is obeyed.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    static bool happened();
    /// Dies of the signal, so that a shell's loop stops too.
    [[noreturn]] static void obey();
};

} // namespace toroscope::cli
