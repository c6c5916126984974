#include "ui/panels/what_if/comparison_page.h"

#include "core/analysis/explain/job_life.h"

#include "core/engine/clock_text.h"
#include "core/report/comparison_report.h"
#include "ui/model/background.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/what_if/branch_list.h"
#include "ui/panels/what_if/change_model.h"
#include "ui/widgets/controls.h"

#include "core/analysis/whatif/disturbance.h"
#include "core/analysis/whatif/plans.h"
#include "core/report/effects_text.h"
#include "core/scenario/redraw.h"
#include "ui/panels/what_if/effect_tabs.h"
#include "ui/panels/what_if/outage_row.h"
#include "ui/panels/what_if/repeat_branches.h"
#include "ui/panels/what_if/repeats_bar.h"
#include "ui/widgets/html.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/problems.h"
#include "ui/widgets/table_browser.h"

#include <QComboBox>
#include <QHeaderView>

#include <QTextBrowser>
#include <QTreeView>

#include <sstream>

namespace toroscope {

namespace {

QString settingsThatDiffer(const Study& study) {
    if (!study.beside) return {};
    const Scenario& a = study.branches[*study.beside].scenario;
    const Scenario& b = study.scenario();
    QStringList differences;
    for (const Setting& setting : settingTable()) {
        const std::string_view name = setting.name;
        if (!a.applies(name) || !b.applies(name) || a.text(name) == b.text(name)) continue;
        const auto value = [&](const Scenario& run) {
            return run.text(name).empty() ? QString("not set") : htmlText(run.text(name));
        };
        differences << html::explained("<b>" + htmlText(setting.label) + ":</b> " + value(a) +
                                           " → " + value(b),
                                       qText(setting.help));
    }
    return differences.empty() ? QString() : differences.join("<br>") + "<br>";
}

} // namespace

ComparisonPage::ComparisonPage(Workspace* workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_finder(new Background(this)),
      m_changes(new ChangeModel(this)), m_status(plainLabel("comparison status")) {
    m_resume =
        pushButton("resume comparison", "Simulate the rest", "Finish both runs in the background",
                   [workspace] { workspace->run.send(command::LookAhead{true}); });
    m_results = makeResults();
    m_status->setAlignment(Qt::AlignTop);
    auto* outages = new OutageRow(workspace);
    connect(outages, &OutageRow::wheneverWanted, this, &ComparisonPage::wheneverWanted);
    columnLayout(
        {new BranchList(workspace), outages, m_status, m_resume, {m_results, 1}, SpareRoom{}},
        {.owner = this, .margins = QMargins(6, 4, 6, 4), .spacing = 4});
    connect(&workspace->run, &RunModel::frameChanged, this, &ComparisonPage::refresh);
    onLookChange(this, [this] {
        if (m_comparison) presentOnePair();
        presentEffect();
    });
}

QWidget* ComparisonPage::makeResults() {
    m_horizon = horizonChooser("horizon");
    connect(m_horizon, &QComboBox::currentIndexChanged, this,
            [this] { m_workspace->setHorizon(horizonOf(*m_horizon)); });
    connect(m_workspace, &Workspace::horizonChanged, this, [this] {
        chooseHorizon(*m_horizon, m_workspace->horizon());
        refresh();
    });
    m_parting =
        pushButton("go to parting", "Where they part",
                   "Go to the first decision where the runs part", [this] { goToParting(); });
    m_blame = pushButton("go to blame", "Why?", "Find the decisions that left units idle in B",
                         [this] { emit m_workspace->panelWanted(Workspace::Panel::Blame); });
    auto* csv =
        pushButton("export affected", "CSV…", "Export the affected jobs", [this] { exportJobs(); });

    m_differences = described(tableBrowser(), "differences", "Differences");
    m_jobs = described(new QTreeView, "affected jobs", "Jobs affected");
    m_jobs->setModel(m_changes);
    m_jobs->setRootIsDecorated(false);
    m_jobs->setUniformRowHeights(true);
    m_jobs->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_jobs->header()->setSortIndicator(ChangeModel::kEffect, Qt::DescendingOrder);
    m_jobs->setSortingEnabled(true);
    connect(m_jobs, &QTreeView::clicked, this, [this](const QModelIndex& row) {
        m_workspace->selection.select(m_changes->at(row.row()).b.job);
    });
    connect(m_jobs, &QTreeView::activated, this,
            [this](const QModelIndex& row) { goToLoss(m_changes->at(row.row())); });
    m_jobsPage = new QWidget;
    auto* label = plainLabel("jobs note", "In one possible future. Double-click a job to see why.");
    columnLayout({{m_jobs, 1}, rowLayout({{label, 1}, csv})},
                 {.owner = m_jobsPage, .margins = kNoMargins, .spacing = 3});

    m_bar = new RepeatsBar("comparison");
    m_tabs = new EffectTabs("comparison", m_bar);
    m_tabs->addTab(m_differences, "One future");
    m_tabs->addTab(m_jobsPage, "Jobs affected");
    connect(m_bar, &RepeatsBar::changed, this, &ComparisonPage::presentEffect);
    connect(m_tabs, &EffectTabs::repeatChosen, this, &ComparisonPage::open);

    auto* results = new QWidget;
    columnLayout({rowLayout({{m_horizon, 1}, m_parting, m_blame}), m_bar, {m_tabs, 1}},
                 {.owner = results, .margins = kNoMargins, .spacing = 3});
    results->hide();
    return results;
}

void ComparisonPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ComparisonPage::refresh() {
    const Frame& frame = m_workspace->run.frame();
    if (!frame.shown || !isVisible()) return;
    Topic topic;
    if (frame.other && frame.shown->history.complete() && frame.other->history.complete()) {
        topic = {frame.other->setup, frame.shown->setup, m_workspace->horizon()};
    }
    m_resume->setVisible(frame.other && !topic.a && !frame.lookingAhead);
    if (!topic.a) {
        m_status->setText(frame.other
                              ? "Both runs must be simulated to the end: " +
                                    percentText(frame.simulated, 0) + " so far."
                              : "Compare this run with another setting, or break something: "
                                "that makes a branch, and keeps the original.");
        m_status->show();
    }
    if (topic == m_topic) return;
    if (topic.a != m_topic.a || topic.b != m_topic.b) m_results->hide();
    m_topic = topic;
    m_finder->cancel();
    m_comparison.reset();
    m_bar->clear();
    if (!topic.a) return;
    m_status->setText("Comparing…");
    const History& a = frame.other->history;
    const History& b = frame.shown->history;
    m_finder->run([=](const std::stop_token&) { return compareRuns(a, b, topic.horizon); },
                  [=, this](Comparison comparison) { take(std::move(comparison), a, b); });
}

void ComparisonPage::take(Comparison comparison, const History& a, const History& b) {
    const Study& study = m_workspace->session.study();
    std::vector sides{study.branches[study.beside.value_or(study.shown)].scenario,
                      study.scenario()};
    for (Scenario& side : sides)
        side.programs = m_workspace->session.programs().host();
    m_bar->start([a, b, sides, comparison](const std::stop_token& stop) {
        return withFreshDraws(planComparison(a, b, comparison), sides, stop);
    });
    m_comparison = std::move(comparison);
    presentEffect();
    presentOnePair();
    m_parting->setEnabled(m_comparison->parting.has_value());
    m_status->hide();
    m_results->show();
}

void ComparisonPage::presentEffect() {
    if (!m_comparison) return;
    const Study& study = m_workspace->session.study();
    const Effects* effects = m_bar->findings() ? m_bar->findings()->effects.data() : nullptr;
    QString words = htmlText(exactFindings(*m_comparison));
    if (!words.isEmpty()) words += "<br>";
    if (effects == nullptr) {
        words += html::muted("What it costs is known after two repeats.");
    } else if (effects->isExact()) {
        words += htmlText(onePairText(*m_comparison)) + ' ' +
                 html::muted(htmlText(methodText(*effects)));
    } else {
        words += withBoldLead(effectSentences(*effects, "B"));
    }
    words += ' ' + htmlText(comparisonCaveats(*m_comparison, effects));
    const bool ofRepeats = isRepeat(study.scenario()) ||
                           (study.beside && isRepeat(study.branches[*study.beside].scenario));
    m_tabs->present({settingsThatDiffer(study) + words, effects, m_topic.b, !ofRepeats});
    m_tabs->setTabText(m_tabs->indexOf(m_differences),
                       effects != nullptr && effects->isExact() ? "Figures" : "One future");
}

void ComparisonPage::open(const Effects::Repeat& repeat) {
    const Study& study = m_workspace->session.study();
    if (!study.beside) return;
    openRepeat(*m_workspace, study.branches[*study.beside], study.branches[study.shown], repeat,
               m_bar->findings()->effects[0].variation());
    showOnePair();
}

void ComparisonPage::showOnePair() {
    m_tabs->setCurrentWidget(m_differences);
}

void ComparisonPage::presentOnePair() {
    const bool isExact = isComparedExactly(*m_topic.a) && isComparedExactly(*m_topic.b);
    QString text;
    if (!isExact)
        text = html::paragraph(
            html::muted("The two runs on screen are one possible future, so most of these "
                        "differences may be chance. ") +
            htmlText(onePairText(*m_comparison)));
    std::vector<html::Row> rows{
        {{"", html::explained(html::muted("A → B"),
                              "The run compared against, then the run shown, and the change.")}}};
    const auto whole = [](const std::string& figure) {
        return "<nobr>" + htmlText(figure) + "</nobr>";
    };
    for (const MetricRow& row : differenceRows(*m_comparison)) {
        QString figures = whole(row.a);
        if (!row.difference.empty())
            figures += " →&nbsp;" + whole(row.b) + "<br>" + html::muted(whole(row.difference));
        rows.push_back({{htmlText(row.label), figures}, qText(row.help)});
    }
    text += html::table(rows);
    if (const std::string note = utilizationNote(*m_comparison); !isExact && !note.empty())
        text += html::paragraph(html::muted(htmlText(note)));
    if (const auto& parting = m_comparison->parting)
        text += html::heading("They part at " + qText(clockText(*m_topic.b, parting->inB.time))) +
                html::paragraph(htmlText(parting->text));
    m_differences->setHtml(text);
    m_changes->show(m_topic.b->workload, m_workspace->run.shown()->history.colours(),
                    m_comparison->changes);
    m_changes->sort(m_jobs->header()->sortIndicatorSection(),
                    m_jobs->header()->sortIndicatorOrder());
    m_tabs->setTabVisible(m_tabs->indexOf(m_jobsPage), !m_comparison->changes.empty());
}

void ComparisonPage::goToParting() {
    if (!m_comparison) return;
    const Parting parting = *m_comparison->parting;
    const Frame& frame = m_workspace->run.frame();
    const auto stepAt = [](const History& history, Moment moment) {
        const bool atStep = moment.step > 0 && history.after(moment.step) == moment;
        const Step* step = atStep ? &history.steps()[moment.step - 1] : nullptr;
        return step != nullptr && step->isAboutJob() && step->kind != StepKind::Arrive &&
                       step->kind != StepKind::Finish
                   ? step
                   : nullptr;
    };
    emit m_workspace->bothMachinesWanted();
    emit m_workspace->notice(qText(parting.text));
    if (const Step* own = stepAt(frame.shown->history, parting.inB)) {
        m_workspace->selection.select(own->job);
        m_workspace->run.send(command::SeekStep{parting.inB.step});
        emit m_workspace->panelWanted(own->kind == StepKind::Start ? Workspace::Panel::Decision
                                                                   : Workspace::Panel::Details);
    } else {
        // Only A acts here, and the question is why B does not.
        if (const Step* other = stepAt(frame.other->history, parting.inA))
            m_workspace->selection.select(
                twinOf(other->job, frame.other->workload(), frame.shown->workload()));
        m_workspace->run.send(command::SeekTime{parting.inB.time});
        emit m_workspace->panelWanted(Workspace::Panel::Details);
    }
}

// The telling moment is the first at which the job runs in the better run and waits in the worse.
void ComparisonPage::goToLoss(const JobChange& change) {
    const Frame& frame = m_workspace->run.frame();
    const bool worseInB = change.extraWait() >= Time::zero();
    const Fate& worse = worseInB ? change.b : change.a;
    const History& history = (worseInB ? frame.shown : frame.other)->history;
    Time time = (worseInB ? change.a : change.b).firstStart;
    if (time >= worse.firstStart) {
        const JobLife life(history, worse.job, history.steps().size());
        time = life.steps.empty() ? history.knownUntil()
                                  : history.steps()[life.lastStop.value_or(life.steps.back())].time;
    }
    m_workspace->selection.select(change.b.job);
    if (worseInB) {
        m_workspace->run.send(command::SeekTime{time});
    } else {
        const Study& study = m_workspace->session.study();
        m_workspace->session.view(*study.beside, study.shown, {.at = time, .play = false});
        emit m_workspace->notice(
            "That job waited longer in A, so the two runs have changed sides.");
    }
    emit m_workspace->panelWanted(Workspace::Panel::Details);
}

void ComparisonPage::exportJobs() {
    if (!m_comparison) return;
    std::ostringstream csv;
    writeAffectedJobs(csv, *m_topic.a, *m_topic.b, *m_comparison);
    offerCsv(this, m_workspace, "Export the affected jobs", "affected-jobs.csv", csv.str());
}

} // namespace toroscope
