#include "ui/features/netlab/switching/cycle_player.h"

#include "ui/model/look_change.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QSlider>

#include <algorithm>

namespace toroscope {

CyclePlayer::CyclePlayer(const QString& name, double cyclesPerSecond, Unit unit)
    : m_unit(unit == Unit::Cycle ? "Cycle" : "Step"),
      m_rewind(pushButton(name + " rewind", "Rewind", "Go back to the start (Home)",
                          [this] { pauseAt(0); })),
      m_back(pushButton(name + " back", "Back", "One " + m_unit.toLower() + " back (Left)",
                        [this] { pauseAt(wholeCycle() - 1); })),
      m_play(pushButton(name + " play", "Pause", "Play or pause (Space)",
                        [this] { isPlaying() ? pauseAt(wholeCycle()) : play(); })),
      m_step(pushButton(name + " step", "Step", "One " + m_unit.toLower() + " on (Right)",
                        [this] { pauseAt(wholeCycle() + 1); })),
      m_slider(new QSlider(Qt::Horizontal)), m_clock(new QLabel), m_speed(new QComboBox) {
    bindKeys(m_rewind, Qt::Key_Home);
    bindKeys(m_back, Qt::Key_Left);
    bindKeys(m_play, Qt::Key_Space);
    bindKeys(m_step, Qt::Key_Right);
    described(m_slider, name + " slider", m_unit,
              unit == Unit::Cycle
                  ? "Drag to any cycle. In one cycle, a link takes one flit"
                  : "Drag to any step. In one step, a link takes one message each way");
    m_clock->setObjectName(name + " clock");
    followLook(this, [this] {
        m_clock->setMinimumWidth(fontMetrics().horizontalAdvance("Cycle 8888 of 8888"));
    });
    described(m_speed, name + " speed", "Speed", "How fast it plays");
    m_speed->setFocusPolicy(Qt::TabFocus);
    for (const double speed : unit == Unit::Cycle ? QList<double>{1, 3, 10, 30, 100, 300}
                                                  : QList<double>{0.2, 0.5, 1, 3})
        m_speed->addItem(
            QString("%1 %2%3 a second").arg(speed).arg(m_unit.toLower(), speed == 1 ? "" : "s"),
            speed);
    m_speed->setCurrentIndex(m_speed->findData(cyclesPerSecond));

    rowLayout({m_rewind, m_back, m_play, m_step, {m_slider, 1}, m_clock, m_speed},
              {.owner = this, .margins = kNoMargins});

    constexpr int kFrameMs = 25;
    m_timer.setInterval(kFrameMs);
    connect(&m_timer, &QTimer::timeout, this, &CyclePlayer::tick);
    connect(m_slider, &QSlider::valueChanged, this, &CyclePlayer::pauseAt);
}

void CyclePlayer::restart(int lastCycle) {
    m_timer.stop();
    m_playedOut = false;
    m_cycle = 0;
    m_last = lastCycle;
    updateControls();
}

void CyclePlayer::pauseAt(int cycle) {
    m_timer.stop();
    m_playedOut = false;
    m_cycle = std::clamp(cycle, 0, m_last);
    updateControls();
    emit moved();
}

void CyclePlayer::play() {
    if (m_cycle >= m_last) pauseAt(0);
    m_sinceTick.start();
    m_timer.start();
    updateControls();
}

void CyclePlayer::shareKeysWith(QWidget& tab, const QList<QAbstractSpinBox*>& boxes) {
    tab.setFocusPolicy(Qt::ClickFocus);
    for (QAbstractSpinBox* box : boxes)
        box->installEventFilter(this);
}

bool CyclePlayer::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool endsTyping = event->type() == QEvent::KeyPress
                                ? key == Qt::Key_Return || key == Qt::Key_Enter
                                : key == Qt::Key_Space;
    if (!endsTyping) return false;
    static_cast<QAbstractSpinBox*>(watched)->interpretText();
    parentWidget()->setFocus();
    return true;
}

void CyclePlayer::hideEvent(QHideEvent* /*event*/) {
    if (isPlaying()) pauseAt(wholeCycle());
}

void CyclePlayer::tick() {
    // After a stall it goes on from where it was.
    const double seconds = std::min(0.1, static_cast<double>(m_sinceTick.restart()) / 1000);
    m_cycle += seconds * m_speed->currentData().toDouble();
    if (m_cycle >= m_last) {
        pauseAt(m_last);
        m_playedOut = true;
        return;
    }
    updateControls();
    emit moved();
}

void CyclePlayer::updateControls() {
    const QSignalBlocker quiet(m_slider);
    m_slider->setMaximum(m_last);
    m_slider->setPageStep(std::max(1, m_last / 10));
    m_slider->setValue(wholeCycle());
    m_clock->setText(QString("%1 %2 of %3").arg(m_unit).arg(wholeCycle()).arg(m_last));
    m_play->setText(isPlaying() ? "Pause" : "Play");
    m_rewind->setEnabled(m_cycle > 0);
    m_back->setEnabled(m_cycle > 0);
    m_step->setEnabled(m_cycle < m_last);
}

} // namespace toroscope
