#include "tests/monkey/monkey.h"

#include "tests/monkey/alarms.h"
#include "tests/monkey/hands.h"
#include "tests/monkey/sandbox.h"
#include "tests/monkey/widget_moves.h"
#include "tests/monkey/window_moves.h"
#include "ui/shell/window/main_window.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QMenuBar>
#include <QScopedValueRollback>
#include <QThread>
#include <QTimer>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace toroscope::test {

Monkey::Monkey(MainWindow& window, const Sandbox& sandbox, Alarms& alarms, std::uint64_t seed,
               Footprints& footprints)
    : m_window(window), m_sandbox(sandbox), m_alarms(alarms), m_seed(seed),
      m_footprints(footprints) {
    actInNestedLoops();
}

void Monkey::play(int actions) {
    while (m_actions < actions && m_window.isVisible() && !testing::Test::HasFailure())
        act();
}

// Some of Qt's own menus and questions hold up the action that opened them until they are answered.
void Monkey::actInNestedLoops() {
    QTimer::singleShot(20, &m_timers, [this] {
        actInNestedLoops();
        if (QThread::currentThread()->loopLevel() > m_loopLevel) act();
    });
}

void Monkey::act() {
    const QScopedValueRollback level(m_loopLevel, QThread::currentThread()->loopLevel());
    m_alarms.noteProgress();
    Random random = Random(m_seed, "monkey").forItem(++m_actions);
    Random timing = random.forItem(0);
    const std::uint64_t draw = random.next();
    const Moves moves = movesNow(random);
    const Move& move = choose(moves, draw);
    ++m_uses[move.name];
    tell(QString("seed %1, action %2: ").arg(m_seed).arg(m_actions) + move.name);

    activateWindowOf(*move.widget);
    // Meanwhile an answer may have come, and taken the control away.
    if (move.widget && move.widget->isVisible() && move.widget->isEnabled() &&
        (move.widget->isWindow() || bringIntoSight(*move.widget))) {
        m_footprints.controls.insert(move.name);
        m_footprints.workspaces.insert(m_window.findChild<Pages*>()->page());
        if (const auto* dialog = qobject_cast<QDialog*>(move.widget->window()))
            m_footprints.dialogs.insert(nameOf(*dialog));
        move.make(random);
    }
    catchBreath(timing);
}

Moves Monkey::movesNow(Random& random) const {
    if (QWidget* popup = QApplication::activePopupWidget()) {
        Moves moves =
            qobject_cast<QMenu*>(popup) != nullptr ? menuMoves(*popup) : widgetMoves(*popup);
        return moves.empty() || random.chance(0.15) ? Moves{closingMove(*popup)} : moves;
    }
    if (QWidget* modal = QApplication::activeModalWidget()) return movesIn(*modal, random);
    QList<QDialog*> dialogs = m_window.findChildren<QDialog*>();
    dialogs.removeIf([](const QDialog* dialog) { return !dialog->isVisible(); });
    if (random.chance(0.75) && !dialogs.empty()) return movesIn(*oneOf(dialogs, random), random);
    return movesIn(m_window, random);
}

Moves Monkey::movesIn(QWidget& window, Random& random) const {
    if (auto* dialog = qobject_cast<QFileDialog*>(&window)) {
        const bool cancels = Sandbox::isOutOfBounds(*dialog) || random.chance(0.2);
        return {cancels ? closingMove(*dialog) : fileMove(*dialog, m_sandbox)};
    }
    const double kind = random.uniform();
    if (kind < 0.04) return frameMoves(window, m_sandbox);
    if (kind < 0.18) return keyMoves(window);
    if (&window != &m_window && kind < 0.21) return {closingMove(window)};
    if (&window == &m_window && kind < 0.34) {
        // The other workspaces disable most menus, and the rest mostly lead out of them.
        const bool onMachine = m_window.findChild<Pages*>()->page() == Pages::Page::Machine;
        if (onMachine || kind < 0.20) return menuMoves(*m_window.menuBar());
    }
    const Moves moves = widgetMoves(window);
    return moves.empty() ? keyMoves(window) : moves;
}

// Each move draws its own lot, so one more or fewer on offer seldom changes the winner.
const Move& Monkey::choose(const Moves& moves, std::uint64_t draw) const {
    std::map<QString, int> namesakes;
    std::vector<double> lots;
    for (const Move& move : moves) {
        const auto used = m_uses.find(move.name);
        const double staleness = std::sqrt(used == m_uses.end() ? 1 : used->second + 1);
        Random own = Random(draw, move.name.toStdString()).forItem(namesakes[move.name]++);
        lots.push_back(own.exponential(staleness / move.weight));
    }
    return moves[std::ranges::min_element(lots) - lots.begin()];
}

// Half of the actions race with the work of the last. Nothing waits twice for work that is long:
// a later action replaces or stops it, or the window closes on it.
void Monkey::catchBreath(Random& random) {
    constexpr std::chrono::milliseconds kPatience{1000};
    const bool waits = random.chance(0.5) && !m_isWorkLong;
    const bool settled = waitAtMost(waits ? kPatience : std::chrono::milliseconds(0),
                                    [this] { return m_window.isSettled(); });
    m_isWorkLong = !settled && (waits || m_isWorkLong);
}

} // namespace toroscope::test
