#pragma once

#include "core/analysis/whatif/effects.h"
#include "core/base/share_listener.h"

#include <functional>
#include <stop_token>
#include <vector>

namespace toroscope {

inline constexpr int kDefaultRepeats = 16;
inline constexpr int kMostRepeats = 1000;

/// One repeat: where each of its sides sets out from.
struct RepeatStart {
    Yardstick yardstick;
    /// Side 0 is the run with no change, and side N has the Nth. Called from any thread.
    std::function<Simulation(std::size_t side)> stateOf;
};

/// What is to be repeated. It holds all that it needs, so it may go to another thread.
struct RepeatPlan {
    std::size_t changes = 1;
    bool isExact = false;                           ///< one undisturbed pair is the answer
    std::function<RepeatStart(int number)> startOf; ///< null if the sides are the same run
    Variation variation = Variation::None;
    std::vector<MachinePtr> machines; ///< of each side, where their settings may differ
    std::string_view unitNoun = "unit";
};

struct RepeatOptions {
    int repeats = kDefaultRepeats;
    int threads = 0; ///< 0 for one a core

    // These are called from any of the threads, but by one at a time.
    /// After each repeat, in the order of their numbers.
    std::function<void(const std::vector<Effects>&)> onRepeat;
    /// Many times in each run.
    ShareListener onProgress;
};

/// The effects of each change, which are the same on any number of threads. Throws Cancelled, and
/// ProgramFailed if an external allocator fails.
std::vector<Effects> runRepeats(const RepeatPlan& plan, const RepeatOptions& options,
                                const std::stop_token& stop = {});

} // namespace toroscope
