#include "ui/features/netlab/switching/traffic_tab.h"

#include "core/base/cancelled.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/scenario/lab_scene.h"
#include "ui/features/netlab/switching/cycle_player.h"
#include "ui/features/netlab/switching/load_chart.h"
#include "ui/features/netlab/switching/traffic_inputs.h"
#include "ui/features/netlab/switching/worms_view.h"
#include "ui/model/background.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <algorithm>

namespace toroscope {
namespace {

/// About a millisecond's work on the largest network. Longer jumps are made in the background.
constexpr flit::Cycle kCyclesAtOnce = 40;
constexpr double kUsualLoad = 0.2;

QString deadlockSentence(const Grid& grid, const flit::Deadlock& deadlock) {
    const Hop hop = grid.hopOf(deadlock.links.front());
    const int across = 1 - hop.axis;
    QStringList circle;
    for (const flit::Message& worm : deadlock.worms)
        circle << QString::number(worm.tag);
    return QString("Deadlock round the ring %1 = %2. Each of these packets waits for the next, and "
                   "none can ever move: %3 → %4.")
        .arg(QString(axisName(across)), QString::number(grid.coordinate(hop.from, across)),
             circle.join(" → "), circle.front());
}

} // namespace

void TrafficTab::Moment::runUntil(flit::Cycle cycle) {
    traffic.runUntil(cycle, [this](const flit::Delivery& delivery) {
        ++arrived;
        latencies += delivery.latency();
    });
}

TrafficTab::TrafficTab()
    : m_controls(new QWidget), m_inputs(new TrafficInputs), m_view(new WormsView),
      m_chart(new LoadChart), m_status(plainLabel("traffic status")),
      m_deadlock(plainLabel("traffic deadlock")), m_player(new CyclePlayer("traffic", 10)),
      m_background(new Background(this)) {
    setObjectName("traffic");
    m_deadlock->setStyleSheet("font-weight: bold; color: palette(bright-text)");
    m_status->setAlignment(Qt::AlignTop);
    followLook(this, [this] { m_status->setMinimumHeight(3 * fontMetrics().lineSpacing()); });

    auto* presets = columnLayout(
        {pushButton("traffic as booksim", "Set up as BookSim 2",
                    "The 8×8 network whose figures are quoted from that simulator",
                    [this] { setTraffic({.torus = m_inputs->setup().torus}, kUsualLoad); }),
         pushButton("traffic show deadlock", "Show a deadlock",
                    "Play a busy torus with one virtual channel and no dateline",
                    [this] { showDeadlock(); })});
    rowLayout({{m_inputs, 1}, presets}, {.owner = m_controls, .margins = kNoMargins});
    auto* figures = columnLayout({{m_chart, 1}, m_deadlock, m_status});
    m_middle = rowLayout({{m_view, 1}, {figures, 1}});
    columnLayout({m_controls, {m_middle, 1}, m_player}, {.owner = this});
    m_player->shareKeysWith(*this, m_inputs->numberBoxes());

    connect(m_inputs, &TrafficInputs::changed, this, &TrafficTab::restart);
    connect(m_player, &CyclePlayer::moved, this, &TrafficTab::follow);
    connect(m_chart, &LoadChart::loadChosen, this, [this](double load) {
        setTraffic(m_inputs->setup(), load);
        m_player->play();
    });
    setTraffic({}, kUsualLoad);
}

void TrafficTab::setTraffic(const flit::TrafficSetup& setup, double load) {
    m_inputs->set(setup, load);
}

void TrafficTab::startAt(int cycle) {
    m_firstCycle = cycle;
    m_player->pauseAt(cycle);
}

void TrafficTab::setPicturesOnly(bool only) {
    m_controls->setVisible(!only);
    m_chart->setVisible(!only);
    // Without the chart, the words go below the picture.
    m_middle->setDirection(only ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    m_middle->setStretch(1, only ? 0 : 1);
}

void TrafficTab::showDeadlock() {
    setTraffic({.torus = true,
                .dateline = flit::Dateline::Off,
                .router = flit::simpleRouter(1, 1, 4),
                .packetFlits = 12},
               0.6);
    m_player->play();
}

bool TrafficTab::isSeeking() const {
    return m_background->isBusy();
}

TrafficTab::Moment TrafficTab::firstMoment() const {
    return {flit::SyntheticTraffic(m_inputs->setup(), m_inputs->load())};
}

void TrafficTab::restart() {
    const bool wasPlaying = m_player->isPlaying();
    m_background->cancel();
    m_firstCycle = 0;
    m_shown = firstMoment();
    m_view->setNetwork(m_inputs->setup());
    m_chart->setTraffic(m_inputs->setup(), m_inputs->load());
    m_player->restart(LabScene::kCyclesOfTraffic);
    draw();
    if (wasPlaying) m_player->play();
}

// A run is a pure function of its inputs, so the way back is to run it again.
void TrafficTab::follow() {
    const auto wanted = static_cast<flit::Cycle>(m_player->cycle());
    const flit::Cycle ahead = wanted - m_shown->traffic.fabric().now();
    if (ahead == 0 || isSeeking()) return;
    if (ahead > 0 && ahead <= kCyclesAtOnce) {
        m_shown->runUntil(wanted);
        draw();
        return;
    }
    m_background->run(
        [start = ahead > 0 ? *m_shown : firstMoment(), wanted](const std::stop_token& stop) {
            Moment moment = start;
            while (moment.traffic.fabric().now() < wanted) {
                throwIfStopped(stop);
                moment.runUntil(std::min(wanted, moment.traffic.fabric().now() + kCyclesAtOnce));
            }
            return moment;
        },
        [this](Moment moment) {
            m_shown = std::move(moment);
            draw();
            follow();
        });
}

void TrafficTab::draw() {
    const flit::Fabric& fabric = m_shown->traffic.fabric();
    const bool wasDeadlocked = m_view->deadlock().has_value();
    m_view->setWorms(fabric.worms(), fabric.deadlock());
    const auto& worms = m_view->worms();
    const auto number = [](std::int64_t count) { return qText(withCommas(count)); };
    QString text =
        QString("Worms under way: %1, of which %2 blocked. Packets queued behind them "
                "at their sources: %3. Arrived: %4")
            .arg(number(std::ssize(worms)),
                 number(std::ranges::count(worms, true, &flit::WormView::blocked)),
                 number(fabric.messagesUnderWay() - std::ssize(worms)), number(m_shown->arrived));
    if (m_shown->arrived > 0)
        text += QString(", in a mean of %1 cycles")
                    .arg(static_cast<double>(m_shown->latencies) /
                             static_cast<double>(m_shown->arrived),
                         0, 'f', 1);
    m_status->setText(text + ". Pause, and point at a worm to see its route.");

    const auto& deadlock = m_view->deadlock();
    m_deadlock->setVisible(deadlock.has_value());
    if (!deadlock) return;
    m_deadlock->setText(deadlockSentence(m_shown->traffic.grid(), *deadlock));
    if (!wasDeadlocked && m_player->isPlaying()) m_player->pauseAt(static_cast<int>(fabric.now()));
}

} // namespace toroscope
