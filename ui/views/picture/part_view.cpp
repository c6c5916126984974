#include "ui/views/picture/part_view.h"

#include "ui/model/look_change.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"
#include "ui/model/selection.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/signs.h"

#include <QMouseEvent>

namespace toroscope {

PartView::PartView(Selection* selection, QWidget* parent)
    : QWidget(parent), m_selection(selection) {
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    // Qt would ask for a menu as the button goes down, before a drag can be told from a click.
    setContextMenuPolicy(Qt::PreventContextMenu);
    readSelection();
    connect(selection, &Selection::changed, this, [this] {
        readSelection();
        subjectChanged();
        describe();
    });
    onLookChange(this, [this] { subjectChanged(); });
}

void PartView::setSnapshot(SnapshotPtr snapshot) {
    const bool same = m_subject.looksLike(snapshot);
    m_subject.setSnapshot(std::move(snapshot));
    if (m_subject.empty()) m_aim.reset();
    if (m_hovered && !m_subject.has(*m_hovered)) {
        m_hovered.reset();
        emit partHovered(m_hovered);
    }
    forgetNote();
    if (!same) subjectChanged();
    if (m_aim) refreshHover();
    if (!same) describe();
}

void PartView::setMarks(Marks marks) {
    const Marks before = m_subject.marks();
    m_subject.setMarks(std::move(marks));
    if (m_subject.marks() != before) subjectChanged();
}

void PartView::setClickSelects(bool selects) {
    if (selects == m_clickSelects) return;
    m_clickSelects = selects;
    toolChanged();
}

void PartView::setHeat(HeatPtr heat) {
    const HeatPtr before = m_subject.heat();
    const bool same = heat && before ? *heat == *before : heat == before;
    m_subject.setHeat(std::move(heat));
    if (!same) subjectChanged();
}

void PartView::setHoverNote(std::function<QString(PartId)> note) {
    m_hoverNote = std::move(note);
    forgetNote();
}

void PartView::setBreakTool(bool on) {
    if (on == m_breakTool) return;
    m_breakTool = on;
    toolChanged();
}

void PartView::toolChanged() {
    if (m_breakTool)
        setCursor(breakCursor(devicePixelRatioF()));
    else
        setCursor(m_clickSelects ? Qt::ArrowCursor : Qt::CrossCursor);
    forgetNote();
    subjectChanged();
}

void PartView::forgetNote() {
    if (std::exchange(m_note, std::nullopt) && m_hovered) update();
}

bool PartView::isHoveredPartDoomed() const {
    return m_breakTool && m_hovered && m_subject.machine().canFail(*m_hovered) &&
           m_subject.healthOf(*m_hovered) == Health::Working;
}

QString PartView::hoverText() const {
    if (!m_hovered) return {};
    if (!m_note) m_note = m_hoverNote ? m_hoverNote(*m_hovered) : QString();
    return hoverCaption(m_subject, *m_hovered) + hoverDetail(*m_hovered) +
           (m_note->isEmpty() ? "" : '\n' + *m_note);
}

void PartView::refreshHover() {
    const auto part = m_pointer ? partAt(*m_pointer) : aimedPart();
    if (part == m_hovered) return;
    m_hovered = part;
    m_note.reset();
    update();
    emit partHovered(part);
}

void PartView::paintHoverText(QPainter& painter, const QRectF& bounds) const {
    if (m_hovered && m_pointer) paintHoverCard(painter, *m_pointer, bounds, hoverText());
    if (!m_aim) return;
    const std::vector<std::string_view> links = linkNounsOf(m_subject.machine());
    const QString keys = isPickingUnits() ? "Space picks, and Enter places"
                         : links.empty()  ? "Space clicks"
                                          : "Space clicks, and N goes to a " + qText(links.front());
    paintHoverCard(painter, aimPoint(), bounds, hoverText() + '\n' + keys);
}

void PartView::mousePressEvent(QMouseEvent* event) {
    stopAiming();
    m_press = Press{event->button(), event->position()};
}

void PartView::mouseMoveEvent(QMouseEvent* event) {
    constexpr double kClickSlack = 4;
    stopAiming();
    if (m_press && event->buttons().testFlag(m_press->button)) {
        const QPointF step = event->position() - m_press->last;
        if (!m_press->dragging && step.manhattanLength() <= kClickSlack) return;
        m_press->dragging = true;
        m_press->last = event->position();
        m_pointer.reset();
        dragged(m_press->button, event->modifiers(), step);
    } else {
        m_pointer = event->position();
        if (m_hovered) update();
    }
    refreshHover();
}

void PartView::mouseReleaseEvent(QMouseEvent* event) {
    const auto press = std::exchange(m_press, std::nullopt);
    if (!press || press->dragging || press->button != event->button()) return;
    if (event->button() == Qt::LeftButton) click(partAt(event->position()), event->modifiers());
    if (event->button() == Qt::RightButton)
        emit contextMenuWanted(partAt(event->position()), event->globalPosition().toPoint());
}

void PartView::leaveEvent(QEvent* /*event*/) {
    m_pointer.reset();
    refreshHover();
}

void PartView::readSelection() {
    m_subject.setSelection(m_selection->job(), m_selection->part(), m_selection->line());
    m_subject.setSecondNode(m_selection->secondNode());
}

bool PartView::endsRoute(PartId part, Qt::KeyboardModifiers modifiers) const {
    return modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier) &&
           m_subject.machine().sharesLinks() && m_subject.machine().isUnit(part) &&
           m_subject.selectedUnit();
}

void PartView::selectPart(PartId part) {
    const RunningJob* holder = m_subject.holderOf(part);
    const auto job = holder ? std::optional(holder->job) : std::nullopt;
    // The line goes first, or the line view would leave it to follow the job.
    if (m_subject.machine().lines()) m_selection->setLine(lineFor(part));
    m_selection->select(job, part);
}

void PartView::click(std::optional<PartId> part, Qt::KeyboardModifiers modifiers) {
    m_lastClicked = part;
    if (!part) {
        if (isSelecting()) m_selection->clear();
        return;
    }
    if (m_breakTool) {
        // Selecting the victim would fade the rest of the machine just as it is rearranged.
        if (m_subject.machine().lines()) m_selection->setLine(lineFor(*part));
    } else if (m_clickSelects && endsRoute(*part, modifiers)) {
        m_selection->setSecondNode(part == m_subject.selectedUnit() ? std::nullopt : part);
    } else if (m_clickSelects) {
        selectPart(*part);
        m_selection->setSecondNode(std::nullopt);
    }
    emit partClicked(*part, modifiers);
}

} // namespace toroscope
