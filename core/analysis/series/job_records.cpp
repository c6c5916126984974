#include "core/analysis/series/job_records.h"

#include <algorithm>

namespace toroscope::series {

JobRecords::JobRecords(const Workload& workload) : m_workload(workload) {
    // So that no single step pays for moving a long list.
    m_records.reserve(workload.jobs.size());
    m_arrivals.reserve(workload.jobs.size());
    m_stretches.reserve(workload.jobs.size());
}

void JobRecords::add(const Step& step) {
    ++m_added;
    if (!step.isAboutJob()) return;
    if (indexOf(step.job) >= m_records.size()) m_records.resize(indexOf(step.job) + 1);
    Record& record = m_records[indexOf(step.job)];

    if (step.kind == StepKind::Arrive) {
        record.arrived = m_added;
        m_arrivals.push_back(step.job);
    } else if (step.kind == StepKind::Start) {
        if (m_stretches.size() % kBlockStretches == 0) m_blocks.emplace_back();
        ++m_blocks.back().open;
        m_stretches.push_back({step.time, kNever, step.job, m_added, kNotYet, record.lastStretch});
        record.lastStretch = static_cast<std::int32_t>(m_stretches.size() - 1);
    } else if (step.releases()) {
        m_stretches[record.lastStretch].to = step.time;
        m_stretches[record.lastStretch].ended = m_added;
        m_stretches[record.lastStretch].endedBy = step.kind;
        m_stretches[record.lastStretch].undone = step.undoesStart;
        Block& block = m_blocks[record.lastStretch / kBlockStretches];
        --block.open;
        block.lastEnd = step.time;
    }
    if (step.endsJob()) {
        record.end = step.time;
        record.ended = m_added;
        record.killed = step.kind == StepKind::Kill;
    }
}

JobRecords::Record JobRecords::recordOf(JobId job) const {
    return indexOf(job) < m_records.size() ? m_records[indexOf(job)] : Record{};
}

JobState JobRecords::stateOf(JobId job, std::size_t step) const {
    const Record record = recordOf(job);
    if (record.arrived > step) return JobState::Future;
    if (record.ended <= step) return record.killed ? JobState::Killed : JobState::Finished;
    for (auto index = record.lastStretch; index >= 0; index = m_stretches[index].previous)
        if (const Stretch& stretch = m_stretches[index]; stretch.started <= step)
            return stretch.ended > step || stretch.endedBy == StepKind::Lift ? JobState::Running
                                                                             : JobState::Waiting;
    return JobState::Waiting;
}

JobStatus JobRecords::statusOf(JobId job, Moment moment) const {
    JobStatus status{stateOf(job, moment.step)};
    if (status.state == JobState::Future) return status;
    const Record record = recordOf(job);
    status.since = record.arrived;
    if (record.ended <= moment.step) {
        status.since = record.ended;
        status.end = record.end;
    }
    for (auto index = record.lastStretch; index >= 0; index = m_stretches[index].previous) {
        const Stretch& stretch = m_stretches[index];
        if (stretch.started > moment.step) continue;
        const bool over = stretch.ended <= moment.step;
        status.since = std::max(status.since, over ? stretch.ended : stretch.started);
        if (over && stretch.undone) continue;
        status.held += (over ? stretch.to : moment.time) - stretch.from;
        status.start = stretch.from;
        if (!over) continue;
        status.stops += stretch.endedBy == StepKind::Stop ? 1 : 0;
        status.preemptions += stretch.endedBy == StepKind::Preempt ? 1 : 0;
        status.moves += stretch.endedBy == StepKind::Lift ? 1 : 0;
    }
    status.wait = status.start.value_or(status.end.value_or(moment.time)) - m_workload[job].submit;
    return status;
}

std::vector<Stretch> JobRecords::stretchesOf(JobId job) const {
    std::vector<Stretch> stretches;
    for (auto index = recordOf(job).lastStretch; index >= 0; index = m_stretches[index].previous)
        stretches.push_back(m_stretches[index]);
    std::ranges::reverse(stretches);
    return stretches;
}

std::vector<JobSpan> JobRecords::spansOf(JobId job, Time until) const {
    const Record record = recordOf(job);
    if (record.arrived == kNotYet) return {};
    std::vector<JobSpan> spans;
    Time since = m_workload[job].submit;
    const auto continueTo = [&](Time time, bool running) {
        time = std::min(time, until);
        if (time <= since) return;
        spans.push_back({since, time, running});
        since = time;
    };
    for (const Stretch& stretch : stretchesOf(job)) {
        continueTo(stretch.from, false);
        continueTo(stretch.to, true);
    }
    continueTo(record.end, false);
    return spans;
}

} // namespace toroscope::series
