#pragma once

#include <span>
#include <string_view>

namespace toroscope {

/// A scheduler is an order for the queue and a rule for the jobs behind a blocked head.
struct Scheduler {
    enum class QueueOrder { Arrival, ShortestFirst };
    enum class BehindHead { Wait, Backfill, Start };

    std::string_view name;
    std::string_view help;
    QueueOrder order;
    BehindHead behindHead;
};

std::span<const Scheduler> schedulers();

/// Throws InputError for an unknown name.
const Scheduler& schedulerNamed(std::string_view name);

} // namespace toroscope
