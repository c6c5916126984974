#include "core/report/report.h"

#include "core/base/text.h"
#include "core/report/text_page.h"
#include "core/scenario/dated_settings.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

constexpr std::string_view kSettingsPreface =
    "# Settings\n\n"
    "<!-- Made by scripts/manual from core/scenario/setting_table.cpp. Edit that, and not this. "
    "-->\n\n"
    "Each setting is a key of a [scenario](scenarios.md), a flag of both programs (`--load 0.9`) "
    "and a control in the window, whose label is in brackets below. One that does not apply has no "
    "effect. `toroscope-cli settings` prints the same.\n\n"
    "The terms are explained in [the model](model.md), [the grid machine](grid-machine.md), "
    "[workloads](scenarios.md#workloads), [failures](scenarios.md#failures), "
    "[importing](importing.md), [replaying](replay.md) and [your own "
    "allocator](own-allocator.md).\n";

/// "0.01", "1,000,000" or "1e11"
std::string rangeEndText(double end) {
    if (end == 0x1p63) return "2^63 - 1";
    const double power = std::round(std::log10(end));
    if (end > 0 && (power > 7 || power < -3))
        return fmt::format("{:.6g}e{}", end / std::pow(10, power), power);
    return end < 1 ? fmt::format("{}", end) : withCommas(std::llround(end));
}

std::string allowedValuesText(const Setting& setting) {
    std::string range = rangeEndText(setting.range.min) + " to " + rangeEndText(setting.range.max);
    switch (setting.kind) {
    case SettingKind::Choice: return "a name below";
    case SettingKind::Integer: return range + ", whole";
    case SettingKind::Number: return range;
    case SettingKind::Seconds: return range + (takesDate(setting.name) ? " s, or a date" : " s");
    case SettingKind::Dimensions: return "sides, as 4x4x2";
    case SettingKind::Links: return "links, as 0-1, 0-2";
    case SettingKind::Axes: return "axes, or all";
    case SettingKind::Scale: return range + ", or fit";
    case SettingKind::Path: return setting.choices.empty() ? "a path" : "a path, or a name below";
    case SettingKind::Text: break;
    }
    return "a line of text";
}

std::string_view appliesText(const Setting& setting) {
    return setting.appliesWhen.empty() ? "Always" : setting.appliesWhen;
}

/// An allocator that suits only one kind of machine is marked so.
std::string choiceMeaning(const SettingChoice& choice) {
    const auto kinds = kindsWithAllocator(choice.name);
    if (kinds.size() != 1) return std::string(choice.help);
    return fmt::format("{} ({})", choice.help, kinds.front()->name);
}

std::vector<std::span<const Setting>> settingGroups() {
    std::vector<std::span<const Setting>> groups;
    for (auto rest = settingTable(); !rest.empty(); rest = rest.subspan(groups.back().size()))
        groups.push_back(rest.first(std::ranges::count(rest, rest.front().group, &Setting::group)));
    return groups;
}

} // namespace

std::string settingsText() {
    TextPage page;
    for (const Setting& setting : settingTable()) {
        page.heading(fmt::format("{} ({} > {})", setting.name, setting.group, setting.label));
        page.paragraph(setting.help);
        const std::string_view usual = setting.defaultInWords();
        page.paragraph(fmt::format("Values: {}. Default: {}. Applies: {}.",
                                   allowedValuesText(setting), usual.empty() ? "unset" : usual,
                                   lowerCase(appliesText(setting))));
        std::vector<TextPage::Row> rows;
        rows.reserve(setting.choices.size());
        for (const SettingChoice& choice : setting.choices)
            rows.push_back({"", std::string(choice.name), choiceMeaning(choice)});
        page.table(rows, "<<<");
    }
    return page.text();
}

std::string settingsMarkdown() {
    std::string text(kSettingsPreface);
    for (const std::span<const Setting> group : settingGroups()) {
        text += fmt::format("\n## {}\n\n| Setting | Meaning | Values | Default | Applies |\n"
                            "|---|---|---|---|---|\n",
                            group.front().group);
        for (const Setting& setting : group)
            text += fmt::format("| `{}` ({}) | {} | {} | {} | {} |\n", setting.name, setting.label,
                                setting.help, allowedValuesText(setting), setting.defaultInWords(),
                                appliesText(setting));
        for (const Setting& setting : group) {
            if (!setting.choices.empty())
                text += fmt::format("\n| `{}` | Meaning |\n|---|---|\n", setting.name);
            for (const SettingChoice& choice : setting.choices)
                text += fmt::format("| `{}` | {} |\n", choice.name, choiceMeaning(choice));
        }
    }
    return text;
}

} // namespace toroscope
