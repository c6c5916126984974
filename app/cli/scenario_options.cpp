#include "app/cli/scenario_options.h"

#include "core/scenario/scenario_file.h"

#include <fmt/core.h>

#include <iostream>

namespace toroscope::cli {
namespace {

std::string valueNameOf(SettingKind kind) {
    switch (kind) {
    case SettingKind::Choice: return "NAME";
    case SettingKind::Integer: return "N";
    case SettingKind::Seconds: return "SECONDS";
    case SettingKind::Sides: return "XxYxZ";
    case SettingKind::Links: return "LINKS";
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
        help += fmt::format("\n  {:<14}{}", choice.name, choice.help);
    return help;
}

} // namespace

void ScenarioOptions::addTo(std::vector<Option>& options) {
    options.push_back({.name = "SCENARIO",
                       .valueName = "FILE",
                       .help = "A scenario, or a bare log. Flags win over it.",
                       .take = [this](const std::string& path) { m_file = path; }});
    for (const Setting& setting : settingTable()) {
        const std::string flag = fmt::format("--{}", setting.name);
        options.push_back({flag, valueNameOf(setting.kind), helpOf(setting),
                           std::string(setting.group),
                           [this, &setting, flag](const std::string& text) {
                               m_overrides.push_back({std::string(setting.name), text, {flag}});
                           }});
    }
}

Scenario ScenarioOptions::load() const {
    if (m_file && m_file->empty()) throw InputError("the scenario's file name is empty");
    Scenario scenario = m_file ? openScenario(*m_file).scenario : Scenario{};
    scenario.apply(m_overrides);
    printWarnings(scenario.idleSettingWarnings());
    return scenario;
}

std::vector<std::filesystem::path> ScenarioOptions::inputsOf(const Scenario& scenario) const {
    std::vector<std::filesystem::path> inputs;
    if (m_file) inputs.push_back(*m_file);
    if (const auto log = scenario.logPath()) inputs.push_back(*log);
    return inputs;
}

void printWarnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings)
        std::cerr << "warning: " << warning << '\n';
}

} // namespace toroscope::cli
