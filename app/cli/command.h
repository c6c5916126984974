#pragma once

#include <functional>
#include <string>
#include <vector>

namespace toroscope::cli {

/// An option of a subcommand. Only main.cpp knows the parser, which is slow to compile.
struct Option {
    std::string name;      ///< "--load", or "SCENARIO" for an argument with no flag
    std::string valueName; ///< empty for a switch that takes no value
    std::string help;
    std::string group = "Options";
    std::function<void(const std::string&)> take; ///< may throw InputError
};

struct Command {
    std::string name;
    std::string help;
    std::vector<Option> options;
    /// Called after the options have taken their values. Throws InputError.
    std::function<void()> execute;
};

Command runCommand();
Command explainCommand();
Command compareCommand();

} // namespace toroscope::cli
