#pragma once

#include <QString>

#include <atomic>
#include <thread>

namespace toroscope::test {

/// Prints a line at once, so that the output of a crash ends with what led to it.
void tell(const QString& line);

/// While it lives, a warning through Qt fails the test, and a GUI thread that hangs ends it.
class Alarms {
public:
    Alarms();
    Alarms(const Alarms&) = delete;
    Alarms& operator=(const Alarms&) = delete;
    ~Alarms();

    void noteProgress() { m_progressed = true; }

private:
    std::atomic<bool> m_progressed = true;
    std::jthread m_watchdog;
};

} // namespace toroscope::test
