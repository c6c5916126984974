#include "app/common/setting_options.h"

#include <fmt/core.h>

namespace toroscope::cli {
namespace {

std::string valueNameOf(SettingKind kind) {
    switch (kind) {
    case SettingKind::Choice: return "NAME";
    case SettingKind::Integer: return "N";
    case SettingKind::Seconds: return "SECONDS";
    case SettingKind::Dimensions: return "XxYxZ";
    case SettingKind::Links: return "LINKS";
    case SettingKind::Axes: return "AXES";
    case SettingKind::Path: return "FILE";
    case SettingKind::Number:
    case SettingKind::Scale: break;
    }
    return "NUMBER";
}

std::string helpOf(const Setting& setting) {
    std::string help(setting.help);
    if (!setting.usualDefault.empty()) help += fmt::format(" [{}]", setting.usualDefault);
    for (const SettingChoice& choice : setting.choices)
        help += fmt::format("\n  {:<15}{}", choice.name, choice.help);
    return help;
}

} // namespace

void addSettingOptions(std::vector<Option>& options, std::vector<Override>& overrides) {
    for (const Setting& setting : settingTable()) {
        const std::string flag = fmt::format("--{}", setting.name);
        options.push_back({flag, valueNameOf(setting.kind), helpOf(setting),
                           std::string(setting.group),
                           [&overrides, &setting, flag](const std::string& text) {
                               overrides.push_back({std::string(setting.name), text, {flag}});
                           }});
    }
}

} // namespace toroscope::cli
