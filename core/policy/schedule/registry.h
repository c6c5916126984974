#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace toroscope {

class Scheduler;

struct SchedulerEntry {
    std::string_view name;
    std::string_view help;
    std::unique_ptr<Scheduler> (*make)();
};

template <typename Class>
std::unique_ptr<Scheduler> makeScheduler() {
    return std::make_unique<Class>();
}

std::span<const SchedulerEntry> schedulers();

/// Throws InputError for an unknown name.
const SchedulerEntry& schedulerNamed(std::string_view name);

} // namespace toroscope
