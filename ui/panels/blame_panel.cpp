#include "ui/panels/blame_panel.h"

#include "core/policy/external/fault.h"
#include "ui/model/background.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/blame_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QHeaderView>
#include <QThreadPool>
#include <QTreeView>

#include <algorithm>
#include <utility>

namespace toroscope {

BlamePanel::BlamePanel(Workspace* workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_finder(new Background(this)),
      m_model(new BlameModel(this)), m_summary(plainLabel("blame summary")),
      m_resume(pushButton("resume blame", "Simulate the rest", "Finish the run in the background",
                          [workspace] { workspace->run.send(command::LookAhead{true}); })),
      m_story(plainLabel("blame story")),
      m_wait(pushButton("show the wait", "Show the wait",
                        "Go to the moment when this decision kept a job waiting",
                        [this] { showWait(); })),
      m_try(pushButton("try better place", "Try the better place",
                       "Put the job there in a branch of its own, and compare the two runs",
                       [this] { tryBetterPlace(); })) {
    makeTable();
    makeClassChoice();
    m_story->setToolTip(tipText(kHindsightText));
    columnLayout({m_summary,
                  m_resume,
                  {m_table, 1},
                  m_story,
                  SpareRoom{},
                  rowLayout({{m_class, 1}, m_wait, m_try})},
                 {.owner = this, .margins = QMargins(6, 4, 6, 4), .spacing = 4});
    connect(&workspace->run, &RunModel::replaced, this, &BlamePanel::forgetOtherRuns);
    connect(&workspace->run, &RunModel::frameChanged, this, &BlamePanel::refresh);
    connect(&workspace->selection, &Selection::changed, this, &BlamePanel::followMoment);
    present({});
}

void BlamePanel::makeTable() {
    m_table = described(new QTreeView, "blame", "Causes of idle time");
    m_table->setModel(m_model);
    m_table->setUniformRowHeights(true);
    m_table->setIndentation(12);
    m_table->setMinimumHeight(50);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setResizeContentsPrecision(0); // only the rows in sight
    m_table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->header()->setSectionResizeMode(BlameModel::kCause, QHeaderView::Stretch);
    // Not the current row, which the table sets by itself when Tab reaches it.
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& rows) {
                if (!rows.empty()) open(rows.front().topLeft());
            });
    connect(m_table, &QTreeView::clicked, this, &BlamePanel::open);
    connect(m_table, &QTreeView::activated, this, &BlamePanel::open);
}

void BlamePanel::makeClassChoice() {
    m_class = described(new QComboBox, "blamed class", "Which idle time",
                        "Explain only one class of \"Where the machine went\"");
    // After the first, in the order of kBlamedClasses.
    m_class->addItems(
        {"All three classes", "Idle: wrong shape", "Idle: links taken", "Idle: failed link"});
    connect(m_class, &QComboBox::currentIndexChanged, this, &BlamePanel::refresh);
    connect(&m_workspace->session, &Session::opened, this, [this] { m_class->setCurrentIndex(0); });
    connect(m_workspace, &Workspace::blameWanted, this, [this](Capacity idle) {
        m_class->setCurrentIndex(
            1 + static_cast<int>(std::ranges::find(kBlamedClasses, idle) - kBlamedClasses.begin()));
        emit m_workspace->panelWanted(Workspace::Panel::Blame);
    });
}

void BlamePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void BlamePanel::hideEvent(QHideEvent* /*event*/) {
    if (m_finder->isBusy()) m_topic = {};
    m_finder->cancel();
    followMoment();
}

BlamePanel::Topic BlamePanel::topicNow() const {
    const Frame& frame = m_workspace->run.frame();
    if (!frame.shown->history.complete() || (frame.other && !frame.other->history.complete()))
        return {};
    Topic topic{frame.shown->setup, frame.other ? frame.other->setup : nullptr};
    if (m_class->currentIndex() > 0) topic.idle = kBlamedClasses.at(m_class->currentIndex() - 1);
    return topic;
}

void BlamePanel::refresh() {
    const Frame& frame = m_workspace->run.frame();
    if (!frame.shown || !isVisible()) return;
    const Topic topic = topicNow();
    if (topic != m_topic) {
        m_topic = topic;
        m_finder->cancel();
        present({});
        if (topic.shown) ask(topic);
    }
    m_resume->setVisible(!topic.shown && !frame.lookingAhead);
    if (!topic.shown)
        m_summary->setText(QString(frame.other ? "Both runs" : "The run") +
                           " must be simulated to the end: " + percentText(frame.simulated, 0) +
                           " so far.");
    followMoment();
}

void BlamePanel::ask(const Topic& topic) {
    m_summary->setText("Finding the causes of idle time… Leave this tab to stop.");
    const Frame& frame = m_workspace->run.frame();
    m_finder->run(
        [shown = frame.shown, other = frame.other, idle = topic.idle,
         known = m_known](const std::stop_token& stop) {
            const auto blameOf = [&](const History& history) {
                for (const BlamePtr& blame : known)
                    if (blame->history.identity() == history.identity()) return blame;
                return std::make_shared<const Blame>(blameRun(history, stop));
            };
            Finding finding;
            try {
                if (other) finding.other = blameOf(other->history);
                finding.report = reportOn(blameOf(shown->history), idle, finding.other.get(), stop);
            } catch (const ProgramFailed& failure) {
                finding.problem = "The allocator failed: " + std::string(failure.what()) + '.';
            }
            return finding;
        },
        [this](Finding finding) { present(std::move(finding)); });
}

void BlamePanel::present(Finding finding) {
    const BlameReport& report = finding.report;
    for (const BlamePtr& blame : {report.blame, finding.other})
        if (blame && std::ranges::count(m_known, blame) == 0) m_known.push_back(blame);
    m_summary->setText(qText(report.blame ? blameHeadline(report) : finding.problem));
    m_story->setText("Choose a cause to go to its costliest decision.");
    for (QWidget* part : std::initializer_list<QWidget*>{m_table, m_story, m_wait, m_try})
        part->setVisible(!report.patterns.empty());
    m_opened = nullptr;
    m_model->show(std::move(finding.report));
    followMoment();
}

void BlamePanel::forgetOtherRuns() {
    const Frame& frame = m_workspace->run.frame();
    if (topicNow() != m_topic) {
        m_topic = {};
        m_finder->cancel();
        present({});
    }
    const auto gone = std::ranges::partition(m_known, [&](const BlamePtr& blame) {
        const RunSetupPtr& setup = blame->history.setup();
        return setup == frame.shown->setup || (frame.other && setup == frame.other->setup);
    });
    if (gone.empty()) return;
    // The last owner of a long history frees a million steps, which input should not wait for.
    std::vector<BlamePtr> unused(std::move_iterator(gone.begin()), std::move_iterator(gone.end()));
    m_known.erase(gone.begin(), gone.end());
    QThreadPool::globalInstance()->start([unused = std::move(unused)] {});
}

void BlamePanel::open(const QModelIndex& row) {
    const BlameReport& report = m_model->report();
    const BlamePattern& pattern = m_model->patternAt(row);
    m_opened = m_model->decisionAt(row);
    m_story->setText(qText(m_opened != nullptr ? decisionText(*report.blame, *m_opened)
                                               : patternText(report, pattern) + '.'));
    if (m_opened != nullptr) {
        m_workspace->selection.select(report.blame->startOf(*m_opened).job);
        m_workspace->run.send(command::SeekStep{m_opened->step + 1});
    } else if (pattern.kind == BlamePattern::Kind::Outage) {
        const BlamedOutage& outage = report.blame->outages[pattern.outage];
        m_workspace->selection.select(std::nullopt, outage.parts.last());
        m_workspace->run.send(command::SeekStep{outage.from.step});
    }
    followMoment();
}

Moment BlamePanel::waitMoment() const {
    return m_opened->head.better ? m_opened->head.better->moment : m_opened->head.from;
}

void BlamePanel::showWait() {
    m_workspace->selection.select(m_opened->head.job);
    m_workspace->run.send(command::SeekStep{waitMoment().step});
}

void BlamePanel::tryBetterPlace() {
    const Step& start = m_model->report().blame->startOf(*m_opened);
    m_workspace->interventions.overruleJob(start.job, m_opened->head.better->placement, start.time);
    emit m_workspace->panelWanted(Workspace::Panel::Compare);
}

// The layer is the Decision panel's too, and only one of the two is ever in sight.
void BlamePanel::mark(Marks marks) {
    const bool hadMarks = std::exchange(m_hasMarks, !marks.empty());
    if (hadMarks || m_hasMarks)
        m_workspace->overlay.set(Overlay::Layer::Decision, std::move(marks));
}

void BlamePanel::followMoment() {
    const bool isOpen = m_opened != nullptr && isVisible();
    m_wait->setEnabled(isOpen);
    if (!isOpen) {
        m_try->setEnabled(false);
        mark({});
        return;
    }
    const Snapshot& shown = *m_workspace->run.shown();
    const Step& start = m_model->report().blame->startOf(*m_opened);
    const auto& better = m_opened->head.better;
    m_try->setEnabled(better && start.startedBy != StartedBy::Hand);

    const auto selected = m_workspace->selection.job();
    const bool atWait = shown.step == waitMoment().step && selected == m_opened->head.job;
    const bool atDecision = shown.moment() == Moment{m_opened->step + 1, start.time} && !atWait;
    const auto nameOf = [&](JobId job) { return shown.workload()[job].name; };
    Marks marks;
    if (atDecision) {
        marks.ghosts.push_back({Ghost::Kind::Chosen, *start.placement, "Where it went"});
        if (better)
            marks.ghosts.push_back(
                {Ghost::Kind::Alternative, better->placement, "Better, with hindsight"});
    } else if (atWait && better) {
        marks.blockingJobs = {start.job};
        marks.ghosts.push_back({Ghost::Kind::Alternative, better->placement,
                                "With job " + nameOf(start.job) + " here"});
        marks.ghosts.push_back({Ghost::Kind::Candidate, better->forHead,
                                "Job " + nameOf(m_opened->head.job) + " would fit here"});
    }
    mark(std::move(marks));
}

} // namespace toroscope
