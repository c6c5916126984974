#include "app/common/setting_options.h"

#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/scenario/prepare_program.h"
#include "core/scenario/several_files.h"
#include "core/scenario/values.h"

#include <fmt/core.h>

#include <iostream>

namespace toroscope::cli {
namespace {

std::string valueNameOf(const Setting& setting) {
    switch (setting.kind) {
    case SettingKind::Choice: return setting.isSwitch() ? "true|false" : "NAME";
    case SettingKind::Integer: return "N";
    case SettingKind::Seconds: return "SECONDS";
    case SettingKind::Dimensions: return "XxYxZ";
    case SettingKind::Links: return "LINKS";
    case SettingKind::Axes: return "AXES";
    case SettingKind::Path: return setting.choices.empty() ? "PATH" : "FILE";
    case SettingKind::Text: return "TEXT";
    case SettingKind::Number:
    case SettingKind::Scale: break;
    }
    return "NUMBER";
}

std::string helpOf(const Setting& setting) {
    std::string help(setting.help);
    if (const auto usual = setting.defaultInWords(); !usual.empty())
        help += fmt::format(" [{}]", usual);
    for (const SettingChoice& choice : setting.choices)
        help += fmt::format("\n  {:<15}{}", choice.name, choice.help);
    return help;
}

} // namespace

void addSettingOptions(std::vector<Option>& options, std::vector<Override>& overrides) {
    for (const Setting& setting : settingTable()) {
        const std::string flag = fmt::format("--{}", setting.name);
        options.push_back({flag, valueNameOf(setting), helpOf(setting), std::string(setting.group),
                           [&overrides, &setting, flag](const std::string& text) {
                               const bool isBare = setting.isSwitch() && text.empty();
                               overrides.push_back(
                                   {std::string(setting.name), isBare ? "true" : text, {flag}});
                           }});
    }
}

void takeTopologyArgument(std::optional<std::filesystem::path>& file,
                          const std::optional<std::filesystem::path>& secondFile,
                          std::vector<Override>& flags) {
    if (!file) return;
    std::vector files{*file};
    if (secondFile) files.push_back(*secondFile);
    CombinedFiles combined = combineFiles(files, flags);
    file = std::move(combined.file);
    flags = std::move(combined.overrides);
}

void addAllowCommandOption(std::vector<Option>& options, bool& allowed) {
    options.push_back(
        {"--allow-command", "",
         "Run the file's allocator-command and scheduler-command. They can do all that you can.",
         "Policy", [&allowed](const std::string&) { allowed = true; }});
}

std::shared_ptr<ProgramHost> programHostFor(std::span<const Override> flags, bool allowed) {
    auto host = std::make_shared<ProgramHost>(ProgramHost::Use::Batch,
                                              [](std::string_view text) { std::cerr << text; });
    allowGivenCommand(*host, flags);
    if (allowed) host->allowEvery();
    return host;
}

Time timeOnClock(const RunSetup& setup, const std::string& text) {
    if (const auto time = parseClock(setup, text); time && !parseNumber(text)) return *time;
    return blaming({"--at"}, [&] { return secondsFrom("time", text); });
}

} // namespace toroscope::cli
