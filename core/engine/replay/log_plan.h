#pragma once

#include "core/base/random.h"
#include "core/engine/replay/node_map.h"
#include "core/workload/job_log.h"

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

namespace toroscope {

/// Where a record departs from what a machine can do.
enum class LogFlaw : std::uint8_t {
    // The job is left out.
    NoStart,
    NoNodes,
    UnknownNode,
    SharesNodes,
    NoBox,
    NoWiring,
    // The job is mended.
    StartsEarly,
    EndsLate,
    NoTorus,
    Suspended,
};

struct PlannedRecord {
    struct Flaw {
        LogFlaw kind;
        std::string cause; ///< follows "job 7 "
    };

    struct Stretch {
        Time start{};
        Time run{};
        PlacementPtr placement;
    };

    Time submit{};
    /// More than one if it was suspended for other jobs. None if it is left out, for the last of
    /// its flaws.
    std::vector<Stretch> stretches;
    std::vector<Flaw> flaws;
};

/// For logs that do not say which jobs were tori.
struct TorusDraw {
    Random random;
    double fraction = 0;
};

/// Also finds "n1" by "n1.site.org", and the other way round.
std::optional<PartId> hostByEitherName(const NodeMap& hosts, std::string_view name);

/// Lays every runnable record of `log` on the machine, in order of start, so that no two collide.
/// Where units are slots, `hosts` numbers the nodes. The result is by record. Throws Cancelled.
std::vector<PlannedRecord> planLog(const JobLog& log, const Machine& machine, const NodeMap& hosts,
                                   const TorusDraw& tori, const std::stop_token& stop);

} // namespace toroscope
