#pragma once

#include "ui/model/worker/player.h"
#include "ui/model/worker/run_cache.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace toroscope {

/// The thread that owns the runs. Commands go in, and reports come out on that thread.
class Worker {
public:
    explicit Worker(std::function<void(Report)> deliver);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    /// A Load abandons any earlier one that is still reading its log.
    void send(Command command);
    void cancelLoading();

private:
    using Clock = std::chrono::steady_clock;
    struct Queued {
        Command command;
        std::stop_token stop;
    };

    void loop(const std::stop_token& stop);
    std::optional<Queued> nextCommand(const std::stop_token& stop);
    void obey(const command::Load& load, const std::stop_token& stop);
    void obey(const Command& command);
    void workOneSlice();
    void runTheClock();
    bool looksAhead() const { return m_lookAhead && m_player.hasRun() && !m_player.knowsAll(); }
    bool isBusy() const { return !m_player.isIdle() || looksAhead(); }
    Frame frame();
    void publish();

    std::function<void(Report)> m_deliver;
    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::deque<Queued> m_commands; ///< guarded by m_mutex
    std::stop_source m_loading;    ///< guarded by m_mutex

    // The rest is the worker thread's alone.
    RunCache m_cache;
    Player m_player;
    std::vector<Breakpoint> m_breakpoints;
    double m_speed = kFlatOut;
    bool m_playing = false;
    bool m_lookAhead = true;
    bool m_unpublished = false;
    std::optional<Time> m_loadGoal; ///< where a Load is still on its way to
    std::size_t m_commandsDone = 0;
    Clock::time_point m_lastTick;
    Clock::time_point m_lastFrame;

    std::jthread m_thread; ///< last, so that it stops before the rest goes
};

} // namespace toroscope
