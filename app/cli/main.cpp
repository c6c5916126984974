#include "app/cli/command.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/toroscope.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace toroscope::cli {
namespace {

constexpr int kExitOurFault = 1;
constexpr int kExitBadInput = 2;

void declareCommand(CLI::App& app, const Command& command) {
    CLI::App& parser = *app.add_subcommand(command.name, command.help);
    for (const Option& option : command.options) {
        const auto take = [&option](const std::string& text) {
            blaming({option.name}, [&] { option.take(text); });
        };
        CLI::Option* added =
            option.valueName.empty()
                ? parser.add_flag_callback(
                      option.name, [&option] { option.take({}); }, option.help)
                : parser.add_option_function<std::string>(option.name, take, option.help)
                      ->type_name(option.valueName);
        if (option.name.starts_with('-')) added->take_last()->group(option.group);
    }
}

/// The parser would refuse these too, but with no suggestion.
void refuseExtras(const CLI::App& parser, const std::vector<std::string_view>& known,
                  std::string_view what) {
    for (const std::string& extra : parser.remaining()) {
        if (extra == "--") continue;
        const std::string word = extra.substr(0, extra.find('='));
        if (what == "flag" && !word.starts_with('-'))
            throw InputError("unexpected argument " + inQuotes(extra) + "; see --help");
        throw InputError(unknownName(what, word, known));
    }
}

int runCommandLine(int argc, char** argv) {
    const std::vector<Command> commands{runCommand(), explainCommand(), compareCommand()};
    CLI::App app("Simulates job placement on mesh and torus supercomputers.", "toroscope-cli");
    app.set_version_flag("--version", "toroscope-cli " + std::string(version()));
    app.allow_extras()->require_subcommand(0, 1);
    std::vector<std::string_view> commandNames;
    for (const Command& command : commands) {
        declareCommand(app, command);
        commandNames.emplace_back(command.name);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw InputError(printable(error.what()) + "; see --help");
    }
    refuseExtras(app, commandNames, "command");
    for (const Command& command : commands) {
        if (!app.got_subcommand(command.name)) continue;
        std::vector<std::string_view> flags;
        for (const Option& option : command.options)
            if (option.name.starts_with('-')) flags.emplace_back(option.name);
        refuseExtras(*app.get_subcommand(command.name), flags, "flag");
        command.execute();
        if (!std::cout.flush()) throw InputError("standard output cannot be written");
        return 0;
    }
    std::cerr << app.help();
    return kExitBadInput;
}

} // namespace
} // namespace toroscope::cli

int main(int argc, char** argv) {
    using namespace toroscope;
    try {
        return cli::runCommandLine(argc, argv);
    } catch (const InputError& error) {
        std::cerr << "error: " << error.what() << '\n';
        return cli::kExitBadInput;
    } catch (const std::exception& error) {
        std::cerr << "internal error: " << error.what() << '\n';
        return cli::kExitOurFault;
    }
}
