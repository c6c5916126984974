#include "ui/panels/what_if/whenever_page.h"

#include "core/base/text.h"
#include "core/engine/replay/replay.h"
#include "core/report/effects_text.h"
#include "core/report/what_if_report.h"
#include "core/scenario/part_event.h"
#include "core/scenario/values.h"
#include "core/scenario/what_if_targets.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/part_actions.h"
#include "ui/panels/what_if/cost_map.h"
#include "ui/panels/what_if/effect_tabs.h"
#include "ui/panels/what_if/ranking_table.h"
#include "ui/panels/what_if/repeat_branches.h"
#include "ui/panels/what_if/repeats_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QLineEdit>

#include <algorithm>

namespace toroscope {
namespace {

/// The repair by hand that ends an outage, if it has one.
const TimedEvent* repairOf(const TimedEvent& outage, const RunSetup& setup) {
    const auto repair = std::ranges::find_if(setup.events, [&](const TimedEvent& event) {
        return event.at > outage.at && event.parts == outage.parts &&
               (event.action == Action::RepairLink || event.action == Action::RepairUnit);
    });
    return outage.duration || repair == setup.events.end() ? nullptr : &*repair;
}

/// Takes the outage and its repair out of a scenario, and returns its setup without them.
RunSetupPtr removeOutage(const TimedEvent& outage, Scenario& scenario, const RunSetup& setup) {
    const TimedEvent* repair = repairOf(outage, setup);
    const auto goes = [&](const TimedEvent& event) {
        return event == outage || (repair != nullptr && event == *repair);
    };
    std::erase_if(scenario.events.edit(), [&](const Event& event) {
        return actsOnParts(event.action) && goes(timedEventOf(event, setup));
    });
    auto without = std::make_shared<RunSetup>(setup);
    std::erase_if(without->events, goes);
    return without;
}

/// "7d" if that is exact, and otherwise seconds.
QString typedDuration(Time span) {
    using namespace std::chrono_literals;
    for (const auto& [unit, name] : {std::pair<Time, const char*>(24h, "d"), {1h, "h"}})
        if (span % unit == Time::zero()) return QString::number(span / unit) + name;
    return qText(exactSeconds(span));
}

} // namespace

WheneverPage::WheneverPage(Workspace* workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_status(plainLabel("whenever status")),
      m_bar(new RepeatsBar("whenever")), m_tabs(new EffectTabs("whenever", m_bar)),
      m_ranking(new RankingTable("ranking", "Target", RankingTable::Order::WorstFirst)) {
    m_tabs->insertTab(0, m_ranking, "Ranking");
    columnLayout({makeForm(), m_bar, m_status, {m_tabs, 1}, SpareRoom{}},
                 {.owner = this, .margins = QMargins(6, 4, 6, 4), .spacing = 4});

    connect(m_bar, &RepeatsBar::changed, this, &WheneverPage::present);
    connect(m_ranking, &RankingTable::reranked, this, &WheneverPage::present);
    connect(m_ranking, &RankingTable::changePicked, this, [this] {
        presentEffect();
        const PartList& parts = m_asked->whatIf.events[m_ranking->currentChange()].parts;
        if (parts.count() == 1) m_workspace->selection.select(std::nullopt, parts.last());
    });
    connect(m_ranking, &QTreeView::activated, m_tabs, &EffectTabs::showEffect);
    connect(m_tabs, &EffectTabs::repeatChosen, this, &WheneverPage::open);
    connect(&workspace->session, &Session::opened, this, &WheneverPage::forget);
    connect(&workspace->run, &RunModel::replaced, this, [this](const SnapshotPtr& before) {
        if (before && before->machine() == m_workspace->run.shown()->machine()) return;
        forget();
        offerPartActions(*m_action, m_workspace->run.shown()->machine(),
                         {{Action::FailLink, "Fail %1"},
                          {Action::FailUnit, "Fail %1"},
                          {Action::DrainUnit, "Drain %1"},
                          {Action::Maintenance, "Maintain %1"}});
        offerTargets();
    });
    onLookChange(this, [this] { present(); });
    present();
}

QLayout* WheneverPage::makeForm() {
    m_action = described(new QComboBox, "whenever action", "What happens", "What happens");

    m_targets = described(new QComboBox, "whenever targets", "Parts that it happens to");
    m_targets->setEditable(true);
    m_targets->setInsertPolicy(QComboBox::NoInsert);
    m_targets->setCompleter(nullptr);
    m_targets->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_duration = described(new QLineEdit, "whenever duration", "For how long",
                           "How long the parts are out of service, such as 90min or 7d");
    m_duration->setPlaceholderText("good");
    m_moment = described(new QComboBox, "whenever moment", "When it happens",
                         "At another moment of the run in each repeat, or at the time shown");
    m_moment->addItems({"Whenever", "Now"});
    m_horizon = horizonChooser("whenever horizon");

    connect(m_action, &QComboBox::currentIndexChanged, this, &WheneverPage::offerTargets);
    for (QLineEdit* entry : {m_targets->lineEdit(), m_duration})
        connect(entry, &QLineEdit::returnPressed, this, &WheneverPage::ask);
    // An answer must not stand under another question than its own.
    for (QComboBox* choice : {m_moment, m_horizon})
        connect(choice, &QComboBox::activated, this, [this] {
            if (m_asked) ask();
        });
    connect(m_action, &QComboBox::activated, this, &WheneverPage::forget);
    connect(m_targets, &QComboBox::editTextChanged, this, &WheneverPage::forget);
    connect(m_duration, &QLineEdit::textEdited, this, [this] {
        m_asked.reset();
        m_bar->clear();
        present();
    });
    auto* back = pushButton("leave whenever", "‹ Branches", "Back to the comparison of branches",
                            [this] { emit left(); });
    auto* run = pushButton("ask whenever", "Run", "Find what it costs", [this] { ask(); });
    return columnLayout({rowLayout({back, m_action, {m_targets, 1}}),
                         rowLayout({new QLabel("For"), {m_duration, 1}, m_moment, m_horizon, run})},
                        {.spacing = 3});
}

Action WheneverPage::action() const {
    return static_cast<Action>(m_action->currentData().toInt());
}

void WheneverPage::offerTargets() {
    if (!m_workspace->run.shown()) return;
    const Machine& machine = m_workspace->run.shown()->machine();
    m_targets->clear();
    for (const std::string& kind : targetKinds(machine, action()))
        m_targets->addItem(qText(kind));
    m_targets->setToolTip(tipText("One target, several with spaces between them, or all of a "
                                  "kind. " +
                                  std::string(machine.targetForms())));
}

// Long enough to see the cost, and short enough that most of the run can be tried.
void WheneverPage::suggestHorizon(std::optional<Time> duration) {
    const History& run = m_workspace->run.shown()->history;
    const Time tenth = (run.knownUntil() - run.first().time) / 10;
    m_horizon->setCurrentIndex(0);
    for (int index = m_horizon->count() - 1; index > 0; --index) {
        const Time span(m_horizon->itemData(index).toLongLong());
        if (span < duration.value_or(Time::zero())) break;
        if (duration || span <= tenth) m_horizon->setCurrentIndex(index);
        if (span <= tenth) break;
    }
}

void WheneverPage::askAbout(const TimedEvent& event) {
    const TimedEvent* repair = repairOf(event, *m_workspace->run.shown()->setup);
    const auto duration = repair != nullptr ? repair->at - event.at : event.duration;
    m_action->setCurrentIndex(m_action->findData(static_cast<int>(event.action)));
    m_targets->setEditText(qText(event.target).remove(' '));
    m_duration->setText(duration ? typedDuration(*duration) : QString());
    m_moment->setCurrentIndex(0);
    suggestHorizon(duration);
    m_own = event;
    ask();
}

void WheneverPage::suggest() {
    if (m_asked) return;
    const Machine& machine = m_workspace->run.shown()->machine();
    const auto part = m_workspace->selection.part();
    const bool onLinks = part && !machine.isUnit(*part) && machine.linksCanFail();
    m_action->setCurrentIndex(
        m_action->findData(static_cast<int>(onLinks ? Action::FailLink : Action::FailUnit)));
    if (part) m_targets->setEditText(qText(machine.partName(*part)));
    suggestHorizon(std::nullopt);
}

void WheneverPage::ask() {
    const Study& study = m_workspace->session.study();
    Asked asked{study.branches[study.shown], m_workspace->run.shown()->setup};
    m_asked.reset();
    m_bar->clear();
    try {
        if (m_own) asked.setup = removeOutage(*m_own, asked.base.scenario, *asked.setup);
        Event model{.action = action()};
        if (const QString text = m_duration->text().trimmed(); !text.isEmpty())
            model.duration = secondsFrom("the duration", text.toStdString(), {1e-6, kMaxSeconds});
        else if (entryOf(model.action).isPlanned)
            throw InputError("a maintenance window needs a duration, such as 8h");
        const std::string typed = m_targets->currentText().toStdString();
        const auto words = splitAtAny(typed, " \t");
        if (words.empty()) throw InputError("name the parts that it happens to");
        asked.whatIf = {.events =
                            eventsOnTargets(*asked.setup, model,
                                            std::vector<std::string>(words.begin(), words.end())),
                        .horizon = horizonOf(*m_horizon)};
    } catch (const InputError& error) {
        present();
        m_status->setText("That cannot be tried: " + qText(error.what()) + '.');
        return;
    }
    if (m_moment->currentIndex() == 1) asked.whatIf.at = m_workspace->run.frame().clock + kTick;
    m_asked = std::move(asked);
    m_bar->start([setup = m_asked->setup, whatIf = m_asked->whatIf](const std::stop_token& stop) {
        return planWhatIf(wholeHistoryOf(setup, stop), whatIf);
    });
    present();
    m_tabs->setCurrentIndex(m_asked->whatIf.events.size() > 1 ? 0 : 1);
}

void WheneverPage::forget() {
    m_own.reset();
    m_asked.reset();
    m_bar->clear();
    present();
}

void WheneverPage::present() {
    const FindingsPtr& findings = m_bar->findings();
    const bool ranks = m_asked && m_asked->whatIf.events.size() > 1;
    m_ranking->present(findings,
                       findings ? targetsOf(m_asked->whatIf) : std::vector<std::string>());
    m_tabs->setTabVisible(0, ranks);
    m_tabs->setVisible(findings != nullptr);
    m_status->setVisible(!findings || ranks);
    drawCosts();
    if (!findings) {
        m_status->setText(m_asked ? "The first figures come after two repeats."
                                  : "What does an outage cost, at whatever moment it comes? Name "
                                    "several targets, or all of a kind, to rank them on the "
                                    "machine.");
        return;
    }
    if (ranks)
        m_status->setText(qText(whatIfHeadline(*m_asked->setup, m_asked->whatIf, findings->effects,
                                               m_ranking->ranking())));
    presentEffect();
}

void WheneverPage::presentEffect() {
    const std::size_t change = m_ranking->currentChange();
    const TimedEvent& event = m_asked->whatIf.events[change];
    const Effects& effects = m_bar->findings()->effects[change];
    m_tabs->present({htmlText(hitsSentence(*m_asked->setup, m_asked->whatIf, effects)) + "<br>" +
                         withBoldLead(effectSentences(effects, "losing " + event.target)) + ' ' +
                         htmlText(luckSentence(effects)),
                     &effects, m_asked->setup, !isRepeat(m_asked->base.scenario)});
}

void WheneverPage::drawCosts() {
    const bool drawn = isVisible() && m_bar->findings() && m_asked->whatIf.events.size() > 1;
    m_workspace->overlay.setCosts(
        drawn ? costMapOf(*m_asked->setup->machine, m_asked->whatIf, m_ranking->ranking())
              : nullptr);
}

void WheneverPage::showEvent(QShowEvent* /*event*/) {
    drawCosts();
}

void WheneverPage::hideEvent(QHideEvent* /*event*/) {
    m_workspace->overlay.setCosts(nullptr);
}

void WheneverPage::open(const Effects::Repeat& repeat) {
    const std::size_t change = m_ranking->currentChange();
    const TimedEvent& tried = m_asked->whatIf.events[change];
    const Effects& effects = m_bar->findings()->effects[change];
    const RunSetup& setup = *m_asked->setup;
    Branch without{"without", m_asked->base.scenario};
    if (setup.replay)
        without.scenario.settings.set("takeover-at",
                                      exactSeconds(std::min(setup.replay->takeover, repeat.from)));
    Branch with{actionText(*setup.machine, tried.action, tried.target), without.scenario};
    Event& event = with.scenario.events.edit().emplace_back(
        Event{.at = repeat.from + effects.yardstick().notice,
              .action = tried.action,
              .target = tried.target,
              .duration = tried.duration});
    if (entryOf(event.action).isPlanned) event.announced = repeat.from;
    openRepeat(*m_workspace, without, with, repeat, effects.variation());
    emit repeatOpened();
}

} // namespace toroscope
