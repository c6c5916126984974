#pragma once

#include "ui/model/worker/worker.h"

#include <algorithm>
#include <atomic>

namespace toroscope::test {

/// A Worker, and the reports that it has made. Nothing here waits for a set time.
class DrivenWorker {
public:
    void send(Command command);
    /// Sends the command, and returns the frame in which the worker has come to rest.
    Frame rest(Command command);
    Frame load(Scenario shown, std::optional<Scenario> other = {});
    /// The latest frame, once every command has been taken and `holds` is true of it.
    Frame frameWhere(const std::function<bool(const Frame&)>& holds);
    /// Calls `act` while the worker is stuck in a report, and so can take no command.
    /// A run must be loaded.
    void whileHeld(const std::function<void(Worker&)>& act);

    /// Waits for the earliest report of this kind that has not been taken yet.
    template <typename Kind>
    Kind take() {
        const auto isKind = [](const Report& each) { return std::holds_alternative<Kind>(each); };
        std::unique_lock lock(m_mutex);
        await(lock, [&] { return std::ranges::any_of(m_reports, isKind); });
        const auto found = std::ranges::find_if(m_reports, isKind);
        Kind report = std::get<Kind>(std::move(*found));
        m_reports.erase(found);
        return report;
    }

private:
    void receive(Report report);
    /// Throws if the worker crashes or hangs.
    void await(std::unique_lock<std::mutex>& lock, const std::function<bool()>& done);

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::vector<Report> m_reports; ///< all but frames
    Frame m_frame;
    std::optional<std::string> m_crash;
    std::atomic<std::size_t> m_sent = 0;
    bool m_holding = false;
    bool m_held = false;
    Worker m_worker{[this](Report report) { receive(std::move(report)); }};
};

} // namespace toroscope::test
