#pragma once

#include "core/scenario/scenario.h"

namespace toroscope {

/// Those of a setting's choices that suit the rest of the scenario.
std::vector<SettingChoice> choicesFor(const Scenario& scenario, const Setting& setting);

/// Sets a value as a control does. A new network takes with it what it could not run with: an
/// allocator or a size of another kind of machine goes back to its default, and `custom` starts
/// from the present cabling. Empty text is the default. Throws InputError.
void chooseSetting(Scenario& scenario, std::string_view name, const std::string& text);

} // namespace toroscope
