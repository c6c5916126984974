#pragma once

#include "core/workload/slot_ledger.h"

namespace toroscope {

/// How many GPUs or cores a log's nodes have, as far as its jobs show.
struct NodeSizes {
    std::vector<int> sizeOfHost; ///< indexes into `sizes`
    std::vector<NodeSize> sizes;
    std::vector<NodeHistory> histories; ///< by host

    int of(int host) const { return sizes[sizeOfHost[host]].size; }
};

/// Hosts of one family, numbered from 0, are as large as the most that was in use on any of them,
/// unless that is plainly a flaw in the log, or most are plainly smaller. Gives the jobs their
/// shares. Throws Cancelled.
NodeSizes findNodeSizes(std::span<SlotUse> jobs, std::vector<int> familyOfHost,
                        const std::stop_token& stop);

} // namespace toroscope
