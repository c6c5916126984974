#include "ui/shell/window/run_controls.h"

#include "core/engine/clock_text.h"
#include "core/engine/logged_run.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/now_text.h"
#include "ui/shell/window/work_progress.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/inked_icon.h"
#include "ui/widgets/layouts.h"

#include <QEvent>
#include <QLabel>
#include <QLayout>
#include <QSlider>

namespace toroscope {
namespace {

constexpr std::array<double, 15> kSpeeds{
    1, 5, 20, 60, 180, 600, 1800, 3600, 10800, 28800, 86400, 259200, 604800, 2592000, kFlatOut};

/// About eight jobs a second, but even a short run takes a third of a minute.
int watchableSpeed(const RunSetup& setup) {
    const auto& jobs = setup.workload->jobs;
    Time end = setup.start();
    for (const Job& job : jobs)
        end = std::max(end, job.submit + job.run);
    const double wanted =
        toSeconds(end - setup.start()) / std::max(20.0, static_cast<double>(jobs.size()) / 8);
    const auto* above = std::upper_bound(kSpeeds.begin() + 1, kSpeeds.end(), wanted);
    return static_cast<int>(above - kSpeeds.begin()) - 1;
}

/// Leaves out what matters least, until the rest fits in the label.
QString sentenceFor(const QLabel& label, const QString& prefix, RunFacts facts) {
    const auto text = [&] { return prefix + qText(nowText(facts)); };
    const auto fits = [&] {
        const QRect room = label.contentsRect();
        return label.fontMetrics().boundingRect(room, Qt::TextWordWrap, text()).height() <=
               room.height();
    };
    if (!fits()) facts.needed = 0;
    if (!fits()) facts.event.clear();
    if (!fits()) facts.unitsOut = facts.linksOut = 0;
    return text();
}

int clockWidth(const QLabel& clock, bool withDates) {
    return clock.fontMetrics().horizontalAdvance(withDates ? "0000-00-00 00:00:00"
                                                           : "day 9999 00:00:00") +
           16;
}

} // namespace

RunControls::RunControls(Workspace* workspace, QMenu* menu, QWidget* parent)
    : QToolBar("Run", parent), m_workspace(workspace), m_speed(new QSlider(Qt::Horizontal)),
      m_speedText(new QLabel), m_clock(new QLabel), m_state(new QLabel) {
    setMovable(false);
    setIconSize({18, 18});
    layout()->setContentsMargins(1, 1, 1, 1);
    toggleViewAction()->setVisible(false);
    addTransport(menu);
    addSeparator();
    addSpeed(menu);
    addSeparator();

    QFont bold = font();
    bold.setBold(true);
    m_clock->setFont(bold);
    described(m_clock, "clock", {}, "The simulated time");
    m_clock->setIndent(8);
    // Fixed sizes, so that a change of text does not lay the window out again.
    m_clock->setFixedSize(clockWidth(*m_clock, false), 22);
    m_state->setObjectName("state");
    m_state->setTextFormat(Qt::PlainText);
    m_state->setWordWrap(true);
    m_state->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    followLook(this, [this] {
        QFont larger = font();
        larger.setPointSizeF(fontInfo().pointSizeF() * 1.1);
        m_state->setFont(larger);
        m_state->setFixedHeight(m_state->fontMetrics().boundingRect({}, 0, "two\nlines").height());
    });
    m_state->installEventFilter(this);
    m_state->setMinimumWidth(1);
    addWidget(m_clock);
    addWidget(m_state);
    addWidget(new WorkProgress(workspace));

    connect(&workspace->run, &RunModel::frameChanged, this, &RunControls::refresh);
    onLookChange(this, [this] { refresh(); });
    connect(&workspace->run, &RunModel::breakpointsChanged, this, &RunControls::refresh);
    connect(&workspace->run, &RunModel::replaced, this, [this](const SnapshotPtr& before) {
        if (before && before->workload().name != m_workspace->run.shown()->workload().name)
            chooseSpeed();
    });
    connect(&workspace->session, &Session::opened, this, &RunControls::chooseSpeed);
}

void RunControls::addTransport(QMenu* menu) {
    Workspace* const workspace = m_workspace;
    const auto sending = [workspace](const Command& command) {
        return [=] { workspace->run.send(command); };
    };
    const auto button = [&](const QString& name, const QString& text, const QString& keys,
                            auto triggered) {
        QAction* action = addCommand(menu, name, text, keys, std::move(triggered));
        action->setIcon(inkedIcon(name));
        addAction(action);
        return action;
    };
    m_backward << button("to-start", "Go to the start", "Ctrl+Home", sending(command::SeekStep{0}))
               << button("decision-back", "Back one decision", "[",
                         [=] { workspace->stepToDecision(Direction::Back); })
               << button("step-back", "Back one event", ",",
                         sending(command::StepOnce{Direction::Back}));
    m_play = button("play", "Play or pause", "Space", [=] {
        workspace->run.send(workspace->run.isPaused() ? Command(command::Play{})
                                                      : command::Pause{});
    });
    m_forward << button("step", "Forward one event", ".",
                        sending(command::StepOnce{Direction::Forward}))
              << button("decision", "Forward one decision", "]",
                        [=] { workspace->stepToDecision(Direction::Forward); })
              << button("to-end", "Run to the end", "Ctrl+End", sending(command::SeekTime{kNever}));
    menu->addSeparator();
    m_continue << addCommand(menu, "continue", "Continue to a breakpoint", {"F5"},
                             [=] { workspace->continueToBreakpoint(Direction::Forward); })
               << addCommand(menu, "continue back", "Continue backward", {"Shift+F5"},
                             [=] { workspace->continueToBreakpoint(Direction::Back); });
}

void RunControls::addSpeed(QMenu* menu) {
    described(m_speed, "speed", "Speed", "Simulated time for each real second");
    m_speed->setRange(0, static_cast<int>(kSpeeds.size()) - 1);
    m_speed->setPageStep(1);
    m_speed->setFixedWidth(100);
    m_speedText->setIndent(6);
    followLook(this, [this] {
        m_speedText->setFixedWidth(fontMetrics().horizontalAdvance("30 min a second") + 12);
    });
    const auto announce = [this](int notch) {
        const double speed = kSpeeds[notch];
        m_speedText->setText(speed == kFlatOut ? "flat out"
                                               : qText(spanText(fromSeconds(speed))) + " a second");
        m_workspace->run.send(command::SetSpeed{speed});
    };
    connect(m_speed, &QSlider::valueChanged, this, announce);
    announce(m_speed->value());
    addWidget(m_speed);
    addWidget(m_speedText);
    menu->addSeparator();
    addCommand(menu, "faster", "Faster", {"Ctrl+Up"},
               [this] { m_speed->setValue(m_speed->value() + 1); });
    addCommand(menu, "slower", "Slower", {"Ctrl+Down"},
               [this] { m_speed->setValue(m_speed->value() - 1); });
}

void RunControls::chooseSpeed() {
    m_speed->setValue(watchableSpeed(*m_workspace->run.shown()->setup));
}

void RunControls::refresh() {
    const Frame& frame = m_workspace->run.frame();
    if (!frame.shown) return;
    const Snapshot& shown = *frame.shown;
    const bool paused = m_workspace->run.isPaused();
    if (std::exchange(m_showsPause, !paused) == paused)
        m_play->setIcon(inkedIcon(paused ? "play" : "pause"));
    const auto ended = [](const SnapshotPtr& run) {
        return !run || run->summary.status != RunStatus::Running;
    };
    for (QAction* action : m_backward)
        action->setEnabled(shown.step > 0);
    for (QAction* action : m_forward)
        action->setEnabled(!ended(frame.shown) ||
                           (action == m_forward.back() && !ended(frame.other)));
    for (QAction* action : m_continue)
        action->setEnabled(!m_workspace->run.breakpoints().empty());

    if (const int width = clockWidth(*m_clock, calendarOf(*shown.setup).has_value());
        width != m_clock->width())
        m_clock->setFixedWidth(width);
    m_clock->setText(qText(clockText(*shown.setup, frame.clock)));
    RunFacts facts = factsOf(shown);
    if (!paused) facts.event.clear();
    if (!m_tellsWhy) facts.needed = 0;
    const QString prefix = m_namesRun ? "Run B: " : "";
    m_sentence = m_silent
                     ? "Some tools are off until you answer, because they would show the answer."
                     : prefix + qText(nowText(facts));
    m_state->setText(m_silent ? m_sentence : sentenceFor(*m_state, prefix, facts));
    m_state->setToolTip(tipText(m_sentence.toStdString()));
}

void RunControls::setTellsWhy(bool tells) {
    m_tellsWhy = tells;
    refresh();
}

void RunControls::setNamesRun(bool names) {
    if (std::exchange(m_namesRun, names) != names) refresh();
}

void RunControls::setSilent(bool silent) {
    if (std::exchange(m_silent, silent) != silent) refresh();
}

bool RunControls::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_state && event->type() == QEvent::Resize) refresh();
    return QToolBar::eventFilter(watched, event);
}

} // namespace toroscope
