#pragma once

#include "core/machine/machine.h"
#include "core/policy/allocate/allocator.h"

namespace toroscope {

/// Why the allocator refuses, in its own words: the last sentence of its walk. Empty if it has no
/// walk, or does not refuse.
std::string refusalOf(const Allocator& allocator, const MachinePtr& machine,
                      const Question& question);

} // namespace toroscope
