#include "core/schedule/registry.h"

#include "core/base/input_error.h"

#include <algorithm>
#include <array>

namespace toroscope {
namespace {

using QueueOrder = Scheduler::QueueOrder;
using BehindHead = Scheduler::BehindHead;

constexpr std::array kSchedulers{
    Scheduler{"easy", "Later jobs may start early if they do not delay the first",
              QueueOrder::Arrival, BehindHead::Backfill},
    Scheduler{"fcfs", "Jobs start strictly in order of arrival", QueueOrder::Arrival,
              BehindHead::Wait},
    Scheduler{"sjf", "Jobs start strictly in order of estimated run time",
              QueueOrder::ShortestFirst, BehindHead::Wait},
    Scheduler{"out-of-order", "Every job that fits starts, whoever it delays", QueueOrder::Arrival,
              BehindHead::Start},
};

} // namespace

std::span<const Scheduler> schedulers() {
    return kSchedulers;
}

const Scheduler& schedulerNamed(std::string_view name) {
    const auto entry = std::ranges::find(kSchedulers, name, &Scheduler::name);
    if (entry == kSchedulers.end())
        throw InputError("there is no scheduler \"" + std::string(name) + "\"");
    return *entry;
}

} // namespace toroscope
