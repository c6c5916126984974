#pragma once

#include "core/machine/machine.h"

#include <QString>
#include <string>
#include <vector>

// The window's words for a machine's parts, which differ from kind to kind.

namespace toroscope {

/// "Chip"
QString unitTitle(const Machine& machine);
/// What its parts other than units are: none, "link", "switch" or both.
std::vector<std::string_view> linkNounsOf(const Machine& machine);
/// "links", "switches" or "links or switches"
std::string linksWord(const Machine& machine);
/// "unit or link", "node", "chip, link or switch"
std::string anyPartWord(const Machine& machine);
/// Whether jobs use the part without holding it, so that it is never free or taken.
bool isSharedPart(const Machine& machine, PartId part);
/// Whether the machine gives every job a shape, out of its groups or inside one of them.
bool cutsSlices(const Machine& machine);
/// Whether its network has that one of the settings that only some have.
bool machineHas(const Machine& machine, std::string_view setting);

} // namespace toroscope
