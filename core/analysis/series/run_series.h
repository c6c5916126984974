#pragma once

#include "core/analysis/series/failure_records.h"
#include "core/analysis/series/usage_integrals.h"

namespace toroscope::series {

/// A run's steps, read once and a few at a time into the forms that views over time need.
class RunSeries {
public:
    explicit RunSeries(const History& history);

    /// Reads up to `limit` more steps of `history`, a copy of any length of the same run. Returns
    /// whether all of its steps have now been read.
    bool read(const History& history, std::size_t limit);

    /// The longest copy seen.
    const History& history() const { return m_history; }
    /// The time of the last step read.
    Time readUntil() const { return m_history.after(m_read).time; }
    const JobRecords& jobs() const { return m_jobs; }
    const FailureRecords& failures() const { return m_failures; }
    const Placement& placementOf(const Stretch& stretch) const {
        return *m_history.steps()[stretch.started - 1].placement;
    }
    std::vector<UsageBin> bins(Time origin, Time width, Time until) const {
        return m_usage.bins(m_history.steps(), origin, width, until);
    }

private:
    History m_history;
    std::size_t m_read = 0;
    UsageIntegrals m_usage;
    JobRecords m_jobs;
    FailureRecords m_failures;
};

/// No run of this setup finishes its jobs sooner.
Time earliestEnd(const RunSetup& setup);

} // namespace toroscope::series
