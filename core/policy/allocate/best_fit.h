#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

inline constexpr std::string_view kBestFitSlots = "best-fit";

/// For nodes with slots and no network: the fullest nodes that have room, so that whole nodes stay
/// free. It finds a place wherever there is one.
AllocatorPtr makeBestFitSlots(const AllocatorContext& context);

} // namespace toroscope
