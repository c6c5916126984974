#pragma once

#include "core/base/time.h"

#include <span>
#include <stop_token>
#include <vector>

namespace toroscope {

/// A logged job's GPUs or cores. Accounting gives their total, and not how many were on each node.
struct SlotUse {
    Time from{};
    Time until{}; ///< no later than `from` for a job that is not to be counted
    std::vector<int> hosts;
    int count = 0;           ///< at least one for each host
    std::vector<int> shares; ///< on each of `hosts`, as worked out
};

/// Nodes that are taken to be alike.
struct NodeSize {
    int size = 1;
    bool mayGrow = false;
};

/// What happened on one node.
struct NodeHistory {
    int starts = 0;
    int overloads = 0; ///< starts that found no room
    int peak = 0;
    bool wasShared = false;
};

/// Gives `jobs`, which are in order of start, their shares: even ones, unless a node then holds too
/// much and uneven ones avoid it. Where nothing does, the node's size grows if it may. `sizeOfHost`
/// has indexes into `sizes`. The result is by host. Throws Cancelled.
std::vector<NodeHistory> shareOutSlots(std::span<SlotUse> jobs, std::span<const int> sizeOfHost,
                                       std::span<NodeSize> sizes, const std::stop_token& stop);

/// The part of `count` that falls to one of so many hosts, if the first take what is left over.
inline int evenShare(int count, int hosts, int index) {
    return count / hosts + (index < count % hosts ? 1 : 0);
}

} // namespace toroscope
