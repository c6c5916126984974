#include "ui/panels/inspector.h"

#include "core/analysis/explain/slowing.h"
#include "core/engine/replay/replay.h"
#include "core/engine/simulation.h"
#include "core/machine/group_text.h"
#include "core/policy/external/fault.h"
#include "ui/model/background.h"
#include "ui/model/look_change.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/job_text.h"
#include "ui/panels/loose_units.h"
#include "ui/panels/run_text.h"
#include "ui/views/pane/kind_views.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/html.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_browser.h"

#include <QGridLayout>
#include <QTextBrowser>
#include <ranges>
#include <tuple>

namespace toroscope {
namespace {

/// What `work` finds; or nothing, and the fault of the external allocator that it asked.
template <typename Work>
auto orProblem(const Work& work) -> std::pair<decltype(work()), std::string> {
    try {
        return {work(), {}};
    } catch (const ProgramFailed& failure) {
        return {{}, failure.what()};
    }
}

/// What a running job holds only because its size was rounded up: the last of its units.
std::optional<Placement> spareUnitsOf(const Snapshot& shown, JobId job) {
    const RunningJob* running = shown.find(job);
    const int needed = shown.workload()[job].size;
    if (running == nullptr || running->placement->unitCount == needed) return std::nullopt;
    std::vector<PartId> units = running->placement->ranks();
    units.erase(units.begin(), units.begin() + needed);
    return placementOfUnits(std::move(units));
}

/// A second line for a ghost's label, if it is priority that puts the other job first.
std::string priorityLine(const WaitReport& wait, JobId ahead) {
    const RunSetup& setup = *wait.weighing.setup;
    const Job& first = (*setup.workload)[ahead];
    const std::int64_t own = (*setup.workload)[wait.weighing.job].owner.priority;
    if (setup.rules.order != QueueOrder::Priority || first.owner.priority <= own) return {};
    return "\nJob " + first.name + " has priority " + std::to_string(first.owner.priority) +
           ", against " + std::to_string(own);
}

/// The one that settles it, and a few that lie where the job would fit.
void markReservations(const WaitReport& wait, Marks& marks) {
    constexpr int kMostMarked = 3;
    int marked = 0;
    for (const Reservation& each : wait.inTheWay | std::views::reverse) {
        if (!each.partition || marked == kMostMarked) return;
        if (marked > 0 &&
            !(wait.nearestMiss && wait.nearestMiss->parts.intersects(each.partition->parts)))
            continue;
        ++marked;
        marks.ghosts.push_back({Ghost::Kind::Reservation, *each.partition,
                                "Reserved for job " +
                                    (*wait.weighing.setup->workload)[each.job].name +
                                    priorityLine(wait, each.job)});
    }
}

const char* shownPlaceLabel(const WaitReport& report) {
    const auto& replay = report.weighing.setup->replay;
    if (replay && replay->isLogged(report.weighing.job, *report.nearestMiss))
        return "Where the log starts it";
    return report.weighing.answer ? "Where it would fit" : "Nearest miss";
}

} // namespace

Inspector::Inspector(Workspace* workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_text(new QTextBrowser),
      m_waitFinder(new Background(this)), m_reasonFinder(new Background(this)),
      m_slowingFinder(new Background(this)) {
    described(m_text, "details", "Details");
    m_text->setOpenLinks(false);
    m_text->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setFocusPolicy(Qt::TabFocus);
    m_text->document()->setDocumentMargin(8);
    m_text->document()->setDefaultStyleSheet("a { text-decoration: none }");
    m_jobButtons = makeJobButtons();
    m_toggle =
        pushButton("toggle part", "Fail this part", "Fail or repair the selected part (F)",
                   [workspace] { workspace->interventions.toggle(*workspace->selection.part()); });
    m_jobButtons->hide();
    m_toggle->hide();

    auto* buttons = columnLayout({m_jobButtons, m_toggle}, {.margins = QMargins(6, 0, 6, 4)});
    columnLayout({m_text, buttons}, {.owner = this, .margins = kNoMargins, .spacing = 3});

    connect(m_text, &QTextBrowser::anchorClicked, this, &Inspector::follow);
    connect(&workspace->run, &RunModel::glanceDue, this, &Inspector::refresh);
    connect(&workspace->selection, &Selection::changed, this, &Inspector::refresh);
    onLookChange(this, [this] { refresh(); });
}

QWidget* Inspector::makeJobButtons() {
    Workspace* const workspace = m_workspace;
    const auto job = [workspace] { return *workspace->selection.job(); };
    const auto jump = [&](const QString& name, Workspace::Milestone milestone) {
        return pushButton("go to " + name, "To " + name, "Go to this job's " + name,
                          [=] { workspace->goTo(job(), milestone); });
    };
    m_why = pushButton("why there", "Why there?", "Go to the decision that placed this job",
                       [=] { workspace->showDecisionOf(job()); });
    m_place =
        pushButton("place by hand", "Place by hand", "Start this job now, on units that you click",
                   [=] { emit workspace->handPlacementWanted(job()); });
    m_kill = pushButton("kill", "Kill", "End this job now, in a branch of its own",
                        [=] { workspace->interventions.killJob(job()); });
    auto* buttons = new QWidget;
    auto* grid = new QGridLayout(buttons);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    grid->addWidget(m_why, 0, 0);
    grid->addWidget(m_place, 0, 1);
    grid->addWidget(m_kill, 0, 2);
    grid->addWidget(jump("arrival", Workspace::Milestone::Arrival), 1, 0);
    grid->addWidget(jump("start", Workspace::Milestone::Start), 1, 1);
    grid->addWidget(jump("end", Workspace::Milestone::End), 1, 2);
    return buttons;
}

void Inspector::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void Inspector::refresh() {
    const SnapshotPtr& shown = m_workspace->run.shown();
    if (!shown) return;
    if (const auto job = m_workspace->selection.job()) {
        explain({shown->setup, *job, shown->moment()}, JobLife(shown->history, *job, shown->step));
        findSlowing({shown->setup, *job, shown->moment()});
    } else {
        m_waitTopic = {}; // its report goes with the selection, so must be made again
    }
    draw();
}

void Inspector::explain(const Topic& topic, const JobLife& life) {
    const History& history = m_workspace->run.shown()->history;
    const bool paused = m_workspace->run.isPaused();
    const bool sameJob = topic.setup == m_waitTopic.setup && topic.job == m_waitTopic.job;
    if (!sameJob || life.state != JobLife::State::Waiting) {
        m_waitFinder->cancel();
        m_wait.reset();
    }
    // While playing, an answer under way is let finish, or none would ever arrive.
    if (topic != m_waitTopic && (paused || !m_waitFinder->isBusy())) {
        m_waitTopic = topic;
        if (life.state == JobLife::State::Waiting) {
            m_waitFinder->run(
                [=](const std::stop_token& stop) {
                    return orProblem([&] {
                        return explainWait(history.stateAfter(topic.moment.step), topic.job, stop);
                    });
                },
                [this](auto found) {
                    std::tie(m_wait, m_waitProblem) = std::move(found);
                    draw();
                });
        }
    }

    // The reasons are as they were once the job has stopped waiting.
    Topic reasons = topic;
    if (life.state != JobLife::State::Waiting && !life.steps.empty())
        reasons.moment = history.after(life.steps.back() + 1);
    if (reasons == m_reasonTopic) return;
    if (!sameJob || reasons.moment < m_reasonTopic.moment) {
        m_reasonFinder->cancel();
        m_reasons.clear();
    }
    if (!paused && m_reasonFinder->isBusy()) return;
    m_reasonTopic = reasons;
    m_reasonFinder->run(
        [=](const std::stop_token& stop) {
            return orProblem(
                       [&] { return reasonHistory(history, reasons.job, reasons.moment, stop); })
                .first;
        },
        [this](std::vector<ReasonSpan> spans) {
            m_reasons = std::move(spans);
            draw();
        });
}

void Inspector::findSlowing(const Topic& topic) {
    if (topic == m_slowingTopic) return;
    const SnapshotPtr& shown = m_workspace->run.shown();
    if (topic.setup != m_slowingTopic.setup || topic.job != m_slowingTopic.job ||
        topic.moment < m_slowingTopic.moment) {
        m_slowingFinder->cancel();
        m_slowing.clear();
    } else if (!m_workspace->run.isPaused() && m_slowingFinder->isBusy()) {
        return;
    }
    m_slowingTopic = topic;
    if (!cutsSlices(shown->machine())) return;
    m_slowingFinder->run(
        [shown, topic](const std::stop_token&) {
            const auto slowing =
                orProblem([&] { return slowingOf(shown->history, topic.job, topic.moment); }).first;
            return slowing ? slowingText(shown->machine(), *slowing) : std::string();
        },
        [this](std::string text) {
            m_slowing = std::move(text);
            draw();
        });
}

void Inspector::draw() {
    const SnapshotPtr& shown = m_workspace->run.shown();
    const auto job = m_workspace->selection.job();
    const auto part = m_workspace->selection.part();
    const bool current = job == m_waitTopic.job && shown->setup == m_waitTopic.setup;
    if (!current) m_wait.reset();

    QString text;
    if (job) {
        const JobLife life(shown->history, *job, shown->step);
        const bool waiting = life.state == JobLife::State::Waiting;
        if (!waiting) m_wait.reset();
        QString why;
        if (m_wait) {
            why = waitHtml(*m_wait, *shown);
        } else if (waiting && !m_waitFinder->isBusy()) {
            why = html::paragraph(
                m_waitProblem.empty()
                    ? "It leaves the queue at this very instant: step forward to see it go."
                    : "There is no telling why it waits: " + htmlText(m_waitProblem) + '.');
        }
        text = jobHtml(*shown, *job, life, why);
        if (!m_slowing.empty()) text += html::paragraph(htmlText(m_slowing));
        mark(life);
        m_why->setEnabled(!life.starts.empty());
        m_place->setEnabled(waiting);
        m_kill->setEnabled(waiting || life.state == JobLife::State::Running);
    } else {
        m_workspace->overlay.set(Overlay::Layer::Job, {});
    }
    if (!isVisible()) return;
    if (part) {
        // The run may have moved on since the two were selected together.
        if (const RunningJob* holder = shown->holderOf(*part); job && holder && holder->job != job)
            text.prepend(html::paragraph(html::muted("Still selected:")));
        text.insert(viewOf(shown->machine()).partComesFirst ? 0 : text.size(),
                    partHtml(shown, *part, m_workspace->selection.secondNode()));
        m_toggle->setText(QString(shown->outages.contains(*part) ? "Repair this " : "Fail this ") +
                          qText(shown->machine().partNoun(*part)));
    }
    if (job && current) text += reasonsHtml(*shown->setup, m_reasons);
    if (!job && !part) text = runHtml(m_workspace->session.scenario(), *shown);
    m_jobButtons->setVisible(job.has_value());
    m_toggle->setVisible(part && shown->machine().canFail(*part));
    if (text != m_html) showText(m_text, m_html = text);
}

void Inspector::mark(const JobLife& life) {
    Marks marks;
    if (m_wait) {
        if (m_wait->nearestMiss) {
            marks.ghosts.push_back(
                {Ghost::Kind::Candidate, *m_wait->nearestMiss, shownPlaceLabel(*m_wait)});
        }
        if (m_wait->nearestMiss && m_wait->reason == WaitReason::QueueOrder &&
            !m_wait->blockers.jobs.empty())
            marks.ghosts.back().label += priorityLine(*m_wait, m_wait->blockers.jobs.front());
        // On a cluster that is just any free nodes, which Slurm's rules do not allow.
        if (m_wait->missed && !namesItsHosts(m_wait->weighing.machine()))
            marks.ghosts.push_back(
                {Ghost::Kind::Alternative, *m_wait->missed, "Valid, but not found"});
        markReservations(*m_wait, marks);
        marks.blockingJobs = m_wait->blockers.jobs;
        marks.blockingParts = m_wait->blockingParts;
    }
    const Snapshot& shown = *m_workspace->run.shown();
    if (const auto spare = spareUnitsOf(shown, *m_workspace->selection.job()))
        marks.ghosts.push_back(
            {Ghost::Kind::Spare, *spare, "Held, but not needed", m_workspace->selection.job()});
    if (life.lastStop && life.state <= JobLife::State::Running) {
        const Step& stop = m_workspace->run.shown()->history.steps()[*life.lastStop];
        const bool drawnAlready = m_wait && m_wait->nearestMiss == *stop.placement;
        // Another job has the place of a preempted one, and the ghost would hide it.
        if (!drawnAlready && stop.kind != StepKind::Preempt)
            marks.ghosts.push_back(
                {Ghost::Kind::Former, *stop.placement, "Where the job ran before"});
    }
    m_workspace->overlay.set(Overlay::Layer::Job, std::move(marks));
}

void Inspector::follow(const QUrl& link) {
    const qlonglong number = link.path().toLongLong();
    const auto job = static_cast<JobId>(number);
    if (link.scheme() == "job") m_workspace->selection.select(job);
    if (link.scheme() == "why") m_workspace->showDecisionOf(job);
    if (link.scheme() == "defragment") m_workspace->interventions.defragment();
    if (link.scheme() == "part")
        m_workspace->selection.select(std::nullopt, static_cast<PartId>(number));
    if (link.scheme() == "time") m_workspace->run.send(command::SeekTime{Time(number)});
}

} // namespace toroscope
