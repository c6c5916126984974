#pragma once

#include "core/engine/snapshot.h"

#include <string>

namespace toroscope {

/// What there is to say of one moment of a run.
struct RunFacts {
    enum class Obstacle {
        Unknown,
        TooFewUnits,
        NoShape,
        NoLinks,
        FailedLink,
        AsLogged,
        Maintenance,
        HeldBack
    };

    RunStatus status = RunStatus::Running;
    bool isAtLimit = false; ///< it is halted, and not by its allocator
    bool hasBegun = true;
    std::string event; ///< what has just happened, such as "job 3 starts"; may be empty
    std::string_view noun = "unit";
    int units = 1;
    int busy = 0;
    int free = 0;
    int waiting = 0;
    int needed = 0;         ///< by the first job in the queue
    bool needsShape = true; ///< or else only to be near each other
    Obstacle obstacle = Obstacle::Unknown;
    int unitsOut = 0;
    int linksOut = 0;
    int switchesOut = 0;
    int cutOff = 0; ///< units that work, below those switches
    int finished = 0;
    int killed = 0;
    int stranded = 0;
    int timedOut = 0;      ///< among the killed
    int moving = 0;        ///< jobs that were moved earlier, and do not yet work again
    bool isInMove = false; ///< a job has left one place, and not yet taken the other
};

RunFacts factsOf(const Snapshot& shown);

/// In words that a student knows, such as "Half the machine is busy. 74 jobs wait; the first needs
/// 288 units and only 251 are free."
std::string nowText(const RunFacts& facts);

} // namespace toroscope
