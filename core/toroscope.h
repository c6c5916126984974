#pragma once

// The public interface of the library. Every other header is internal and may change.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace toroscope {

/// The figures of `toroscope-cli run`. Times are seconds, and shares run from 0 to 1.
struct Metrics {
    std::string status; ///< "finished" or "cannot-cope"
    int jobsRead = 0;
    int jobsSkipped = 0;
    int jobsRejected = 0;
    int jobsCompleted = 0;
    int jobsKilled = 0;
    double utilization = 0;
    double makespan = 0;
    double meanWait = 0;
    double p95Wait = 0;
    double meanTimeRunning = 0;
    double meanTurnaround = 0;
    double meanBoundedSlowdown = 0;
    int linkFailures = 0;
    int unitFailures = 0;
    int jobFailures = 0;
    double lostUnitHours = 0;               ///< work that failures undid
    std::map<std::string, double> capacity; ///< where the machine went, such as "no-links"
    std::string cause;                      ///< why the run cannot cope, if so
    std::vector<std::string> strandedJobs;  ///< the ids of the jobs that it left unfinished
    std::vector<std::string> warnings;
    /// Without the tail, in which the machine only empties; empty if all jobs arrive at once.
    std::optional<double> utilizationToLastArrival;
};

/// Runs a scenario file or a log to its end; with an empty path, the defaults. `settings`, such as
/// {{"network", "torus"}}, win over the file's. Safe to call from several threads at once.
/// Bad input throws std::runtime_error, whose message names the file, the line and the cause.
Metrics runScenario(const std::filesystem::path& file,
                    const std::map<std::string, std::string>& settings = {});

/// Such as "0.1.0".
std::string_view version();

} // namespace toroscope
