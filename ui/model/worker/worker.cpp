#include "ui/model/worker/worker.h"

#include "core/base/error_text.h"
#include "core/policy/external/fault.h"

#include <algorithm>

namespace toroscope {
namespace {

constexpr std::chrono::milliseconds kFrameGap{33};
/// While only the progress bar moves.
constexpr std::chrono::milliseconds kProgressGap{150};

template <typename... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};
template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

/// A seek that a later one makes pointless, as when the timeline is scrubbed.
bool isSeek(const Command& command) {
    return std::holds_alternative<command::SeekTime>(command) ||
           std::holds_alternative<command::SeekStep>(command);
}

} // namespace

Worker::Worker(std::function<void(Report)> deliver)
    : m_deliver(std::move(deliver)), m_thread([this](const std::stop_token& stop) { loop(stop); }) {
}

Worker::~Worker() {
    cancelLoading();
}

void Worker::send(Command command) {
    const std::scoped_lock lock(m_mutex);
    if (std::holds_alternative<command::Load>(command)) std::exchange(m_loading, {}).request_stop();
    m_commands.push_back({std::move(command), m_loading.get_token()});
    m_wake.notify_one();
}

void Worker::cancelLoading() {
    const std::scoped_lock lock(m_mutex);
    m_loading.request_stop();
}

std::optional<Worker::Queued> Worker::nextCommand(const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    const auto hasCommand = [this] { return !m_commands.empty(); };
    if (!isBusy() && m_playing) {
        m_wake.wait_until(lock, stop, m_lastTick + kFrameGap, hasCommand);
    } else if (!isBusy() && !m_unpublished) {
        m_wake.wait(lock, stop, hasCommand);
    }
    while (m_commands.size() > 1 && isSeek(m_commands[0].command) &&
           isSeek(m_commands[1].command)) {
        m_commands.pop_front();
        ++m_commandsDone;
    }
    if (m_commands.empty()) return std::nullopt;
    Queued next = std::move(m_commands.front());
    m_commands.pop_front();
    return next;
}

void Worker::loop(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        std::optional<int> unansweredLoad;
        try {
            if (const auto queued = nextCommand(stop)) {
                ++m_commandsDone;
                m_unpublished = true;
                if (const auto* load = std::get_if<command::Load>(&queued->command)) {
                    unansweredLoad = load->ticket;
                    obey(*load, queued->stop);
                    unansweredLoad.reset();
                } else {
                    obey(queued->command);
                }
            }
            if (m_player.hasRun()) workOneSlice();
            publish();
        } catch (const ProgramFailed& failure) {
            // A run halts itself at a fault, so this was a breakpoint's question.
            m_player.dropGoal();
            m_playing = false;
            m_deliver(Halted{.problem = failure.what()});
        } catch (const std::exception& error) {
            m_player = {};
            m_cache = {};
            m_playing = false;
            if (unansweredLoad) m_deliver(LoadFailed{*unansweredLoad, errorText(error)});
            m_deliver(Crashed{errorText(error)});
        }
    }
}

void Worker::obey(const command::Load& load, const std::stop_token& stop) {
    RunCache::Opened shown;
    RunCache::Opened other;
    try {
        throwIfStopped(stop);
        shown = m_cache.open(load.shown, stop);
        if (load.other) other = m_cache.open(*load.other, stop, shown.timeline.get());
    } catch (const InputError& error) {
        m_deliver(LoadFailed{load.ticket, error.what()});
        return;
    } catch (const Cancelled&) {
        m_deliver(LoadFailed{load.ticket, {}});
        return;
    } catch (const std::bad_alloc&) {
        m_deliver(LoadFailed{load.ticket, kOutOfMemory});
        return;
    }
    const bool keepsTime = load.from == command::Load::From::SameTime && m_player.hasRun();
    m_loadGoal = load.at     ? load.at
                 : keepsTime ? m_loadGoal.value_or(m_player.clock())
                             : std::optional<Time>();
    m_player.show(std::move(shown.timeline), std::move(other.timeline));
    m_lookAhead = true;
    m_playing = load.play.value_or(m_playing);
    if (m_loadGoal) m_player.goToTime(*m_loadGoal, load.toStartOf, load.stepsInto);

    // Most loads get there in a moment, and the first picture should not be an empty machine.
    const auto deadline = Clock::now() + kProgressGap;
    while (!m_player.isIdle() && Clock::now() < deadline)
        m_player.work();
    m_lastTick = Clock::now();
    m_deliver(Loaded{load.ticket, std::move(shown.warnings), frame()});
}

void Worker::obey(const Command& command) {
    const auto travel = [this] {
        m_playing = false;
        m_loadGoal.reset();
        m_player.dropGoal();
        return m_player.hasRun();
    };
    std::visit(Overloaded{
                   [](const command::Load&) {},
                   [&](const command::Play&) {
                       if (!m_player.hasRun()) return;
                       if (m_player.atEnd()) m_player.goToStep(0);
                       m_playing = true;
                       m_lastTick = Clock::now();
                   },
                   [&](const command::Pause&) { travel(); },
                   [&](const command::SetSpeed& set) {
                       m_speed = set.speed;
                       m_player.dropAdvance();
                   },
                   [&](const command::SetBreakpoints& set) {
                       m_breakpoints = set.breakpoints;
                       m_player.dropAdvance();
                   },
                   [&](const command::StepOnce& step) {
                       m_playing = false;
                       if (m_player.hasRun()) m_player.stepOnce(step.direction);
                   },
                   [&](const command::SeekTime& seek) {
                       if (travel()) m_player.goToTime(seek.time);
                   },
                   [&](const command::SeekStep& seek) {
                       if (travel()) m_player.goToStep(seek.step);
                   },
                   [&](const command::Search& search) {
                       if (travel()) m_player.search(search.direction, search.targets);
                   },
                   [&](const command::LookAhead& ahead) { m_lookAhead = ahead.on; },
               },
               command);
}

void Worker::runTheClock() {
    const auto now = Clock::now();
    if (now < m_lastTick + kFrameGap) return;
    // A run that cannot keep up slows down, and does not owe the time afterwards.
    const std::chrono::duration<double> elapsed =
        std::min<Clock::duration>(now - m_lastTick, 4 * kFrameGap);
    m_lastTick = now;
    m_player.advanceTo(
        m_speed == kFlatOut ? kNever : m_player.clock() + fromSeconds(m_speed * elapsed.count()),
        m_breakpoints);
}

void Worker::workOneSlice() {
    if (m_playing && m_player.isIdle()) runTheClock();
    if (!m_player.isIdle()) {
        m_unpublished = true;
        if (const auto halted = m_player.work()) {
            m_playing = false;
            m_deliver(frame());
            m_deliver(*halted);
        }
        if (m_player.isIdle() && m_player.atEnd()) m_playing = false;
    } else if (looksAhead()) {
        m_player.lookAhead();
        if (m_player.knowsAll() || Clock::now() >= m_lastFrame + kProgressGap) m_unpublished = true;
    }
    if (m_player.isIdle()) m_loadGoal.reset();
}

Frame Worker::frame() {
    const bool resting = !m_playing && m_player.isIdle();
    Frame frame = m_player.frame(resting && !looksAhead());
    frame.activity = m_playing ? Activity::Playing
                     : resting ? Activity::Paused
                               : Activity::Travelling;
    frame.lookingAhead = looksAhead();
    frame.commandsDone = m_commandsDone;
    m_lastFrame = Clock::now();
    m_unpublished = false;
    return frame;
}

void Worker::publish() {
    if (!m_player.hasRun()) m_unpublished = false;
    if (m_unpublished && (m_player.isIdle() || Clock::now() >= m_lastFrame + kFrameGap))
        m_deliver(frame());
}

} // namespace toroscope
