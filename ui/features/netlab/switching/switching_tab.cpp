#include "ui/features/netlab/switching/switching_tab.h"

#include "core/base/phrases.h"
#include "ui/features/netlab/parts/sheet.h"
#include "ui/features/netlab/switching/cycle_player.h"
#include "ui/features/netlab/switching/journey_view.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QGridLayout>
#include <QSpinBox>

#include <algorithm>

namespace toroscope {
namespace {

QString latencySentence(const flit::LoneMessage& message, flit::Switching switching,
                        flit::Cycle simulated) {
    const QString hops = qText(counted(message.hops, "hop"));
    const QString flits = qText(counted(message.flits, "flit"));
    const QString sum =
        switching == flit::Switching::Wormhole
            ? QString("%1 × %2 + %3").arg(hops, qText(counted(message.hopDelay, "cycle")), flits)
            : QString("%1 × %2").arg(hops, flits);
    return QString("Formula: %1 = %2. Simulated: %3.")
        .arg(sum, qText(counted(formulaLatency(message, switching), "cycle")),
             qText(counted(simulated, "cycle")));
}

QString switchingVerdict(flit::Cycle stored, flit::Cycle worm) {
    if (stored == worm) return "They take equally long.";
    const double ratio =
        static_cast<double>(std::max(stored, worm)) / static_cast<double>(std::min(stored, worm));
    return QString(worm < stored ? "Wormhole is %1 times as fast."
                                 : "Store-and-forward is %1 times as fast: it has no header here.")
        .arg(ratio, 0, 'f', 2);
}

} // namespace

SwitchingTab::SwitchingTab()
    : m_inputs(new QWidget), m_verdict(plainLabel("switching verdict")),
      m_player(new CyclePlayer("switching", 3)) {
    setObjectName("switching");
    m_hops = sheet::count("switching hops", "The links on the route", 1, 16);
    m_flits = sheet::count("switching flits",
                           "The message's length. A link takes one flit in a cycle", 1, 64);
    m_hopDelay =
        sheet::count("switching hop delay",
                     "How long a worm's header takes to be routed and cross a link", 1, 16);
    auto* inputs = sheet::labelledRow(
        {{"Hops", m_hops}, {"Flits", m_flits}, {"Header's cycles a hop", m_hopDelay}});
    inputs->addWidget(m_verdict, 1);
    columnLayout({inputs}, {.owner = m_inputs, .margins = kNoMargins});

    // One grid, so that the pictures stay level when only one side's words wrap.
    auto* sides = new QGridLayout;
    sides->setHorizontalSpacing(16);
    sides->setVerticalSpacing(4);
    for (int place = 0; Side & side : m_sides)
        layOut(side, sides, place++);
    columnLayout({m_inputs, {sides, 1}, m_player}, {.owner = this});
    m_player->shareKeysWith(*this, {m_hops, m_flits, m_hopDelay});

    for (const QSpinBox* box : {m_hops, m_flits, m_hopDelay})
        connect(box, &QSpinBox::valueChanged, this, &SwitchingTab::simulate);
    setMessage({});
}

void SwitchingTab::layOut(Side& side, QGridLayout* grid, int column) {
    const bool worm = side.switching == flit::Switching::Wormhole;
    const QString name = worm ? "wormhole" : "store-and-forward";
    auto* heading = new QLabel(
        worm ? "<b>Wormhole.</b> The header, H, opens the way, and the flits follow close behind."
             : "<b>Store-and-forward.</b> A node takes in the whole message before passing it on.");
    heading->setWordWrap(true);
    side.latency = plainLabel(name + " latency");
    side.view = new JourneyView(name + " view", side.switching);
    connect(side.view, &JourneyView::cycleChosen, m_player, &CyclePlayer::pauseAt);
    connect(m_player, &CyclePlayer::moved, side.view,
            [this, view = side.view] { view->setCycle(m_player->cycle()); });

    grid->addWidget(heading, 0, column);
    grid->addWidget(side.latency, 1, column);
    grid->addWidget(side.view, 2, column);
    grid->setColumnStretch(column, 1);
    grid->setRowStretch(2, 1);
}

flit::LoneMessage SwitchingTab::message() const {
    return {m_hops->value(), m_flits->value(), m_hopDelay->value()};
}

void SwitchingTab::setMessage(const flit::LoneMessage& message) {
    for (const auto& [box, value] : {std::pair(m_hops, message.hops),
                                     {m_flits, message.flits},
                                     {m_hopDelay, message.hopDelay}}) {
        const QSignalBlocker quiet(box);
        box->setValue(value);
    }
    simulate();
}

void SwitchingTab::setPicturesOnly(bool only) {
    m_inputs->setVisible(!only);
    for (const Side& side : m_sides)
        side.latency->setVisible(!only);
}

void SwitchingTab::simulate() {
    const std::array journeys{simulateJourney(message(), m_sides[0].switching),
                              simulateJourney(message(), m_sides[1].switching)};
    const auto last = static_cast<int>(std::max(journeys[0].latency, journeys[1].latency));
    m_verdict->setText(switchingVerdict(journeys[0].latency, journeys[1].latency));
    for (std::size_t index = 0; index < m_sides.size(); ++index) {
        const Side& side = m_sides[index];
        side.latency->setText(latencySentence(message(), side.switching, journeys[index].latency));
        side.view->setJourney(journeys[index], last);
    }
    m_player->restart(last);
}

} // namespace toroscope
