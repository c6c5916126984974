#pragma once

#include "core/scenario/settings.h"

namespace toroscope::collective {

/// An all-reduce among the nodes of a row or a rectangle, and what its links cost.
struct AllReduceRequest {
    static constexpr SettingRange kColumns{2, 8};
    static constexpr SettingRange kRows{1, 8};
    static constexpr SettingRange kKilobytes{1, 1e6};
    static constexpr SettingRange kLatency{0, 1000};
    static constexpr SettingRange kBandwidth{1, 1000};

    int columns = 4;
    int rows = 4;
    int kilobytes = 1600; ///< that each node has to add, of 1,000 bytes each
    int latency = 2;      ///< µs for any message to cross a link
    int bandwidth = 10;   ///< GB/s each way, which is kB/µs

    bool operator==(const AllReduceRequest&) const = default;
};

} // namespace toroscope::collective
