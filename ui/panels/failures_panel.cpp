#include "ui/panels/failures_panel.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/machine/names.h"
#include "ui/model/look_change.h"
#include "ui/model/number_box.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/part_actions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QAction>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QToolButton>
#include <QTreeWidget>

#include <algorithm>

namespace toroscope {
namespace {

/// More rows than anyone reads; a plane's links alone are a thousand.
constexpr int kMostFailureRows = 300;

QTreeWidget* failureList(const QString& name, const QStringList& titles, const QStringList& tips) {
    auto* list = described(new QTreeWidget, name, titles.front());
    list->setHeaderLabels(titles);
    for (int column = 0; column < tips.size(); ++column)
        list->headerItem()->setToolTip(column, tips[column]);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setMinimumHeight(44);
    list->hide();
    list->header()->setSectionResizeMode(QHeaderView::Stretch);
    return list;
}

/// Those that are announced, and not yet over.
std::vector<std::size_t> windowsKnownAt(const Snapshot& shown) {
    const auto& events = shown.setup->events;
    std::vector<std::size_t> known;
    for (std::size_t index = 0; index < events.size() && std::ssize(known) < kMostFailureRows;
         ++index)
        if (const TimedEvent& event = events[index]; event.action == Action::Maintenance &&
                                                     event.announced <= shown.time &&
                                                     event.at + event.duration.value() > shown.time)
            known.push_back(index);
    return known;
}

/// The largest host, cube or rack around `part` that is all out in the same way and for as long;
/// or else the part alone.
std::vector<PartId> outageAround(const Snapshot& shown, PartId part) {
    const auto sharesIt = [&](PartId other) {
        const auto found = shown.outages.find(other);
        return found != shown.outages.end() && found->second == shown.outages.at(part) &&
               shown.down.contains(other) == shown.down.contains(part);
    };
    std::vector<PartId> largest{part};
    if (shown.machine().groups().empty()) return largest;
    for (const PartGroup& group : shown.machine().groupsAround(part)) {
        if (group.parts.count() > std::ssize(shown.outages)) continue;
        if (std::vector<PartId> members = group.parts.ids();
            members.size() > largest.size() && std::ranges::all_of(members, sharesIt))
            largest = std::move(members);
    }
    return largest;
}

} // namespace

FailuresPanel::FailuresPanel(Workspace* workspace, const QList<QAction*>& tools, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_action(new QComboBox), m_target(new QLineEdit),
      m_starts(new QLineEdit("in 12h")), m_lasts(new QLineEdit("8h")),
      m_allWell(plainLabel("all well", "Every part is working.")),
      m_windows(failureList("planned windows", {"Maintenance", "From", "Until"},
                            {"Units that are planned to go out of service. Only jobs that should "
                             "end in time start on them",
                             "When they go out of service", "When they are back"})),
      m_outages(failureList("outages", {"Out of service", "Back at"},
                            {"Parts that have failed, are draining, or are in maintenance",
                             "When it will be repaired"})),
      m_stops(failureList("stopped jobs", {"Job hit", "When", "By"},
                          {"A running job that lost one of its parts", "When it was hit",
                           "The part that failed"})) {
    auto* toolGrid = new QGridLayout;
    toolGrid->setSpacing(3);
    for (int index = 0; index < tools.size(); ++index) {
        auto* button = new QToolButton;
        button->setDefaultAction(tools[index]);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        button->setFocusPolicy(Qt::TabFocus);
        if (!tools[index]->isVisible()) button->hide();
        connect(tools[index], &QAction::visibleChanged, button,
                [button] { button->setVisible(button->defaultAction()->isVisible()); });
        toolGrid->addWidget(button, index / 2, index % 2);
    }

    described(m_action, "failure action", "What to do",
              "What to do to the parts named. Draining lets a unit's job finish first. Maintenance "
              "is planned ahead, and schedulers keep clear of it");

    described(m_target, "failure target", "Parts to do it to");
    connect(&workspace->run, &RunModel::replaced, this, [this] {
        offerPartActions(*m_action, m_workspace->run.shown()->machine(),
                         {{Action::FailLink, "Fail %1"},
                          {Action::FailUnit, "Fail %1"},
                          {Action::DrainUnit, "Drain %1"},
                          {Action::Maintenance, "Plan maintenance"},
                          {Action::RepairLink, "Repair %1"},
                          {Action::RepairUnit, "Repair %1"}});
        suggestTarget();
    });
    connect(m_action, &QComboBox::currentIndexChanged, this, &FailuresPanel::suggestTarget);
    connect(m_target, &QLineEdit::returnPressed, this, &FailuresPanel::actOnTarget);

    m_repair =
        pushButton("repair", "Repair", "Repair the highlighted part", [this] { repair(true); });
    m_repairAll = pushButton("repair all", "Repair all", "Repair everything that is out of service",
                             [this] { repair(false); });
    columnLayout({toolGrid,
                  makeLengthChooser(),
                  rowLayout({m_action, {m_target, 1}}),
                  makeWindowChooser(),
                  m_allWell,
                  {m_windows, 1},
                  {m_outages, 1},
                  rowLayout({m_repair, m_repairAll}),
                  {m_stops, 1},
                  SpareRoom{}},
                 {.owner = this, .margins = QMargins(6, 4, 6, 4), .spacing = 4});

    connect(m_outages, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        const bool isPart = item != nullptr && item->data(0, Qt::UserRole).isValid();
        m_repair->setEnabled(isPart);
        if (isPart)
            m_workspace->selection.select(std::nullopt, item->data(0, Qt::UserRole).toInt());
    });
    connect(m_windows, &QTreeWidget::itemActivated, this, [workspace](const QTreeWidgetItem* item) {
        workspace->run.send(command::SeekTime{Time(item->data(0, Qt::UserRole).toLongLong())});
    });
    connect(m_stops, &QTreeWidget::itemClicked, this, [workspace](const QTreeWidgetItem* item) {
        workspace->selection.select(static_cast<JobId>(item->data(0, Qt::UserRole).toUInt()));
    });
    connect(m_stops, &QTreeWidget::itemActivated, this, [workspace](const QTreeWidgetItem* item) {
        workspace->run.send(command::SeekStep{item->data(1, Qt::UserRole).toULongLong() + 1});
        workspace->selection.select(static_cast<JobId>(item->data(0, Qt::UserRole).toUInt()));
        emit workspace->panelWanted(Workspace::Panel::Details);
    });
    connect(&workspace->run, &RunModel::glanceDue, this, &FailuresPanel::refresh);
    onLookChange(this, [this] {
        m_listedRun = nullptr;
        refresh();
    });
}

QWidget* FailuresPanel::makeLengthChooser() {
    auto* kind = described(new QComboBox, "outage kind", "How long parts stay broken");
    kind->addItems({"Break things for good", "Break things for"});
    auto* hours = described(new DecimalBox, "outage hours", "Hours out of service");
    hours->setRange(0.01, 1e6);
    hours->setValue(24);
    hours->setSuffix(" h");
    const auto update = [this, kind, hours] {
        const bool timed = kind->currentIndex() == 1;
        hours->setVisible(timed);
        m_workspace->interventions.setOutageLength(
            timed ? std::optional(fromSeconds(hours->value() * 3600)) : std::nullopt);
    };
    connect(kind, &QComboBox::currentIndexChanged, this, update);
    connect(hours, &QDoubleSpinBox::valueChanged, this, update);
    auto* chooser = new QWidget;
    rowLayout({{kind, 1}, hours}, {.owner = chooser, .margins = kNoMargins});
    update();
    return chooser;
}

QWidget* FailuresPanel::makeWindowChooser() {
    described(m_starts, "window starts", "When the maintenance starts",
              R"(From now, as "in 12h"; or on the clock, as "day 3 08:00")");
    described(m_lasts, "window lasts", "How long the maintenance lasts", "Such as 90min, 8h or 2d");
    for (const QLineEdit* entry : {m_starts, m_lasts})
        connect(entry, &QLineEdit::returnPressed, this, &FailuresPanel::actOnTarget);
    auto* plan = pushButton("plan window", "Plan", "Schedulers keep clear of it from now on",
                            [this] { actOnTarget(); });
    auto* chooser = new QWidget;
    rowLayout({new QLabel("Starts"), {m_starts, 2}, new QLabel("for"), {m_lasts, 1}, plan},
              {.owner = chooser, .margins = kNoMargins, .spacing = 4});
    chooser->hide();
    connect(m_action, &QComboBox::currentIndexChanged, chooser,
            [this, chooser] { chooser->setVisible(chosenAction() == Action::Maintenance); });
    return chooser;
}

Action FailuresPanel::chosenAction() const {
    return static_cast<Action>(m_action->currentData().toInt());
}

void FailuresPanel::suggestTarget() {
    if (!m_workspace->run.shown()) return;
    const Machine& machine = m_workspace->run.shown()->machine();
    m_target->setPlaceholderText(chosenAction() == Action::Maintenance
                                     ? "all"
                                     : exampleTarget(machine, chosenAction()) + ", then Enter");
    m_target->setToolTip(targetHelp(machine, chosenAction()));
}

void FailuresPanel::actOnTarget() {
    const std::string target = m_target->text().trimmed().toStdString();
    if (chosenAction() == Action::Maintenance) {
        m_workspace->interventions.planMaintenance(target.empty() ? "all" : target,
                                                   m_starts->text().toStdString(),
                                                   m_lasts->text().toStdString());
    } else {
        m_workspace->interventions.actOn(chosenAction(), target);
    }
    for (QLineEdit* entry : {m_target, m_starts, m_lasts})
        entry->clearFocus();
}

void FailuresPanel::repair(bool onlySelected) {
    const Snapshot& shown = *m_workspace->run.shown();
    std::vector<PartId> parts;
    for (const auto& [part, until] : shown.outages)
        if (!onlySelected)
            parts.push_back(part);
        else if (m_outages->currentItem()->data(0, Qt::UserRole) == part)
            parts = outageAround(shown, part);
    m_workspace->interventions.repair(parts);
}

void FailuresPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void FailuresPanel::refresh() {
    const SnapshotPtr& shown = m_workspace->run.shown();
    if (!shown || !isVisible()) return;
    const bool newRun = std::exchange(m_listedRun, shown->setup) != shown->setup;
    if (newRun || shown->outages != m_listedOutages || shown->down != m_listedDown)
        listOutages(*shown);
    if (newRun || shown->summary.jobFailures != m_listedStops) listStops(*shown);
    std::vector<std::size_t> windows = windowsKnownAt(*shown);
    if (std::exchange(m_listedWindows, windows) != windows || newRun) listWindows(*shown);
}

void FailuresPanel::listWindows(const Snapshot& shown) {
    const RunSetup& setup = *shown.setup;
    m_windows->clear();
    for (const std::size_t index : m_listedWindows) {
        const TimedEvent& window = setup.events[index];
        auto* item = new QTreeWidgetItem(
            m_windows, {qText(printable(window.target)), qText(clockText(setup, window.at)),
                        qText(clockText(setup, window.at + window.duration.value()))});
        item->setData(0, Qt::UserRole, static_cast<qlonglong>(window.at.count()));
        item->setToolTip(0, qText(counted(window.parts.count(), shown.machine().unitNoun())) +
                                ". Double-click to go to its start");
    }
    m_windows->setVisible(!m_listedWindows.empty());
}

void FailuresPanel::listOutages(const Snapshot& shown) {
    m_listedOutages = shown.outages;
    m_listedDown = shown.down;
    m_outages->clear();
    PartSet listed = shown.machine().noParts();
    auto left = std::ssize(shown.outages);
    for (const auto& [part, until] : shown.outages) {
        if (listed.contains(part)) continue;
        if (m_outages->topLevelItemCount() == kMostFailureRows) {
            new QTreeWidgetItem(m_outages, {QString("and %1 more").arg(left)});
            break;
        }
        const std::vector<PartId> parts = outageAround(shown, part);
        for (const PartId member : parts)
            listed.add(member);
        left -= std::ssize(parts);
        auto* item = new QTreeWidgetItem(
            m_outages, {qText(partNames(shown.machine(), parts)) +
                            (shown.down.contains(part) ? "" : ", draining"),
                        until == kNever ? "never" : qText(clockText(*shown.setup, until))});
        item->setData(0, Qt::UserRole, part);
    }
    m_repair->setEnabled(false);
    m_allWell->setVisible(shown.outages.empty());
    for (QWidget* widget : std::initializer_list<QWidget*>{m_outages, m_repair, m_repairAll})
        widget->setVisible(!shown.outages.empty());
}

void FailuresPanel::listStops(const Snapshot& shown) {
    m_listedStops = shown.summary.jobFailures;
    m_stops->clear();
    const int wanted = std::min(m_listedStops, kMostFailureRows);
    for (std::size_t count = shown.step; count > 0 && m_stops->topLevelItemCount() < wanted;
         --count) {
        const Step& step = shown.history.steps()[count - 1];
        if (!step.isAboutJob() || !step.parts) continue;
        const Machine& machine = shown.machine();
        const std::vector<PartId> parts = step.parts->ids();
        const std::string cause = machine.groups().empty() ? machine.partName(parts.front()) +
                                                                 (parts.size() > 1 ? " …" : "")
                                                           : partNames(machine, parts);
        auto* item =
            new QTreeWidgetItem(m_stops, {qText(shown.workload()[step.job].name),
                                          qText(clockText(*shown.setup, step.time)), qText(cause)});
        item->setData(0, Qt::DecorationRole, jobColour(shown, step.job));
        item->setData(0, Qt::UserRole, static_cast<uint>(step.job));
        item->setData(1, Qt::UserRole, static_cast<qulonglong>(count - 1));
        item->setToolTip(0, "Double-click to go there and follow the job");
    }
    m_stops->setVisible(m_stops->topLevelItemCount() > 0);
}

} // namespace toroscope
