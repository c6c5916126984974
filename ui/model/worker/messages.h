#pragma once

#include "core/analysis/explain/breakpoints.h"
#include "core/engine/snapshot.h"
#include "core/scenario/scenario.h"

#include <limits>
#include <variant>

namespace toroscope {

/// Simulated seconds for each real one.
inline constexpr double kFlatOut = std::numeric_limits<double>::infinity();

enum class Direction : std::int8_t { Back = -1, Forward = 1 };

namespace command {

/// Replaces the runs. If that fails, they stay as they were.
struct Load {
    int ticket = 0;
    Scenario shown;
    std::optional<Scenario> other;
    enum class From { Start, SameTime } from = From::Start;
    std::optional<Time> at; ///< overrides `from`
    /// Then go on to the start of this job at that instant, to show its decision.
    std::optional<JobId> toStartOf;
    std::optional<bool> play; ///< whether to play on from there; by default, as before
    /// How many steps of the instant `at` to take; by default, all.
    std::optional<std::size_t> stepsInto;
};
struct Play {};
struct Pause {};
struct SetSpeed {
    double speed;
};
struct SetBreakpoints {
    std::vector<Breakpoint> breakpoints;
};
struct StepOnce {
    Direction direction;
};
/// To the end of the instant at or before `time`; kNever for the end of the run.
struct SeekTime {
    Time time;
};
struct SeekStep {
    std::size_t step;
};
/// To the nearest hit of any of these, if there is one.
struct Search {
    Direction direction;
    std::vector<Breakpoint> targets;
};
/// Whether to simulate past the cursor while there is nothing else to do. A Load turns it on.
struct LookAhead {
    bool on;
};

} // namespace command

using Command = std::variant<command::Load, command::Play, command::Pause, command::SetSpeed,
                             command::SetBreakpoints, command::StepOnce, command::SeekTime,
                             command::SeekStep, command::Search, command::LookAhead>;

enum class Activity : std::uint8_t { Paused, Playing, Travelling };

/// What the window draws.
struct Frame {
    SnapshotPtr shown;
    SnapshotPtr other; ///< null unless two runs are side by side
    Time clock{};      ///< past a snapshot's time when that run has ended and the other has not
    Activity activity = Activity::Paused;
    bool lookingAhead = false;
    double simulated = 0; ///< about how much of the runs is known, 0 to 1
    std::size_t commandsDone = 0;
};

struct Loaded {
    int ticket = 0;
    std::vector<std::string> warnings;
    Frame frame;
};

struct LoadFailed {
    int ticket = 0;
    std::string message; ///< empty if it was cancelled
};

/// A search or a play has ended at a breakpoint, or a search without finding one.
struct Halted {
    std::optional<Breakpoint> breakpoint;
    std::optional<JobId> job;
    std::string problem; ///< set if it ended since an external allocator failed at a probe
};

/// A fault of ours. The worker has dropped its runs, and awaits a Load.
struct Crashed {
    std::string message;
};

using Report = std::variant<Frame, Loaded, LoadFailed, Halted, Crashed>;

} // namespace toroscope
