#include "ui/views/picture/part_view.h"

#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "ui/model/qt_text.h"
#include "ui/views/picture/captions.h"

#include <QKeyEvent>

namespace toroscope {

void PartView::startAiming() {
    if (m_subject.empty()) return;
    setFocus(Qt::ShortcutFocusReason);
    if (!m_aim) m_aim.emplace(aimRange(), partToAimAt());
    followAim();
}

void PartView::stopAiming() {
    if (!m_aim) return;
    m_aim.reset();
    refreshHover();
    describe();
}

std::optional<PartId> PartView::aimedPart() const {
    return m_aim ? std::optional(m_aim->part(aimRange())) : std::nullopt;
}

AimRange PartView::aimRange() const {
    const bool oneLine = showsOneLine() && m_subject.machine().lines();
    return {m_subject.machine(), oneLine ? std::optional(m_subject.selectedLine()) : std::nullopt,
            isPickingUnits()};
}

PartId PartView::partToAimAt() const {
    if (const auto part = m_subject.selectedPart()) return *part;
    const RunningJob* job = m_subject.selectedJob();
    return job != nullptr ? job->placement->units().front() : 0;
}

void PartView::followAim() {
    m_pointer.reset();
    bringIntoSight(m_aim->unit(aimRange()));
    refreshHover();
    describe();
    update();
}

QPointF PartView::aimPoint() const {
    QPoint point = screenPositionOf(*aimedPart());
    if (point == QPoint(-1, -1)) point = screenPositionOf(m_aim->unit(aimRange()));
    return rect().contains(point) ? point : rect().center();
}

void PartView::describe() {
    QString text;
    if (!m_subject.empty()) {
        const Machine& machine = m_subject.machine();
        text = namesItsHosts(machine) || !machine.groups().empty()
                   ? qText(machine.caption()) + ". "
                   : qText(dimsText(machine.dims(), " by ")) + " machine. ";
        if (const auto line = aimRange().line) text += "Line " + qText(lineName(*line)) + ". ";
        if (const auto part = m_subject.selectedPart())
            text += "Selected: " + hoverCaption(m_subject, *part) + ". ";
        else if (const RunningJob* job = m_subject.selectedJob())
            text += "Selected: job " + jobCaption(m_subject, job->job) + ". ";
        text = m_aim ? hoverText() : text + "Press A to aim at a part.";
    }
    text.replace('\n', ". ");
    if (text != accessibleDescription()) setAccessibleDescription(text);
}

bool PartView::aimsWith(const QKeyEvent& key) const {
    // Keys that a child has no use for come here too.
    if (m_subject.empty() || focusWidget() != this ||
        key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    if (key.key() == Qt::Key_A) return true;
    if (!m_aim) return showsOneLine() && key.key() >= Qt::Key_Left && key.key() <= Qt::Key_Down;
    return key.key() == Qt::Key_Space || key.key() == Qt::Key_Escape ||
           PartAim::isMovedBy(aimRange(), key);
}

void PartView::aimWith(const QKeyEvent& key) {
    if (!m_aim) {
        startAiming();
    } else if (key.key() == Qt::Key_A || key.key() == Qt::Key_Escape) {
        stopAiming();
    } else if (key.key() == Qt::Key_Space) {
        click(aimedPart(), key.modifiers());
    } else {
        m_aim->move(aimRange(), key);
        followAim();
    }
}

void PartView::askForMenuByKey() {
    if (m_subject.empty()) return;
    emit contextMenuWanted(aimedPart().value_or(partToAimAt()),
                           mapToGlobal(m_aim ? aimPoint().toPoint() : rect().center()));
}

bool PartView::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
        if (!aimsWith(*static_cast<QKeyEvent*>(event))) break;
        if (event->type() == QEvent::KeyPress) aimWith(*static_cast<QKeyEvent*>(event));
        event->accept();
        return true;
    case QEvent::ContextMenu:
        if (static_cast<QContextMenuEvent*>(event)->reason() != QContextMenuEvent::Keyboard) break;
        askForMenuByKey();
        return true;
    case QEvent::FocusOut:
        // A menu or another window only borrows the focus.
        if (const QWidget* next = window()->focusWidget();
            next != this && static_cast<QFocusEvent*>(event)->reason() != Qt::MenuBarFocusReason)
            stopAiming();
        break;
    default: break;
    }
    return QWidget::event(event);
}

} // namespace toroscope
