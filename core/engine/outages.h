#pragma once

#include "core/base/random.h"
#include "core/engine/run_setup.h"

#include <map>
#include <set>

namespace toroscope {

/// The parts that are out of service, and until when: kNever for good.
class Outages {
public:
    const std::map<PartId, Time>& until() const { return m_until; }
    bool has(PartId part) const { return m_until.contains(part); }
    Time nextRepair() const { return m_byEnd.empty() ? kNever : m_byEnd.begin()->first; }
    PartList dueAt(Time time) const;
    PartList forGood() const { return dueAt(kNever); }

    /// An outage that is already under way ends at the later of the two times.
    void add(PartId part, Time end);
    void remove(PartId part);

private:
    std::map<PartId, Time> m_until;
    std::set<std::pair<Time, PartId>> m_byEnd;
};

/// A Poisson process of strikes over all links or all hosts. A strike on a part that is already
/// down does nothing, which leaves each working part failing at its rate, at times that depend on
/// nothing that happens in the run.
class FailureGenerator {
public:
    enum class Target { Links, Units };

    FailureGenerator(const RunSetup& setup, Target target);

    Time time() const { return m_time; }
    /// A link, or the first unit of a host.
    PartId part() const { return m_part; }
    void advance();

private:
    std::shared_ptr<const std::vector<PartId>> m_parts;
    Random m_random;
    double m_meanGap = 0;
    Time m_time = kNever;
    PartId m_part = 0;
};

/// When a run with random failures gives up: once it has taken 20 times what it should.
Time patienceLimit(const RunSetup& setup);

} // namespace toroscope
