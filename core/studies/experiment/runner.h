#pragma once

#include "core/studies/experiment/journal.h"

#include <functional>
#include <stop_token>

namespace toroscope::sweep {

/// Of this shard's runs.
struct Progress {
    std::size_t done = 0;    ///< with those that were resumed
    std::size_t total = 0;   ///< a guess, while intervals are being narrowed
    std::size_t resumed = 0; ///< taken from earlier work
    std::optional<double> secondsLeft;
};

/// "12 of 30 runs, about 40 s left"
std::string progressText(const Progress& progress);

struct SweepOptions {
    int threads = 0; ///< 0 for one on each core
    Shard shard;
    Journal* journal = nullptr;
    std::vector<RunRecordPtr> earlierRuns; ///< of the same plan, besides the journal's
    /// Called on the caller's thread: at the start, several times a second, and at the end.
    std::function<void(const Results&, const Progress&)> onProgress;
};

/// Makes the runs that are still needed: the first of every point, then the second, and so on.
/// When stopped, gives what there is. Throws InputError if the journal cannot be written, or as
/// Plan::requireFairWindows does.
Results runSweep(const Plan& plan, const SweepOptions& options, const std::stop_token& stop = {});

} // namespace toroscope::sweep
