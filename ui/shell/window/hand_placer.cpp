#include "ui/shell/window/hand_placer.h"

#include "core/analysis/explain/job_life.h"
#include "core/machine/group_text.h"
#include "core/machine/slots.h"
#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include <algorithm>

namespace toroscope {

namespace {

/// How many units one click takes: a whole cube, block or node, where less would be of no use.
/// `request` is null for a new job.
int pickingGrain(const Machine& machine, const Request* request) {
    if (cutsSlices(machine))
        return std::min(machine.groups().front().parts.count(),
                        request != nullptr ? request->units : kMaxUnits);
    return request != nullptr && request->slotsPerHost == machine.unitsPerHost()
               ? request->slotsPerHost
               : 1;
}

} // namespace

HandPlacer::HandPlacer(Workspace* workspace, QWidget* parent)
    : QFrame(parent), m_workspace(workspace), m_text(plainLabel("hand text")),
      m_place(pushButton("place", "Place", "Start the job here (Enter)", [this] { place(); })) {
    setObjectName("placer");
    followLook(this, [this] {
        setStyleSheet("#placer { background: " +
                      mixed(colours().paper, colours().accent, 0.13).name() + " }");
    });
    auto* cancel =
        pushButton("cancel placing", "Cancel", "Leave the job as it is (Esc)", [this] { end(); });
    rowLayout({{m_text, 1}, m_place, cancel}, {.owner = this, .margins = QMargins(8, 2, 4, 2)});
    // Two lines always, so that the machine does not move under the pointer.
    followLook(this, [this] { setFixedHeight(2 * fontMetrics().lineSpacing() + 8); });
    hide();

    connect(workspace, &Workspace::handPlacementWanted, this, qOverload<JobId>(&HandPlacer::begin));
    connect(&workspace->run, &RunModel::replaced, this, &HandPlacer::end);
    connect(&workspace->run, &RunModel::glanceDue, this, &HandPlacer::refresh);
}

void HandPlacer::begin(JobId waiting) {
    end();
    m_waiting = waiting;
    activate();
}

void HandPlacer::begin(const HandJob& fresh) {
    end();
    m_fresh = fresh;
    activate();
}

void HandPlacer::activate() {
    // The job will start once this instant is over, so show what will be free then.
    m_workspace->run.send(command::SeekTime{m_workspace->run.shown()->time});
    show();
    refresh();
    emit activeChanged();
}

void HandPlacer::end() {
    if (!isActive()) return;
    m_waiting.reset();
    m_fresh.reset();
    m_picker.clear();
    hide();
    m_workspace->overlay.set(Overlay::Layer::Hand, {});
    emit activeChanged();
}

void HandPlacer::pick(PartId part, Qt::KeyboardModifiers modifiers) {
    if (!isActive()) return;
    const Snapshot& shown = *m_workspace->run.shown();
    const Request* request = m_waiting ? &shown.workload().requestOf(*m_waiting) : nullptr;
    m_picker.pick(shown.machine(), part, modifiers, pickingGrain(shown.machine(), request));
    refresh();
}

void HandPlacer::placeOnEnterIn(QWidget* view) {
    auto* enter = new QShortcut(view);
    enter->setKeys({QKeySequence(Qt::Key_Return), QKeySequence(Qt::Key_Enter)});
    enter->setContext(Qt::WidgetShortcut);
    enter->setEnabled(false);
    connect(enter, &QShortcut::activated, m_place, &QPushButton::click);
    connect(this, &HandPlacer::activeChanged, enter, [=, this] { enter->setEnabled(isActive()); });
}

void HandPlacer::refresh() {
    if (!isActive()) return;
    const Snapshot& shown = *m_workspace->run.shown();
    if (m_waiting &&
        JobLife(shown.history, *m_waiting, shown.step).state != JobLife::State::Waiting) {
        emit m_workspace->notice(
            "That job is no longer waiting. To move it, choose another candidate in its decision.");
        end();
        return;
    }
    const Request* request = m_waiting ? &shown.workload().requestOf(*m_waiting) : nullptr;
    const Topology topology =
        m_waiting ? request->topology : m_fresh->topology.value_or(Topology::Mesh);
    const QString who = "Job " + qText(m_waiting ? shown.workload()[*m_waiting].name + " (" +
                                                       requestText(*request) + "): "
                                                 : m_fresh->id + ": ");

    auto [wired, marks, text] =
        shown.machine().takes(Orders())
            ? m_picker.judge(shown, m_waiting ? request->shape : Dims(), topology)
        : m_waiting ? m_picker.judgeNodes(shown, *request, shown.workload()[*m_waiting].size)
                    : m_picker.judgeNodes(shown, Need{.topology = m_fresh->topology});
    m_wired = std::move(wired);
    m_text->setText(who + text);
    m_place->setEnabled(m_wired.has_value());
    m_workspace->overlay.set(Overlay::Layer::Hand, std::move(marks));
}

void HandPlacer::place() {
    if (m_fresh) {
        const Machine& machine = m_workspace->run.shown()->machine();
        if (hasSlots(machine))
            m_fresh->hosts = static_cast<int>(hostsUnder(machine, m_wired->units()).size());
        if (machine.takes(Orders())) {
            m_fresh->shape = m_wired->sides();
        } else {
            m_fresh->size = m_wired->unitCount;
        }
        m_workspace->interventions.submitJob(*m_fresh, m_wired);
    } else {
        m_workspace->interventions.placeJob(*m_waiting, *m_wired);
    }
    end();
}

} // namespace toroscope
