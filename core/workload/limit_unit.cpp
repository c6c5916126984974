#include "core/workload/log_repairs.h"

#include "core/base/text.h"
#include "core/workload/column_map.h"

#include <fmt/core.h>

namespace toroscope {
namespace {

/// The shares of the jobs with limits, were those in some unit.
struct LimitUse {
    double overran = 0;
    double cameNear = 0; ///< used a tenth or more

    LimitUse(std::span<const LogRecord> records, double unit) {
        double jobs = 0;
        for (const LogRecord& record : records) {
            if (record.run <= Time::zero() || record.estimate <= Time::zero()) continue;
            const double used = toSeconds(record.run) / (toSeconds(record.estimate) * unit);
            ++jobs;
            // A job that is stopped takes a while to end.
            overran += used > 1.5 ? 1 : 0;
            cameNear += used >= 0.1 ? 1 : 0;
        }
        if (jobs == 0) return;
        overran /= jobs;
        cameNear /= jobs;
    }
};

} // namespace

double evidentLimitUnit(std::span<const LogRecord> records, std::string_view title) {
    const double overran = LimitUse(records, 1).overran;
    const bool mostly = overran > 0.5;
    // Many jobs end within seconds, below even a limit that is misread. A mere estimate, though,
    // may often be too low.
    const bool isLimit = lowerCase(title).find("estimate") == std::string::npos;
    if (!mostly && (!isLimit || overran < 0.2)) return 1;
    for (const double unit : {60.0, 3600.0}) {
        const LimitUse use(records, unit);
        if (use.overran > 0.02) continue;
        if (use.cameNear >= 0.05) return unit;
        break;
    }
    constexpr double kWildGuess = 7;
    if (!mostly || (!isLimit && LimitUse(records, kWildGuess).overran <= 0.5)) return 1;
    throw InputError(fmt::format("most estimates in column {} are far below their run times, so "
                                 "one of the two is not in seconds; choose estimate-unit=min, h or "
                                 "s, or a run-unit{}",
                                 inQuotes(title), kWhereToMapColumns));
}

} // namespace toroscope
