#pragma once

#include "tests/monkey/move.h"
#include "ui/shell/window/pages.h"

#include <map>
#include <set>

namespace toroscope {
class MainWindow;
}

namespace toroscope::test {

class Alarms;
class Sandbox;

/// Where monkeys have been.
struct Footprints {
    std::set<Pages::Page> workspaces;
    std::set<QString> dialogs;
    std::set<QString> controls;
};

/// Uses a window at random. Each action has a stream of its own, so when a race goes the other
/// way, the later actions stay the same as far as the window still offers them.
class Monkey {
public:
    Monkey(MainWindow& window, const Sandbox& sandbox, Alarms& alarms, std::uint64_t seed,
           Footprints& footprints);

    void play(int actions);

private:
    void act();
    void actInNestedLoops();
    Moves movesNow(Random& random) const;
    Moves movesIn(QWidget& window, Random& random) const;
    const Move& choose(const Moves& moves, std::uint64_t draw) const;
    void catchBreath(Random& random);

    MainWindow& m_window;
    const Sandbox& m_sandbox;
    Alarms& m_alarms;
    std::uint64_t m_seed;
    Footprints& m_footprints;
    std::map<QString, int> m_uses;
    int m_actions = 0;
    int m_loopLevel = 0; ///< of the action in hand
    bool m_isWorkLong = false;
    QObject m_timers;
};

} // namespace toroscope::test
