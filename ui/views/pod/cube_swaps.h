#pragma once

#include "core/engine/snapshot.h"

namespace toroscope {

/// A job that a failure stopped, and that runs again with another cube in the broken one's place.
struct CubeSwap {
    JobId job{};
    int broken = 0;
    int spare = 0;
    bool keptTheRest = false; ///< no other cube of the job has changed

    bool operator==(const CubeSwap&) const = default;
};

/// Those whose cause is still down, the latest first.
std::vector<CubeSwap> cubeSwapsAt(const Snapshot& snapshot);

} // namespace toroscope
