#pragma once

#include <functional>
#include <string>
#include <vector>

namespace toroscope::cli {

struct Option {
    std::string name;      ///< "--load", or "SCENARIO" for an argument with no flag
    std::string valueName; ///< empty for a switch that takes no value
    std::string help;
    std::string group = "Options";
    std::function<void(const std::string&)> take; ///< may throw InputError
    bool repeats = false;      ///< `take` gets every value given, and not only the last
    bool takesSeveral = false; ///< if it repeats, several values may follow one flag
};

// These refer to their last argument, which must outlive them.

/// Keeps its value as it is given: a name, or a path.
template <typename Text>
Option textOption(std::string name, std::string valueName, std::string help, Text& value) {
    return {std::move(name), std::move(valueName), std::move(help), "Options",
            [&value](const std::string& text) { value = text; }};
}

inline Option switchOption(std::string name, std::string help, bool& isOn) {
    return {std::move(name), {}, std::move(help), "Options", [&isOn](const std::string&) {
                isOn = true;
            }};
}

/// `usual` is what the command prints without it.
inline Option jsonOption(const std::string& usual, bool& isOn) {
    return switchOption("--json", "Print one JSON object in place of the " + usual + ".", isOn);
}

/// A program, or a subcommand of one. Only command.cpp knows the parser, which is slow to compile.
struct Command {
    std::string name;
    std::string help;
    std::vector<Option> options;
    /// Called after the options have taken their values. Throws InputError.
    std::function<void()> execute;
};

/// Runs `program`, or the subcommand that is named if it has any. Prints what goes wrong, and
/// returns the exit code: 2 for bad input, and 1 for a fault of ours.
int runProgram(const Command& program, const std::vector<Command>& subcommands, int argc,
               char** argv);

} // namespace toroscope::cli
