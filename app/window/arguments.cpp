#include "app/window/arguments.h"

#include "app/common/setting_options.h"
#include "core/base/text.h"
#include "core/scenario/values.h"
#include "ui/views/look/look_menu.h"

namespace toroscope {
namespace {

std::pair<int, int> windowSizeFrom(const std::string& text) {
    const auto sides = splitAtAny(text, "xX");
    if (sides.size() != 2) throw InputError(inQuotes(text) + " is not a size such as 1366x768");
    return {integerFrom("the width", sides[0], {640, 8192}),
            integerFrom("the height", sides[1], {480, 8192})};
}

std::filesystem::path fileNamed(const std::string& text) {
    if (text.empty()) throw InputError("the file name is empty");
    return text;
}

} // namespace

std::vector<cli::Option> WindowArguments::options() {
    std::vector<cli::Option> all;
    const auto add = [&](const char* name, const char* value, std::string_view help, auto take) {
        all.push_back({.name = name, .valueName = value, .help = std::string(help), .take = take});
    };
    add("SCENARIO", "FILE",
        "A scenario or a bare log, over which flags win; or a lesson, an experiment or a sweep's "
        "journal.",
        [this](const std::string& text) { file = fileNamed(text); });
    add("TOPOLOGY", "FILE", cli::kTopologyHelp,
        [this](const std::string& text) { secondFile = fileNamed(text); });
    add("--branch", "NAME", "A branch of the scenario, in place of the one at its top level.",
        [this](const std::string& text) { branch = text; });
    add("--at", "SECONDS", "Or \"day 2 04:10\", or a replay's date. Open paused at this time.",
        [this](const std::string& text) {
            const bool isClock =
                !parseNumber(text) && text.find_first_of("0123456789") != std::string::npos;
            clock = isClock ? std::optional(text) : std::nullopt;
            at = isClock ? Time::zero() : secondsFrom("the time", text);
        });
    add("--select", "JOB", "Select this job; with no time given, go to its start.",
        [this](const std::string& text) { select = text; });
    add("--screenshot", "OUT.png", "Save a picture of the window, and exit.",
        [this](const std::string& text) { screenshot = fileNamed(text); });
    add("--size", "WxH", "The size of the window, in pixels before any screen scaling.",
        [this](const std::string& text) { size = windowSizeFrom(text); });
    add("--look", "NAME", "One of light, dark, projector: for the window and its pictures.",
        [this](const std::string& text) { look = lookNamed(text); });
    exporting.addOptions(all);
    cli::addSettingOptions(all, overrides);
    cli::addAllowCommandOption(all, allowsCommands);
    return all;
}

} // namespace toroscope
