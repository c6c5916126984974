#include "ui/panels/breakpoints_panel.h"

#include "core/analysis/explain/wait_sentence.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "ui/model/number_box.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>

namespace toroscope {

BreakpointsPanel::BreakpointsPanel(Workspace* workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_form(new QFormLayout), m_list(new QListWidget) {
    makeForm();
    described(m_list, "breakpoints", "Breakpoints", "Playing stops at those that are ticked");
    m_remove = pushButton("remove breakpoint", "Remove", "Remove the selected breakpoint",
                          [this] { removeCurrent(); });
    auto* adder = pushButton("add breakpoint", "Add", "Add this breakpoint", [this] { add(); });
    m_continue = {pushButton("continue back", "‹ Last hit", "Continue backward (Shift+F5)",
                             [workspace] { workspace->continueToBreakpoint(Direction::Back); }),
                  pushButton("continue", "Next hit ›", "Continue forward (F5)",
                             [workspace] { workspace->continueToBreakpoint(Direction::Forward); })};
    columnLayout({m_form,
                  rowLayout({adder, m_remove}),
                  {m_list, 1},
                  rowLayout({m_continue[0], m_continue[1]})},
                 {.owner = this, .margins = QMargins(6, 6, 6, 4)});

    connect(m_list, &QListWidget::itemChanged, this, &BreakpointsPanel::publish);
    showFields();
    publish();
}

std::vector<SavedView::Stop> BreakpointsPanel::stops() const {
    std::vector<SavedView::Stop> all;
    all.reserve(m_breakpoints.size());
    for (int row = 0; row < m_list->count(); ++row)
        all.push_back({m_breakpoints[row], m_list->item(row)->checkState() == Qt::Checked});
    return all;
}

void BreakpointsPanel::setStops(const std::vector<SavedView::Stop>& stops) {
    m_breakpoints.clear();
    m_list->clear();
    for (const SavedView::Stop& stop : stops)
        addRow(stop);
    publish();
}

void BreakpointsPanel::makeForm() {
    using enum Breakpoint::Kind;
    m_kind = new QComboBox;
    for (const auto& [kind, text] : {std::pair(JobArrives, "a job arrives"),
                                     {JobStarts, "a job starts"},
                                     {JobEnds, "a job ends"},
                                     {JobWaits, "a job waits for a reason"},
                                     {MultiHop, "a placement is multi-hop"},
                                     {MissedPlacement, "the allocator misses a placement"},
                                     {Utilization, "utilization crosses"},
                                     {Fragmentation, "fragmentation crosses"},
                                     {Failure, "a part fails"},
                                     {AtTime, "the time is"}}) {
        m_kind->addItem(text, static_cast<int>(kind));
    }
    m_job = new QLineEdit;
    m_job->setPlaceholderText("any job");
    m_reason = new QComboBox;
    for (int reason = 0; reason < std::ssize(kWaitReasonNames); ++reason)
        m_reason->addItem(qText(reasonPhrase(static_cast<WaitReason>(reason))));
    m_level = new WholeBox;
    m_level->setRange(1, 100);
    m_level->setValue(50);
    m_level->setSuffix("%");
    m_time = new QLineEdit;
    m_time->setPlaceholderText("day 2 04:10, or seconds");
    for (const auto& [label, field] : {std::pair<QString, QWidget*>("Stop when", m_kind),
                                       {"Job", m_job},
                                       {"Reason", m_reason},
                                       {"Level", m_level},
                                       {"Time", m_time}}) {
        field->setObjectName("break " + label.toLower());
        m_form->addRow(label, field);
    }
    connect(m_kind, &QComboBox::currentIndexChanged, this, &BreakpointsPanel::showFields);
    for (QLineEdit* entry : {m_job, m_time})
        connect(entry, &QLineEdit::returnPressed, this, &BreakpointsPanel::add);
}

Breakpoint::Kind BreakpointsPanel::kind() const {
    return static_cast<Breakpoint::Kind>(m_kind->currentData().toInt());
}

void BreakpointsPanel::showFields() {
    const Breakpoint chosen{kind()};
    m_form->setRowVisible(m_job, chosen.takesJob());
    m_form->setRowVisible(m_reason, chosen.takesReason());
    m_form->setRowVisible(m_level, chosen.takesLevel());
    m_form->setRowVisible(m_time, chosen.takesTime());
}

void BreakpointsPanel::add() {
    const SnapshotPtr& shown = m_workspace->run.shown();
    if (!shown) return;
    Breakpoint breakpoint{kind()};
    if (breakpoint.takesJob()) breakpoint.job = m_job->text().trimmed().toStdString();
    if (breakpoint.takesReason())
        breakpoint.reason = static_cast<WaitReason>(m_reason->currentIndex());
    if (breakpoint.takesLevel()) breakpoint.level = m_level->value() / 100.0;
    if (!breakpoint.job.empty() && !shown->workload().find(breakpoint.job)) {
        emit m_workspace->problem("This run has no job " + qText(inQuotes(breakpoint.job)) + '.');
        return;
    }
    if (breakpoint.takesTime()) {
        const auto time = parseClock(*shown->setup, m_time->text().toStdString());
        if (!time || *time < Time::zero() || toSeconds(*time) > kMaxSeconds) {
            emit m_workspace->problem("Give the time as “day 2 04:10”, or as a number of seconds.");
            return;
        }
        breakpoint.time = *time;
    }
    addRow({breakpoint});
    m_list->setCurrentRow(m_list->count() - 1);
    publish();
}

void BreakpointsPanel::addRow(const SavedView::Stop& stop) {
    m_breakpoints.push_back(stop.breakpoint);
    auto* item = new QListWidgetItem(
        qText(breakpointText(*m_workspace->run.shown()->setup, stop.breakpoint)));
    item->setCheckState(stop.ticked ? Qt::Checked : Qt::Unchecked);
    m_list->addItem(item);
}

void BreakpointsPanel::removeCurrent() {
    const int row = std::max(m_list->currentRow(), 0);
    m_breakpoints.erase(m_breakpoints.begin() + row);
    delete m_list->takeItem(row);
    publish();
}

void BreakpointsPanel::publish() {
    std::vector<Breakpoint> ticked;
    for (const SavedView::Stop& stop : stops())
        if (stop.ticked) ticked.push_back(stop.breakpoint);
    m_remove->setEnabled(m_list->count() > 0);
    for (QPushButton* button : m_continue)
        button->setEnabled(!ticked.empty());
    if (ticked != m_workspace->run.breakpoints())
        m_workspace->run.setBreakpoints(std::move(ticked));
}

} // namespace toroscope
