#pragma once

#include "ui/model/worker/messages.h"

#include <QElapsedTimer>
#include <QObject>

#include <deque>
#include <mutex>

namespace toroscope {

class Worker;

/// The GUI thread's end of the worker: commands go through it, and it holds the frame on screen.
class RunModel : public QObject {
    Q_OBJECT

public:
    explicit RunModel(QObject* parent = nullptr);
    ~RunModel() override;

    const Frame& frame() const { return m_frame; }
    /// Null until a run has loaded.
    const SnapshotPtr& shown() const { return m_frame.shown; }
    bool isPaused() const { return m_frame.activity == Activity::Paused; }
    /// Whether the frame reflects every command sent, and nothing is under way but playing.
    bool isSettled() const;

    void send(Command command);
    void cancelLoading();

    const std::vector<Breakpoint>& breakpoints() const { return m_breakpoints; }
    void setBreakpoints(std::vector<Breakpoint> breakpoints);

signals:
    // On a load these three are sent in this order, with the new frame in place.
    void replaced(toroscope::SnapshotPtr before);
    void loaded(int ticket, const std::vector<std::string>& warnings);
    void frameChanged();

    void loadFailed(int ticket, const QString& message);
    /// For text, which is slow to lay out and to read: each frame at rest, else a few a second.
    void glanceDue();
    void halted(const toroscope::Halted& halted);
    void breakpointsChanged();
    void crashed(const QString& message);

private:
    void post(Report report);
    void takeReports();
    void take(Report& report);
    void announceFrame(bool urgent);

    Frame m_frame;
    std::size_t m_commandsSent = 0;
    std::vector<Breakpoint> m_breakpoints;
    QElapsedTimer m_sinceGlance;
    std::mutex m_mutex;
    std::deque<Report> m_reports;     ///< guarded by m_mutex
    std::unique_ptr<Worker> m_worker; ///< last, so that it stops first
};

} // namespace toroscope
