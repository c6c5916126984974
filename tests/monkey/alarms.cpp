#include "tests/monkey/alarms.h"

#include <gtest/gtest.h>
#include <pthread.h>

#include <condition_variable>
#include <csignal>
#include <iostream>
#include <mutex>

namespace toroscope::test {
namespace {

constexpr std::chrono::seconds kLongestSilence{120};

void failOnWarning(QtMsgType type, const QMessageLogContext& context, const QString& text) {
    // The platform's complaints are about the X server, which here has no window manager.
    if (type == QtDebugMsg || type == QtInfoMsg ||
        QLatin1String(context.category).startsWith(QLatin1String("qt.qpa")))
        return;
    ADD_FAILURE() << "Qt warns: " << text.toStdString();
}

void watchForHang(const std::stop_token& stop, std::atomic<bool>& progressed, pthread_t watched) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    while (progressed.exchange(false))
        if (sleeper.wait_for(lock, stop, kLongestSilence, [&] { return stop.stop_requested(); }))
            return;
    tell("The window hangs.");
    // Sent to the thread that hangs, so that its stack is the one reported.
    pthread_kill(watched, SIGABRT);
}

} // namespace

void tell(const QString& line) {
    std::cout << line.toStdString() << '\n' << std::flush;
}

Alarms::Alarms() : m_watchdog(watchForHang, std::ref(m_progressed), pthread_self()) {
    qInstallMessageHandler(failOnWarning);
}

Alarms::~Alarms() {
    qInstallMessageHandler(nullptr);
}

} // namespace toroscope::test
