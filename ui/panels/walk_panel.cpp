#include "ui/panels/walk_panel.h"

#include "core/analysis/explain/decision.h"
#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/waiting.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/engine/simulation.h"
#include "core/machine/group_text.h"
#include "core/policy/allocate/registry.h"
#include "core/policy/allocate/stepwise.h"
#include "core/policy/external/fault.h"
#include "ui/model/background.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/walk_picture.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_browser.h"

#include <QComboBox>
#include <QSlider>
#include <QTextBrowser>

#include <algorithm>
#include <ranges>

namespace toroscope {
namespace {

/// In pages or nodes; 0 stands for one line of the pseudo-code.
constexpr std::array kWalkStrides{0, 1, 10, 100, 1000};

/// The first step by which that many nodes have been taken or given back, or else the last.
int firstStepMoving(const AllocationWalk& walk, std::int64_t nodes) {
    const auto steps = std::views::iota(0, static_cast<int>(walk.size()) - 1);
    return *std::ranges::partition_point(
        steps, [&](int step) { return std::ssize(walk.frame(step, 0).moved) < nodes; });
}

const char* verbOfStart(const Step& step) {
    return step.startedBy == StartedBy::Move ? "moves. " : "starts. ";
}

/// How the allocator comes to refuse a waiting job. Its step has no placement. Null if it fits.
std::shared_ptr<const JobWalk> walkOfRefusal(const Weighing& weighing) {
    if (weighing.answer) return nullptr;
    auto refusal =
        std::make_shared<JobWalk>(JobWalk{.setup = weighing.setup,
                                          .before = {},
                                          .step = {.kind = StepKind::Start, .job = weighing.job},
                                          .walk = AllocationWalk(weighing.setup->machine)});
    weighing.setup->allocator->stepwise()->place(weighing.question(), &refusal->walk);
    return refusal->walk.size() > 0 ? refusal : nullptr;
}

/// Only a start or a release can be saved in a view, or filmed.
bool movesUnits(const std::shared_ptr<const JobWalk>& walk) {
    return walk && walk->step.placement;
}

} // namespace

WalkPanel::WalkPanel(Workspace* workspace, QWidget* parent)
    : TopicPanel(workspace, "walk summary", parent), m_opinionFinder(new Background(this)),
      m_opinionFrom(new QComboBox), m_opinionText(plainLabel("grid opinion")) {
    described(m_opinionFrom, "grid opinion from", "Second opinion from",
              "Ask another allocator the same question");
    m_opinionFrom->addItem("No second opinion");
    connect(&workspace->run, &RunModel::replaced, this, &WalkPanel::offerOpinions);
    connect(m_opinionFrom, &QComboBox::currentIndexChanged, this, &WalkPanel::askOpinion);

    onLookChange(this, [this] {
        if (isVisible()) tell();
    });

    m_overrule = pushButton("grid overrule", "Put it here instead",
                            "Put the job where the second opinion would, or start a waiting job "
                            "where it fits, in a branch of its own",
                            [this] { overrule(); });
    m_walkPage = makeWalkPage();
    columnLayout({makeTravelRow(),
                  &summary(),
                  {m_walkPage, 1},
                  SpareRoom{},
                  m_opinionText,
                  rowLayout({{m_opinionFrom, 1}, m_overrule})},
                 {.owner = this, .margins = QMargins(6, 4, 6, 4), .spacing = 4});
    present({});
}

QLayout* WalkPanel::makeTravelRow() {
    auto* kind = described(new QComboBox, "walk kind", "What to go to");
    kind->addItem("allocation", static_cast<int>(Breakpoint::Kind::JobStarts));
    kind->addItem("release", static_cast<int>(Breakpoint::Kind::JobEnds));
    const auto travel = [this, kind](Direction direction) {
        workspace().run.send(command::Search{
            direction, {{static_cast<Breakpoint::Kind>(kind->currentData().toInt())}}});
    };
    return rowLayout({pushButton("previous walk", "‹ Previous", "Go back to the last one",
                                 [=] { travel(Direction::Back); }),
                      {kind, 1},
                      pushButton("next walk", "Next ›", "Go on to the next one",
                                 [=] { travel(Direction::Forward); })});
}

QWidget* WalkPanel::makeWalkPage() {
    m_back = pushButton("stride back", "‹", "Back one stride (Alt+Left)", [this] { stride(-1); });
    m_on = pushButton("stride on", "›", "Forward one stride (Alt+Right)", [this] { stride(+1); });
    m_back->setAccessibleName("Back one stride");
    m_on->setAccessibleName("On one stride");
    bindKeys(m_back, {"Alt+Left"});
    bindKeys(m_on, {"Alt+Right"});
    m_stride = described(new QComboBox, "stride", "Stride", "How far one stride goes");
    m_stride->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const int count : kWalkStrides)
        m_stride->addItem("a line", count);
    m_position = described(new QSlider(Qt::Horizontal), "walk position", "Place in the walk");
    connect(m_position, &QSlider::valueChanged, this, &WalkPanel::tell);
    for (QPushButton* button : {m_back, m_on}) {
        button->setFixedWidth(30);
        button->setAutoRepeat(true);
    }

    m_text = described(tableBrowser(), "walk text", "What the allocator did");
    m_text->setOpenLinks(false);
    m_text->setFocusPolicy(Qt::TabFocus);
    m_text->document()->setDefaultStyleSheet("a { text-decoration: none }");
    connect(m_text, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        workspace().selection.select(workspace().selection.job(), link.path().toInt());
    });

    auto* page = new QWidget;
    columnLayout({rowLayout({m_back, m_on, m_stride, {m_position, 1}}), {m_text, 1}},
                 {.owner = page, .margins = kNoMargins, .spacing = 4});
    return page;
}

int WalkPanel::stepCount() const {
    return movesUnits(m_finding.walk) ? static_cast<int>(m_finding.walk->walk.size()) : 0;
}

std::optional<int> WalkPanel::step() const {
    return movesUnits(m_finding.walk) ? std::optional(m_position->value()) : std::nullopt;
}

QString WalkPanel::sentence() const {
    return m_finding.walk ? qText(m_finding.walk->walk.sentenceAt(m_position->value())) : QString();
}

void WalkPanel::showStep(int step) {
    if (m_finding.walk) m_position->setValue(step);
}

void WalkPanel::openAt(Time time, int step) {
    m_replay.stop();
    m_bookmark = Bookmark{workspace().run.shown()->setup, time, step};
    m_showsAlone = !isVisible();
    refresh();
    takeUpBookmark();
}

void WalkPanel::closeOpened() {
    m_replay.stop();
    m_bookmark.reset();
    m_showsAlone = false;
    refresh();
}

void WalkPanel::showEvent(QShowEvent* event) {
    m_showsAlone = false;
    TopicPanel::showEvent(event);
}

void WalkPanel::takeUpBookmark() {
    if (!m_bookmark || !movesUnits(m_finding.walk) || m_bookmark->setup != m_finding.walk->setup ||
        m_bookmark->time != m_finding.walk->step.time)
        return;
    const Bookmark mark = *std::exchange(m_bookmark, std::nullopt);
    m_position->setValue(mark.step);
    if (mark.replays) replay();
}

bool WalkPanel::replay() {
    constexpr int kStepMs = 750;
    constexpr int kLongestMs = 12'000;
    const int last = m_bookmark ? m_bookmark->step : step().value_or(0);
    if (last == 0) return false;
    if (m_bookmark) {
        m_bookmark->replays = true;
    } else {
        m_position->setValue(0);
        m_replay.start(std::min(last * kStepMs, kLongestMs), [this, last](double share) {
            m_position->setValue(static_cast<int>(share * last));
        });
    }
    return true;
}

void WalkPanel::finishReplay() {
    m_replay.finish();
}

void WalkPanel::setAside(bool aside) {
    m_aside = aside;
    if (aside && movesUnits(m_finding.walk))
        m_bookmark = {m_finding.walk->setup, m_finding.walk->step.time, m_position->value()};
}

WalkPanel::Topic WalkPanel::topicIn(const Snapshot& shown) const {
    if (m_aside || shown.setup->allocator->stepwise() == nullptr) return {};
    const auto job = workspace().selection.job();
    const Step* last = shown.lastStep();
    const bool justStopped = last != nullptr && last->queuesJob() && last->releases() &&
                             job == last->job && last->time == shown.time;
    if (job && !justStopped &&
        JobLife(shown.history, *job, shown.step).state == JobLife::State::Waiting)
        return {shown.setup, shown.step, job};
    // Beginning to communicate moves no node, so the start before it is still on screen.
    for (std::size_t count = shown.step; count > 0; --count) {
        const Step& step = shown.history.steps()[count - 1];
        if (step.time != shown.time) break;
        if (canWalk(*shown.setup, step) || step.kind == StepKind::Start)
            return {shown.setup, count - 1};
        if (step.kind != StepKind::Communicate) break;
    }
    return {};
}

void WalkPanel::presentNothing() {
    present({});
}

void WalkPanel::ask(Background& finder, const History& history, const Topic& topic) {
    finder.run(
        [topic, history](const std::stop_token& stop) {
            try {
                return find(history, topic, stop);
            } catch (const ProgramFailed& failure) {
                return Finding{"The run is halted: " + std::string(failure.what()) + '.'};
            }
        },
        [this](Finding finding) { present(std::move(finding)); });
}

WalkPanel::Finding WalkPanel::find(const History& history, const Topic& topic,
                                   const std::stop_token& stop) {
    const Workload& workload = *topic.setup->workload;
    const auto title = [&](JobId job) {
        const Request& request = workload.requestOf(job);
        return "Job " + workload[job].name + " (" + requestText(request) +
               (workload[job].size < request.units ? ", for " + withCommas(workload[job].size)
                                                   : "") +
               ") ";
    };
    if (topic.waiting) {
        auto report = explainWait(history.stateAfter(topic.step), *topic.waiting, stop);
        if (!report) return {"The selected job starts at this very instant: go to the next one."};
        auto refusal = walkOfRefusal(report->weighing);
        return {title(*topic.waiting) + "waits. " + report->sentence, std::move(refusal),
                std::make_shared<const Weighing>(std::move(report->weighing))};
    }
    if (const Step& step = history.steps()[topic.step]; !canWalk(*topic.setup, step)) {
        DecisionReport report = explainStart(history, topic.step);
        return {title(step.job) + verbOfStart(step) + report.permission, nullptr,
                std::make_shared<const Weighing>(std::move(report.weighing)), step.placement};
    }
    auto walk = std::make_shared<const JobWalk>(walkStep(history, topic.step));
    const std::string who = title(walk->step.job);
    const std::string units = pluralOf(topic.setup->machine->unitNoun());
    if (walk->step.kind == StepKind::Lift)
        return {who + "moves. First it gives its old " + units + " back.", std::move(walk)};
    if (walk->isRelease()) return {who + "gives its " + units + " back.", std::move(walk)};
    DecisionReport report = explainStart(history, topic.step);
    return {who + verbOfStart(report.step) + report.permission, std::move(walk),
            std::make_shared<const Weighing>(std::move(report.weighing)), report.step.placement};
}

void WalkPanel::present(Finding finding) {
    m_replay.stop();
    m_finding = std::move(finding);
    summary().setText(m_finding.summary.empty()
                          ? "Go to an allocation or a release to step through it, or select a "
                            "waiting job."
                          : qText(m_finding.summary));
    m_walkPage->setVisible(m_finding.walk != nullptr);
    const bool hasOpinions = m_opinionFrom->count() > 1;
    m_opinionFrom->setVisible(m_finding.weighing && hasOpinions);
    m_overrule->setVisible(m_finding.weighing && (hasOpinions || !m_finding.placed));
    m_overrule->setText(m_finding.placed ? "Put it here instead" : "Start it here now");
    if (m_finding.walk) {
        const AllocationWalk& walk = m_finding.walk->walk;
        for (int index = 1; index < m_stride->count(); ++index)
            m_stride->setItemText(index, qText(counted(kWalkStrides[index], walk.grain())));
        const QSignalBlocker toldBelow(m_position);
        m_position->setRange(0, static_cast<int>(walk.size()) - 1);
        m_position->setPageStep(std::max(1, m_position->maximum() / 10));
        // A refusal opens at its reason.
        m_position->setValue(movesUnits(m_finding.walk) ? 0 : m_position->maximum());
        takeUpBookmark();
        m_stride->setEnabled(movesUnits(m_finding.walk));
    }
    askOpinion();
}

void WalkPanel::stride(int direction) {
    const AllocationWalk& walk = m_finding.walk->walk;
    const int from = m_position->value();
    int to = from + direction;
    if (const int count = m_stride->currentData().toInt(); count > 0 && m_stride->isEnabled()) {
        const std::int64_t nodes = std::int64_t{count} * walk.unitsInGrain();
        to = firstStepMoving(walk, std::ssize(walk.frame(from, 0).moved) + direction * nodes);
        // A block may hold more nodes than a stride, and going back must still leave it.
        if (to >= from && direction < 0)
            to = firstStepMoving(walk, std::ssize(walk.frame(std::max(from - 1, 0), 0).moved));
    }
    m_position->setValue(to);
}

void WalkPanel::offerOpinions() {
    const QSignalBlocker notTheUser(m_opinionFrom);
    const QString chosen = m_opinionFrom->currentText();
    while (m_opinionFrom->count() > 1)
        m_opinionFrom->removeItem(1);
    for (const AllocatorEntry& entry : workspace().run.shown()->machine().kind().allocators)
        m_opinionFrom->addItem(qText(entry.name));
    m_opinionFrom->setCurrentIndex(std::max(m_opinionFrom->findText(chosen), 0));
    // It is of another run, perhaps on a machine that these allocators do not know.
    if (m_finding.weighing &&
        &m_finding.weighing->machine().kind() != &workspace().run.shown()->machine().kind())
        present({});
}

void WalkPanel::askOpinion() {
    m_opinionFinder->cancel();
    m_opinion.reset();
    m_opinionText->hide();
    m_overrule->setEnabled(otherPlace().has_value());
    tell();
    if (!m_finding.weighing || m_opinionFrom->currentIndex() == 0) return;
    m_opinionFinder->run(
        [weighing = m_finding.weighing, other = m_opinionFrom->currentText().toStdString()](
            const std::stop_token&) { return secondOpinion(*weighing, other); },
        [this](SecondOpinion opinion) {
            m_opinionText->setText((opinion.missesAPlacement ? "⚠ " : "") + qText(opinion.text));
            m_opinionText->show();
            m_opinion = std::move(opinion.placement);
            m_overrule->setEnabled(otherPlace().has_value());
            tell();
        });
}

std::optional<Placement> WalkPanel::otherPlace() const {
    if (!m_finding.weighing) return std::nullopt;
    const Weighing& weighing = *m_finding.weighing;
    const bool asked = m_opinionFrom->currentIndex() > 0;
    const std::optional<Placement>& offer = asked ? m_opinion : weighing.answer;
    if (!offer || (!asked && m_finding.placed)) return std::nullopt;
    // Another allocator may round the job up further, with nodes that hold no rank.
    std::vector<PartId> nodes = offer->ranks();
    nodes.resize(std::min(offer->unitCount, weighing.request().units));
    auto place = weighing.machine().placeJobAt(weighing.available, nodes, weighing.request(),
                                               (*weighing.setup->workload)[weighing.job].size);
    return m_finding.placed && place == *m_finding.placed ? std::nullopt : place;
}

void WalkPanel::overrule() {
    const JobId job = m_finding.weighing->job;
    if (m_finding.placed) {
        workspace().interventions.overruleJob(job, otherPlace().value());
    } else {
        workspace().interventions.placeJob(job, otherPlace().value());
    }
}

void WalkPanel::tell() {
    Marks marks;
    SnapshotPtr backdrop;
    std::optional<PagingStep> paging;
    if (m_finding.walk) {
        const JobWalk& walk = *m_finding.walk;
        const int at = m_position->value();
        const WalkFrame frame = walk.walk.frame(at, kWalkItemsShown);
        // The end of a refusal leaves the picture to the nearest miss, and to what is in its way.
        if (movesUnits(m_finding.walk) || at < m_position->maximum())
            marks = walkMarks(walk, at, frame);
        paging = pagingStepOf(walk, at, frame);
        if (movesUnits(m_finding.walk))
            backdrop = walkBackdrop(*workspace().run.shown(), walk, frame);
        showText(m_text, walkHtml(walk, at, frame));
        m_back->setEnabled(at > 0);
        m_on->setEnabled(at < m_position->maximum());
    }
    if (m_opinion)
        marks.ghosts.push_back(
            {Ghost::Kind::Alternative, *m_opinion, m_opinionFrom->currentText().toStdString()});
    workspace().overlay.setBackdrop(std::move(backdrop));
    workspace().overlay.set(Overlay::Layer::Walk, std::move(marks));
    emit pagingStepChanged(paging);
}

} // namespace toroscope
