#pragma once

#include "core/machine/machine.h"

namespace toroscope {

// Words for a machine's hosts and groups.

/// "leaves", "tori", "switches", "blocks"
std::string pluralOf(std::string_view noun);
/// "1 leaf", "1,200 leaves"
std::string countedAs(std::int64_t count, std::string_view noun);

inline bool namesItsHosts(const Machine& machine) {
    return !machine.siteNameOf(0).empty();
}

/// Those that hold any of the units, which must ascend.
std::vector<int> hostsUnder(const Machine& machine, std::span<const PartId> units);
/// As Slurm writes them: "n[01-04,09]". Empty unless the machine names its hosts.
std::string siteHostList(const Machine& machine, std::span<const PartId> units);
/// "2 blocks: b0 and b3". Empty if the machine has no groups.
std::string groupsSpannedText(const Machine& machine, const Placement& placement);

} // namespace toroscope
