#pragma once

#include "core/base/input_error.h"
#include "core/base/time.h"

#include <filesystem>
#include <optional>
#include <stop_token>
#include <vector>

namespace toroscope {

inline constexpr std::size_t kMostFaults = 200'000;

struct RecordedFault {
    std::string target; ///< as the list names it
    Time start{};
    std::optional<Time> duration; ///< absent if it never ends
    int line = 0;                 ///< 0 in JSON
};

/// The faults that a machine had, in order of start. Those of one node may overlap.
struct FaultList {
    enum class Targets : std::uint8_t { Nodes, Links, Either };
    /// Dates count from 1970, and zoned ones are in UTC.
    enum class Clock : std::uint8_t { Elapsed, Dates, ZonedDates };

    std::vector<RecordedFault> faults;
    Targets targets = Targets::Nodes;
    Clock clock = Clock::Elapsed;
};

/// Reads a table with a fault on each row, or a JSON list of `fault_start` and `fault_end` events
/// with times in days. Throws InputError or Cancelled.
FaultList readFaultList(const std::filesystem::path& path, const std::stop_token& stop = {});

} // namespace toroscope
