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

Time LostWork::restartOf(JobId job) const {
    const auto found = m_progress.find(job);
    return found == m_progress.end() ? Time::zero() : found->second.restart;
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
    // The last stop was charged a whole restart, of which this one may have spared it a part.
    const Time spared = std::max(progress.restart - (now - running.start), Time::zero());
    if (model.onFailure != OnFailure::Kill) progress.restart = model.restartTime;
    return done - progress.kept + progress.restart - spared;
}

void LostWork::noteStart(JobId job, Time now) {
    const auto found = m_progress.find(job);
    if (found == m_progress.end()) return;
    Progress& progress = found->second;
    const Time behind = progress.restart + (progress.reached - progress.kept);
    if (behind == Time::zero()) return;
    progress.caughtUpAt = now + behind;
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
