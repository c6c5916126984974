#include "core/engine/lost_work.h"

#include <algorithm>

namespace toroscope {

Time LostWork::workKept(JobId job) const {
    const auto found = m_progress.find(job);
    return found == m_progress.end() ? Time::zero() : found->second.kept;
}

std::optional<Time> LostWork::firstStart(JobId job) const {
    const auto found = m_progress.find(job);
    return found == m_progress.end() ? std::nullopt : std::optional(found->second.firstStart);
}

Time LostWork::timeHeld(JobId job) const {
    const auto found = m_progress.find(job);
    return found == m_progress.end() ? Time::zero() : found->second.held;
}

bool LostWork::isRedoing(JobId job) const {
    const auto found = m_progress.find(job);
    return found != m_progress.end() && found->second.caughtUpAt != kNever;
}

Time LostWork::noteStop(const RunningJob& running, Time now, Time done, const FailureModel& model) {
    Progress& progress = m_progress.try_emplace(running.job, Progress{running.start}).first->second;
    progress.held += now - running.start;
    progress.reached = std::max(progress.reached, done);
    if (model.onFailure != OnFailure::Resume) {
        progress.kept = Time::zero();
    } else if (model.checkpointInterval > Time::zero()) {
        progress.kept = done - done % model.checkpointInterval;
    } else {
        progress.kept = done;
    }
    return done - progress.kept;
}

void LostWork::noteStart(JobId job, Time now) {
    const auto found = m_progress.find(job);
    if (found == m_progress.end()) return;
    Progress& progress = found->second;
    if (progress.reached == progress.kept) return;
    progress.caughtUpAt = now + (progress.reached - progress.kept);
    m_redoing.emplace(progress.caughtUpAt, job);
}

void LostWork::moveCatchUps(const std::function<Time(JobId, Time)>& timeOfWork) {
    for (const auto& [time, job] : std::exchange(m_redoing, {})) {
        Progress& progress = m_progress.at(job);
        progress.caughtUpAt = timeOfWork(job, progress.reached);
        m_redoing.emplace(progress.caughtUpAt, job);
    }
}

void LostWork::endRedoing(JobId job) {
    Time& caughtUpAt = m_progress.at(job).caughtUpAt;
    m_redoing.erase({caughtUpAt, job});
    caughtUpAt = kNever;
}

} // namespace toroscope
