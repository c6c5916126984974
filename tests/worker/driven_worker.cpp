#include "tests/worker/driven_worker.h"

namespace toroscope::test {

void DrivenWorker::send(Command command) {
    ++m_sent;
    m_worker.send(std::move(command));
}

Frame DrivenWorker::rest(Command command) {
    send(std::move(command));
    return frameWhere([](const Frame& frame) { return frame.activity == Activity::Paused; });
}

Frame DrivenWorker::load(Scenario shown, std::optional<Scenario> other) {
    return rest(command::Load{.shown = std::move(shown), .other = std::move(other)});
}

Frame DrivenWorker::frameWhere(const std::function<bool(const Frame&)>& holds) {
    std::unique_lock lock(m_mutex);
    await(lock, [&] { return m_frame.commandsDone == m_sent && holds(m_frame); });
    return m_frame;
}

void DrivenWorker::whileHeld(const std::function<void(Worker&)>& act) {
    std::unique_lock lock(m_mutex);
    m_holding = true;
    send(command::Pause{});
    await(lock, [this] { return m_held; });
    act(m_worker);
    m_holding = m_held = false;
    m_changed.notify_all();
}

void DrivenWorker::receive(Report report) {
    std::unique_lock lock(m_mutex);
    if (const auto* crash = std::get_if<Crashed>(&report)) m_crash = crash->message;
    if (const auto* loaded = std::get_if<Loaded>(&report)) m_frame = loaded->frame;
    if (const auto* frame = std::get_if<Frame>(&report)) {
        m_frame = *frame;
        m_held = m_holding && frame->commandsDone == m_sent;
    } else {
        m_reports.push_back(std::move(report));
    }
    m_changed.notify_all();
    m_changed.wait(lock, [this] { return !m_held; });
}

void DrivenWorker::await(std::unique_lock<std::mutex>& lock, const std::function<bool()>& done) {
    constexpr std::chrono::minutes kHung{3};
    if (!m_changed.wait_for(lock, kHung, [&] { return m_crash || done(); }))
        throw std::runtime_error("the worker hangs");
    if (m_crash) throw std::runtime_error("the worker crashed: " + *m_crash);
}

} // namespace toroscope::test
