#include "ui/panels/decision_panel.h"

#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/wait_sentence.h"
#include "core/base/text.h"
#include "core/engine/simulation.h"
#include "core/machine/switched/placing.h"
#include "core/policy/external/fault.h"
#include "ui/model/background.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/candidate_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QHeaderView>
#include <QTreeView>

namespace toroscope {

DecisionPanel::DecisionPanel(Workspace* workspace, QWidget* parent)
    : TopicPanel(workspace, "decision summary", parent), m_model(new CandidateModel(this)) {
    auto* previous = pushButton("previous decision", "‹ Previous decision",
                                "Go back to the last job that started",
                                [workspace] { workspace->stepToDecision(Direction::Back); });
    auto* next = pushButton("next decision", "Next decision ›", "Go on to the next job that starts",
                            [workspace] { workspace->stepToDecision(Direction::Forward); });
    m_candidatePage = makeCandidatePage();
    columnLayout({rowLayout({previous, next}), &summary(), {m_candidatePage, 1}, SpareRoom{}},
                 {.owner = this, .margins = QMargins(6, 4, 6, 4), .spacing = 4});

    connect(&workspace->run, &RunModel::replaced, this, &DecisionPanel::offerOpinions);
    present({});
}

QWidget* DecisionPanel::makeCandidatePage() {
    m_walkBack = pushButton("walk back", "‹",
                            "Back through the candidates, in the allocator's order (Alt+Left)",
                            [this] { walk(-1); });
    m_walkOn = pushButton("walk on", "›",
                          "Forward through the candidates, in the allocator's order (Alt+Right)",
                          [this] { walk(+1); });
    m_walkBack->setAccessibleName("Previous candidate");
    m_walkOn->setAccessibleName("Next candidate");
    bindKeys(m_walkBack, {"Alt+Left"});
    bindKeys(m_walkOn, {"Alt+Right"});
    for (QPushButton* button : {m_walkBack, m_walkOn})
        button->setFixedWidth(30);
    m_walkText = plainLabel("walk");

    m_table = described(new QTreeView, "candidates", "Candidates");
    m_table->setModel(m_model);
    m_table->setUniformRowHeights(true);
    m_table->setIndentation(12);
    m_table->setMinimumHeight(70);
    m_table->header()->setSortIndicator(CandidateModel::kWhy, Qt::AscendingOrder);
    m_table->setSortingEnabled(true);
    m_table->setColumnWidth(CandidateModel::kPlace, 138);
    m_table->setColumnWidth(CandidateModel::kScore, 50);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &DecisionPanel::tell);
    connect(m_table->header(), &QHeaderView::sortIndicatorChanged, this, [this] {
        if (m_told) reveal(*m_told);
    });

    m_opinionFrom = described(new QComboBox, "second opinion from", "Second opinion from",
                              "Ask another allocator the same question");
    connect(m_opinionFrom, &QComboBox::currentIndexChanged, this, &DecisionPanel::tell);
    m_overrule = pushButton("overrule", "Put it here instead",
                            "Overrule the allocator with this candidate, in a branch of its own",
                            [this] { overrule(); });
    m_story = plainLabel("story");
    m_opinion = plainLabel("second opinion");

    auto* page = new QWidget;
    columnLayout({rowLayout({m_walkBack, m_walkOn, {m_walkText, 1}}),
                  {m_table, 1},
                  m_story,
                  m_opinion,
                  rowLayout({{m_opinionFrom, 1}, m_overrule})},
                 {.owner = page, .margins = kNoMargins, .spacing = 4});
    return page;
}

void DecisionPanel::offerOpinions() {
    const Machine& machine = workspace().run.shown()->machine();
    const QSignalBlocker notTheUser(m_opinionFrom);
    const QString chosen = m_opinionFrom->currentText();
    m_opinionFrom->clear();
    m_opinionFrom->addItem("No second opinion");
    for (const AllocatorEntry& entry : machine.kind().allocators)
        m_opinionFrom->addItem(qText(entry.name));
    m_opinionFrom->setCurrentIndex(std::max(m_opinionFrom->findText(chosen), 0));
}

DecisionPanel::Topic DecisionPanel::topicIn(const Snapshot& shown) const {
    if (shown.setup->allocator->stepwise() != nullptr) return {};
    const auto job = workspace().selection.job();
    if (job && JobLife(shown.history, *job, shown.step).state == JobLife::State::Waiting)
        return {shown.setup, shown.step, job};
    const Step* last = shown.lastStep();
    const bool justStarted =
        last != nullptr && last->kind == StepKind::Start && last->time == shown.time;
    return justStarted ? Topic{shown.setup, shown.step - 1} : Topic{};
}

void DecisionPanel::presentNothing() {
    present({});
}

void DecisionPanel::ask(Background& finder, const History& history, const Topic& topic) {
    finder.run(
        [topic, history](const std::stop_token& stop) {
            try {
                return find(history, topic, stop);
            } catch (const ProgramFailed& failure) {
                return Finding{.summary =
                                   "The allocator failed: " + std::string(failure.what()) + '.'};
            }
        },
        [this](Finding finding) { present(std::move(finding)); });
}

DecisionPanel::Finding DecisionPanel::find(const History& history, const Topic& topic,
                                           const std::stop_token& stop) {
    Finding finding;
    std::optional<Reservation> reservation;
    std::optional<Orders> telling;
    if (!topic.waiting) {
        DecisionReport report = explainStart(history, topic.step);
        finding = {std::make_shared<Weighing>(std::move(report.weighing)),
                   std::move(report.groups),
                   {},
                   (report.step.startedBy == StartedBy::Move ? "moves. " : "starts. ") +
                       report.permission,
                   report.step.placement};
        reservation = report.reservation;
        if (finding.placed != nullptr && finding.weighing->answer != *finding.placed)
            telling = finding.placed->order;
        if (report.step.startedBy == StartedBy::Log && !report.step.overruled)
            finding.placedBy = "The log has it here. ";
    } else if (auto report = explainWait(history.stateAfter(topic.step), *topic.waiting, stop)) {
        finding = {std::make_shared<Weighing>(std::move(report->weighing)),
                   {},
                   {},
                   "waits. " + report->sentence};
        finding.groups = groupCandidates(finding.weighing->trace);
        reservation = report->reservation;
        if (report->nearestMiss) telling = report->nearestMiss->order;
    } else {
        return {.summary =
                    "The selected job starts at this very instant: go to the next decision."};
    }
    const Weighing& weighing = *finding.weighing;
    finding.summary = "Job " + (*topic.setup->workload)[weighing.job].name + " (" +
                      requestText(weighing.request()) + ") " + finding.summary;
    if (!weighing.trace.note.empty()) finding.summary += "\n" + weighing.trace.note;
    finding.walk = walkThrough(weighing.trace);
    if (telling && weighing.machine().wiresJobs()) {
        const auto& all = weighing.trace.candidates;
        if (const auto found = std::ranges::find(all, setsOf(*telling), &Candidate::sets);
            found != all.end())
            finding.opening = found - all.begin();
    }
    if (reservation) {
        finding.reserved = reservation->partition;
        finding.reservedFor = (*weighing.setup->workload)[reservation->job].name;
    }
    // Its links would bury the job's own, and matter only to a job that must keep off them.
    if (finding.reserved && !weighing.keptOff && weighing.machine().wiresJobs())
        finding.reserved = std::make_shared<const Placement>(outlineOf(
            weighing.machine(), setsOf(finding.reserved->order), finding.reserved->topology));
    return finding;
}

void DecisionPanel::present(Finding finding) {
    m_finding = std::move(finding);
    m_walkStop = -1;
    summary().setText(m_finding.summary.empty()
                          ? "Pause just after a job starts, or select a waiting job, to see every "
                            "place that the allocator weighed."
                          : qText(m_finding.summary));
    m_model->show(m_finding.weighing, std::move(m_finding.groups));
    m_candidatePage->setVisible(!m_finding.walk.empty());
    {
        const QSignalBlocker alreadySorted(m_table->header());
        m_table->header()->setSortIndicator(CandidateModel::kWhy, Qt::AscendingOrder);
    }
    m_table->setCurrentIndex(m_model->index(0, 0, {}));
    if (m_finding.opening) reveal(*m_finding.opening);
    tell();
}

void DecisionPanel::walk(int steps) {
    m_walkStop = std::clamp(m_walkStop + steps, 0, static_cast<int>(m_finding.walk.size()) - 1);
    reveal(m_finding.walk[m_walkStop].candidate);
}

void DecisionPanel::reveal(std::uint32_t candidate) {
    const QModelIndex row = m_model->reveal(candidate);
    m_table->collapseAll();
    m_table->setCurrentIndex(row);
    m_table->scrollTo(row);
    tell();
}

void DecisionPanel::tell() {
    Marks marks;
    const auto which = m_model->candidateAt(m_table->currentIndex());
    m_told = which;
    m_overrule->setEnabled(false);
    m_story->clear();
    m_opinion->hide();
    if (which) {
        const Weighing& weighing = *m_finding.weighing;
        const Candidate& candidate = weighing.trace.candidates[*which];
        const CandidateStory story = storyOf(weighing, candidate);
        const bool chosen = candidate.verdict == Verdict::Chosen;
        const bool byHand = m_finding.placed && which == m_finding.opening;
        m_story->setText(
            (byHand ? m_finding.placedBy : "") +
            qText(story.place + ": " + story.why + (story.why.ends_with('.') ? "" : ".")));
        marks.ghosts.push_back({chosen ? Ghost::Kind::Chosen : Ghost::Kind::Candidate, story.ghost,
                                chosen ? "The allocator's choice" : "Candidate"});
        if (const Candidate* choice = weighing.chosen(); choice && !chosen)
            marks.ghosts.push_back(
                {Ghost::Kind::Chosen, storyOf(weighing, *choice).ghost, "The allocator's choice"});
        if (story.freeBox)
            marks.ghosts.push_back({Ghost::Kind::FreeBox, *story.freeBox, "Largest free box left"});
        marks.blockingJobs = story.blockers.jobs;
        marks.blockingParts = story.blockingParts;
        m_overrule->setText(m_finding.placed ? "Put it here instead" : "Start it here now");
        m_overrule->setEnabled(candidate.serves() &&
                               (!m_finding.placed || story.ghost != *m_finding.placed));

        const auto& walk = m_finding.walk;
        const bool onWalk = m_walkStop >= 0 && walk[m_walkStop].candidate == *which;
        const bool shapeless = !weighing.machine().wiresJobs();
        m_walkText->setText(
            onWalk && shapeless ? QString("%1 of %2").arg(m_walkStop + 1).arg(walk.size())
            : onWalk            ? QString("%1 of %2: orientation %3 of %4, %5%6")
                           .arg(m_walkStop + 1)
                           .arg(walk.size())
                           .arg(walk[m_walkStop].orientation + 1)
                           .arg(walk.back().orientation + 1)
                           .arg(qText(sidesText(candidate.sides())),
                                walk[m_walkStop].bestSoFar ? ", best so far" : "")
                     : "Step through " + qText(withCommas(std::ssize(weighing.trace.candidates))) +
                           (walk.size() == 1 ? " candidate" : " candidates"));
        m_walkBack->setEnabled(m_walkStop > 0);
        m_walkOn->setEnabled(m_walkStop + 1 < std::ssize(walk));

        if (m_opinionFrom->currentIndex() > 0) {
            const std::string other = m_opinionFrom->currentText().toStdString();
            const SecondOpinion opinion = secondOpinion(weighing, other);
            m_opinion->setText((opinion.missesAPlacement ? "⚠ " : "") + qText(opinion.text));
            m_opinion->show();
            if (opinion.placement)
                marks.ghosts.push_back({Ghost::Kind::Alternative, *opinion.placement, other});
        }
    }
    if (m_finding.reserved)
        marks.ghosts.push_back({Ghost::Kind::Reservation, *m_finding.reserved,
                                "Reserved for job " + m_finding.reservedFor});
    workspace().overlay.set(Overlay::Layer::Decision, std::move(marks));
}

void DecisionPanel::overrule() {
    const Weighing& weighing = *m_finding.weighing;
    const Candidate& candidate =
        weighing.trace.candidates[*m_model->candidateAt(m_table->currentIndex())];
    const Placement placement = storyOf(weighing, candidate).ghost;
    if (m_finding.placed) {
        workspace().interventions.overruleJob(weighing.job, placement);
    } else {
        workspace().interventions.placeJob(weighing.job, placement);
    }
}

} // namespace toroscope
