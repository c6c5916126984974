#pragma once

#include "core/base/shared_log.h"
#include "core/policy/schedule/scheduler.h"

#include <array>
#include <string_view>

namespace toroscope {

/// Where the machine went: every unit-second falls in exactly one class.
enum class Capacity : std::uint8_t {
    Used,
    Rounding,
    Redone,
    Down,
    NoDemand,
    TooFewUnits,
    NoShape,
    NoLinks,
    FailedLink,
    AsLogged,    ///< in a replay, enough units were free for the head, but the log starts it later
    Maintenance, ///< a planned window held the head back
    Moving,      ///< held by jobs that have been moved, and do not yet work again
    HeldBack,    ///< the head fitted, but a user's scheduler left it waiting
};

/// The classes that any run can have. The others are reported only where they can occur.
inline constexpr std::array<std::string_view, 9> kCapacityNames{
    "used",          "rounding", "redone",   "down",       "no-demand",
    "too-few-units", "no-shape", "no-links", "failed-link"};

/// A figure for each Capacity, in the order of the enum.
using CapacityShares = std::array<double, kCapacityNames.size() + 4>;

std::string_view nameOf(Capacity capacity);

double utilizationOf(const CapacityShares& shares);

/// What the units were doing over a stretch of time in which nothing changed.
struct Usage {
    std::int32_t used = 0;
    std::int32_t rounding = 0;
    std::int32_t redone = 0;
    std::int32_t moving = 0;
    std::int32_t down = 0;
    std::int32_t waitingJobs = 0;
    Capacity idle = Capacity::NoDemand; ///< the class of all the other units

    int held() const { return used + rounding + redone + moving; }
    /// Adds `weight` times the units of each class.
    void addTo(CapacityShares& sums, int unitCount, double weight) const;
    bool operator==(const Usage&) const = default;
};

enum class StepKind : std::uint8_t {
    Arrive,
    Start,
    Finish,
    Kill,
    Communicate, ///< on a grid, the job begins to load the links
    Stop,        ///< a failure is about to take a part of this job, which returns to the queue
    Preempt,     ///< the job returns to the queue, to make room for another
    Lift,        ///< the job leaves its place, and starts in another at this same instant
    Settle,      ///< a moved job's migration time is over
    CatchUp,     ///< the job has redone the work that a failure lost
    Fail,
    Drain, ///< also when a maintenance window opens
    Repair,
    Announce, ///< schedulers learn of the maintenance windows that are announced at this time
    TooLate,  ///< the job, at the head of the queue, can no longer end before the next window
    Ignore,   ///< an event that could not apply, such as killing a job that had finished
    TakeOver, ///< a replay leaves its log, and the scheduler and allocator decide from here on
    End,      ///< the last step of every run
};

/// One change of state. A run is a sequence of these, and a moment in it is a count of them.
struct Step {
    Time time{};
    StepKind kind = StepKind::Arrive;
    StartedBy startedBy = StartedBy::Head;
    bool overruled = false;
    /// A preemption at the instant of the job's first start, which is then no start: the job has
    /// lost nothing, and its wait goes on.
    bool undoesStart = false;
    /// The parts are nodes that a change in the links has cut off, or joined up again.
    bool ofCutOff = false;
    JobId job{};
    std::int32_t event = -1; ///< index into RunSetup::events, when one caused this step
    Usage before;            ///< from the previous step until this one
    PlacementPtr placement;  ///< taken by a start; given back by any other step that has one
    /// Those that fail, drain or are repaired; for a job that a failure stops or kills, the cause.
    std::shared_ptr<const PartList> parts;

    bool isAboutJob() const { return kind <= StepKind::CatchUp; }
    bool preempts() const { return kind == StepKind::Preempt && !undoesStart; }
    bool endsJob() const { return kind == StepKind::Finish || kind == StepKind::Kill; }
    /// It was killed at the end of the time that it asked for.
    bool timesOut() const { return kind == StepKind::Kill && !parts && event < 0; }
    /// The job is in the queue after it.
    bool queuesJob() const { return kind == StepKind::Arrive || (releases() && !endsJob()); }
    bool releases() const { return placement && kind != StepKind::Start; }
};

using StepLog = SharedLog<Step>;

} // namespace toroscope
