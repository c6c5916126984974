#pragma once

#include "core/policy/allocate/outlook.h"
#include "core/policy/allocate/switched/room_rule.h"

#include <vector>

namespace toroscope::keep_room {

/// Plays the front of the queue forward, in order and on the estimates, to see what a choice would
/// cost it. For speed it ignores links, and places only boxes of consecutive positions.
class Rehearsal {
public:
    /// The question must have an outlook.
    Rehearsal(const Machine& machine, const RoomRule& rule, const Question& question);

    /// As the job that is asked about finds them.
    RoomRule::Surroundings surroundings() const;
    int queuedJobs() const { return static_cast<int>(m_queued.size()); }
    /// With the job at `box`: the mean wait of the queued jobs and then, at half their weight, of
    /// an eighth, a quarter and a half of the machine, which stand in for jobs yet to come.
    Time meanWait(const PositionSets& box);

private:
    struct Queued {
        Orientations orientations;
        int units;
        Time length;
    };
    struct Stage {
        Time now{};
        Planes free{};
        int freeUnits = 0;       ///< or more, if some that were given back are draining
        std::vector<Hold> holds; ///< latest first
    };

    void addIfItCanRun(std::vector<Queued>& jobs, const Dims& shape, Time length) const;
    void take(const PositionSets& box, Time length);
    void waitForRoom(const Queued& job);
    PositionSets bestBoxFor(const Queued& job) const;

    const Machine& m_machine;
    const RoomRule& m_rule;
    Time m_length;
    Planes m_working;
    std::vector<Queued> m_queued;
    std::vector<Queued> m_largeBoxes;
    Stage m_opening;
    Stage m_stage;
};

} // namespace toroscope::keep_room
