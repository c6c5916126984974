#include "ui/model/run_model.h"

#include "ui/model/qt_text.h"
#include "ui/model/worker/worker.h"

namespace toroscope {

RunModel::RunModel(QObject* parent)
    : QObject(parent),
      m_worker(std::make_unique<Worker>([this](Report report) { post(std::move(report)); })) {
    m_sinceGlance.start();
}

RunModel::~RunModel() = default;

bool RunModel::isSettled() const {
    return m_frame.commandsDone == m_commandsSent && m_frame.activity != Activity::Travelling &&
           !m_frame.lookingAhead;
}

void RunModel::send(Command command) {
    ++m_commandsSent;
    m_worker->send(std::move(command));
}

void RunModel::cancelLoading() {
    m_worker->cancelLoading();
}

void RunModel::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    m_breakpoints = std::move(breakpoints);
    send(command::SetBreakpoints{m_breakpoints});
    emit breakpointsChanged();
}

// On the worker thread. A window that is behind skips frames, and never has a backlog of them.
void RunModel::post(Report report) {
    const std::scoped_lock lock(m_mutex);
    if (m_reports.empty()) {
        QMetaObject::invokeMethod(this, &RunModel::takeReports, Qt::QueuedConnection);
    } else if (std::holds_alternative<Frame>(report) &&
               std::holds_alternative<Frame>(m_reports.back())) {
        m_reports.pop_back();
    }
    m_reports.push_back(std::move(report));
}

void RunModel::takeReports() {
    std::deque<Report> reports;
    {
        const std::scoped_lock lock(m_mutex);
        reports.swap(m_reports);
    }
    for (Report& report : reports)
        take(report);
}

void RunModel::take(Report& report) {
    if (auto* frame = std::get_if<Frame>(&report)) {
        m_frame = std::move(*frame);
        announceFrame(isPaused());
    } else if (auto* load = std::get_if<Loaded>(&report)) {
        const Frame before = std::exchange(m_frame, std::move(load->frame));
        emit replaced(before.shown);
        emit loaded(load->ticket, load->warnings);
        announceFrame(true);
    } else if (const auto* failure = std::get_if<LoadFailed>(&report)) {
        emit loadFailed(failure->ticket, qText(failure->message));
    } else if (const auto* halt = std::get_if<Halted>(&report)) {
        emit halted(*halt);
    } else {
        emit crashed(qText(std::get<Crashed>(report).message));
    }
}

void RunModel::announceFrame(bool urgent) {
    constexpr int kGlanceGapMs = 250;
    emit frameChanged();
    if (!urgent && m_sinceGlance.elapsed() < kGlanceGapMs) return;
    m_sinceGlance.restart();
    emit glanceDue();
}

} // namespace toroscope
