#include "ui/window/hand_placer.h"

#include "core/allocate/pinned.h"
#include "core/base/phrases.h"
#include "core/explain/job_life.h"
#include "core/explain/wait_sentence.h"
#include "core/machine/names.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/controls.h"

#include <QBoxLayout>

#include <algorithm>

namespace toroscope {

HandPlacer::HandPlacer(Workspace* workspace, QWidget* parent)
    : QFrame(parent), m_workspace(workspace), m_text(plainLabel("hand text")),
      m_place(pushButton("place", "Place", "Start the job here", [this] { place(); })) {
    setObjectName("placer");
    setStyleSheet("#placer { background: #E3EFFB }");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 2, 4, 2);
    row->addWidget(m_text, 1);
    row->addWidget(m_place);
    row->addWidget(
        pushButton("cancel placing", "Cancel", "Leave the job as it is (Esc)", [this] { end(); }));
    // Two lines always, so that the machine does not move under the pointer.
    setFixedHeight(2 * fontMetrics().lineSpacing() + 8);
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
    m_picked.clear();
    hide();
    m_workspace->overlay.set(Overlay::Layer::Hand, {});
    emit activeChanged();
}

void HandPlacer::pick(PartId part, Qt::KeyboardModifiers modifiers) {
    const Machine& machine = m_workspace->run.shown()->machine();
    if (!isActive() || !machine.isUnit(part)) return;
    if (modifiers.testFlag(Qt::ShiftModifier) && !m_picked.empty()) {
        const Dims goal = machine.coordinatesOf(part);
        for (Dims at = machine.coordinatesOf(m_picked.back()); at != goal;) {
            for (int axis = 0; axis < kAxes; ++axis)
                at[axis] += std::clamp(goal[axis] - at[axis], -1, 1);
            m_picked.push_back(machine.unitAt(at));
        }
    } else if (std::erase(m_picked, part) == 0) {
        m_picked.push_back(part);
    }
    refresh();
}

PositionSets HandPlacer::pickedSets() const {
    PositionSets sets{};
    for (const PartId unit : m_picked) {
        const Dims at = m_workspace->run.shown()->machine().coordinatesOf(unit);
        for (int axis = 0; axis < kAxes; ++axis)
            sets[axis] |= 1U << at[axis];
    }
    return sets;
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
    const Topology topology = m_waiting ? request->topology : *m_fresh->topology;
    const QString who = "Job " + qText(m_waiting ? shown.workload()[*m_waiting].name + " (" +
                                                       requestText(*request) + "): "
                                                 : m_fresh->id + ": ");
    Marks marks;
    m_wired.reset();
    if (m_picked.empty()) {
        m_text->setText(who + "click its units, or click one corner and Shift-click the other.");
    } else {
        const Placement outline = outlineOf(shown.machine(), pickedSets(), topology);
        const PartList taken = shown.available.missing(outline.parts);
        Dims sides = outline.sides();
        std::ranges::sort(sides, std::greater{});
        const bool rightShape = !m_waiting || sides == request->shape;
        if (rightShape) m_wired = placeOn(shown.machine(), shown.available, pickedSets(), topology);
        marks.ghosts.push_back(
            {Ghost::Kind::Alternative, m_wired.value_or(outline), "Picked by hand"});
        marks.blockingParts = taken.ids();
        m_text->setText(
            who + qText(dimsText(outline.sides(), "×")) + " picked" +
            (rightShape || !taken.empty() ? verdict(shown, taken) : ", which is not its shape."));
    }
    m_place->setEnabled(m_wired.has_value());
    m_workspace->overlay.set(Overlay::Layer::Hand, std::move(marks));
}

QString HandPlacer::verdict(const Snapshot& shown, const PartList& taken) const {
    if (m_wired) return ", and wired with " + qText(counted(m_wired->linkCount(), "link")) + '.';
    if (taken.empty()) return ", but the free links cannot wire it.";
    const PartId unit = taken.ids().front();
    const RunningJob* holder = shown.holderOf(unit);
    return ", but " + qText(partPhrase(shown.machine(), unit)) +
           (holder != nullptr ? " is held by job " + qText(shown.workload()[holder->job].name) + '.'
                              : " is down.");
}

void HandPlacer::place() {
    if (m_fresh) {
        m_fresh->shape = m_wired->sides();
        m_workspace->interventions.submitJob(*m_fresh, m_wired->order);
    } else {
        m_workspace->interventions.placeJob(*m_waiting, m_wired->order);
    }
    end();
}

} // namespace toroscope
