#include "ui/model/choices.h"

#include "core/machine/switched/switched_machine.h"
#include "core/policy/allocate/registry.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/prepare_replay.h"
#include "core/scenario/program_settings.h"
#include "core/scenario/values.h"

#include <algorithm>

namespace toroscope {
namespace {

bool suitsNetwork(const Scenario& scenario, std::string_view allocator) {
    return allocator == kExternalAllocator ||
           std::ranges::count(kindOf(scenario).allocators, allocator, &AllocatorEntry::name) > 0;
}

/// A replay may leave its size to the log, which is not read here.
Dims sidesOf(const Scenario& scenario) {
    return sidesFrom("dims",
                     scenario.settings.given("dims").value_or(settingNamed("dims").usualDefault));
}

/// The links of the scenario's longest line, as `line-links` spells them.
std::string cablingOf(const Scenario& scenario) {
    Cabling cabling = cablingNamed(scenario.text("network")).value_or(Cabling::MultiTorus);
    if (cabling == Cabling::Crossbar) cabling = Cabling::MultiTorus;
    const int side = std::ranges::max(sidesOf(scenario));
    std::string text;
    for (const LineLink& link : makeLine(cabling, std::clamp(side, 2, kMaxSide)).links)
        text += (text.empty() ? "" : ", ") + linkName({link.low, link.high, 0});
    return text;
}

void followNetwork(Scenario& scenario) {
    if (kindOf(scenario).allocators.empty()) return;
    const std::string_view allocator = allocatorSettingOf(scenario);
    if (!suitsNetwork(scenario, scenario.text(allocator))) scenario.settings.unset(allocator);
    const Dims sides = sidesOf(scenario);
    if (cablingNamed(scenario.text("network")) &&
        (sides.size() > kAxes || std::ranges::max(sides) > kMaxSide))
        scenario.settings.unset("dims");
}

} // namespace

std::vector<SettingChoice> choicesFor(const Scenario& scenario, const Setting& setting) {
    if (setting.name != "allocator" && setting.name != "takeover") return setting.choices;
    std::vector<SettingChoice> choices;
    for (const AllocatorEntry& entry : kindOf(scenario).allocators)
        choices.push_back({entry.name, entry.help});
    choices.push_back(
        *std::ranges::find(setting.choices, kExternalAllocator, &SettingChoice::name));
    if (setting.name == "takeover" || !scenario.logPath()) return choices;
    // A flat machine has no allocator, so there the choice is only whether to replay.
    if (kindOf(scenario).allocators.empty()) choices = {{"first-fit", "Any free units"}};
    choices.push_back(*std::ranges::find(setting.choices, kAsLogged, &SettingChoice::name));
    return choices;
}

void chooseSetting(Scenario& scenario, std::string_view name, const std::string& text) {
    if (name == "network" && text == "custom" && !scenario.settings.isSet("line-links"))
        scenario.settings.set("line-links", cablingOf(scenario));
    const std::string network = scenario.text("network");
    if (text.empty()) {
        scenario.settings.unset(name);
    } else if (isCommandSetting(name)) {
        scenario.settings.set(name, text); // its folder is in view, and stays
    } else {
        scenario.apply(std::array{Override{std::string(name), text}});
    }
    if (name == "network") followNetwork(scenario);
    // It may have been only this setting that chose the network.
    if ((name == "topology-file" || name == "cluster") && text.empty())
        scenario.settings.set("network", network);
    if (name == "topology-file") {
        scenario.settings.unset("topology-name");
        if (!text.empty()) scenario.settings.unset("cluster");
    }
    if (name == "allocator" && !scenario.applies(name)) scenario.settings.unset(name);
    // A replay keeps the sizes and times of its log.
    if (name == "allocator" && isReplay(scenario))
        for (const std::string_view stretching : {"scale", "load"})
            scenario.settings.unset(stretching);
}

} // namespace toroscope
