#include "core/analysis/series/run_series.h"

#include <algorithm>

namespace toroscope::series {

RunSeries::RunSeries(const History& history)
    : m_history(history), m_usage(*history.setup()), m_jobs(*history.setup()->workload),
      m_failures(history.setup()->machine->unitCount()) {}

bool RunSeries::read(const History& history, std::size_t limit) {
    const std::size_t wanted = history.steps().size();
    if (wanted > m_history.steps().size()) m_history = history;
    for (; m_read < wanted && limit > 0; ++m_read, --limit) {
        const Step& step = m_history.steps()[m_read];
        m_usage.add(step);
        m_jobs.add(step);
        m_failures.add(step, m_jobs, m_history.steps());
    }
    return m_read >= wanted;
}

Time earliestEnd(const RunSetup& setup) {
    const Workload& workload = *setup.workload;
    Time end = setup.start();
    double unitSeconds = 0;
    for (const Job& job : workload.jobs) {
        end = std::max(end, job.submit + job.run);
        unitSeconds += workload.requests[job.request].units * toSeconds(job.run);
    }
    const double packed = std::min(unitSeconds / setup.machine->unitCount(), kMaxSeconds);
    return std::max(end, setup.start() + fromSeconds(packed));
}

} // namespace toroscope::series
