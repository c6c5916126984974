#include "ui/features/line_design/line_editor.h"

#include "ui/model/palette.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <utility>

namespace toroscope {

LineEditor::LineEditor(QWidget* parent) : LineDiagram(parent) {
    setAccessibleName("The line's switches and links");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
}

void LineEditor::replace(const LineDesign& design, const QString& what) {
    m_linkStart = m_chosenLink = m_pressedLink = std::nullopt;
    present(design);
    emit edited(what);
}

void LineEditor::startLink(int position) {
    m_keySwitch = position;
    m_chosenLink.reset();
    if (const QString reason = design().refusalAt(position); reason.isEmpty())
        m_linkStart = position;
    else
        emit refused(reason);
}

void LineEditor::endLink(std::optional<int> position) {
    const auto start = std::exchange(m_linkStart, std::nullopt);
    if (!start || !position || position == start) return;
    if (const QString reason = design().refusalAt(*position); !reason.isEmpty()) {
        emit refused(reason);
        return;
    }
    const auto [low, high] = std::minmax(*start, *position);
    LinkEnds links = design().links;
    links.emplace_back(low, high);
    replace(design().recabled(Cabling::Custom, links),
            QString("Added link %1-%2.").arg(low).arg(high));
}

void LineEditor::removeLink(int link) {
    LineDesign fewer = design();
    const auto [low, high] = fewer.links[link];
    fewer.links.erase(fewer.links.begin() + link);
    replace(fewer, QString("Removed link %1-%2.").arg(low).arg(high));
}

void LineEditor::pointAt(QPointF point) {
    const LineLayout layout = lineLayout();
    const bool onSwitch = layout.positionAt(point).has_value();
    m_pointer = point;
    m_chosenLink = onSwitch || m_linkStart ? std::nullopt : layout.linkAt(point);
    if (m_chosenLink)
        setCursor(Qt::PointingHandCursor);
    else
        setCursor(onSwitch || m_linkStart ? Qt::CrossCursor : Qt::ArrowCursor);
    update();
}

void LineEditor::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    m_linkStart.reset();
    pointAt(event->position());
    // The second half of a double click would remove whichever link had moved under the pointer.
    if (event->type() == QEvent::MouseButtonPress) m_pressedLink = m_chosenLink;
    if (const auto position = lineLayout().positionAt(event->position())) startLink(*position);
}

void LineEditor::mouseMoveEvent(QMouseEvent* event) {
    pointAt(event->position());
}

void LineEditor::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const auto pressed = std::exchange(m_pressedLink, std::nullopt);
    if (pressed && pressed == m_chosenLink)
        removeLink(*pressed);
    else
        endLink(lineLayout().positionAt(event->position()));
    update();
}

void LineEditor::leaveEvent(QEvent* /*event*/) {
    if (std::exchange(m_pointer, std::nullopt)) m_chosenLink.reset();
    update();
}

void LineEditor::stepSwitch(int step) {
    m_keySwitch = std::clamp(m_keySwitch + step, 0, design().length - 1);
    m_chosenLink.reset();
}

void LineEditor::stepLink(int step) {
    const int count = static_cast<int>(design().links.size());
    int link = m_chosenLink.value_or(step > 0 ? -1 : 0);
    for (int tried = 0; tried < count && !m_linkStart; ++tried) {
        link = (link + step + count) % count;
        const auto [low, high] = design().links[link];
        if (low != m_keySwitch && high != m_keySwitch) continue;
        m_chosenLink = link;
        return;
    }
}

void LineEditor::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Left: stepSwitch(-1); break;
    case Qt::Key_Right: stepSwitch(1); break;
    case Qt::Key_Up: stepLink(1); break;
    case Qt::Key_Down: stepLink(-1); break;
    case Qt::Key_Space:
        if (m_linkStart)
            endLink(m_keySwitch);
        else
            startLink(m_keySwitch);
        break;
    case Qt::Key_Delete:
    case Qt::Key_Backspace:
        if (m_chosenLink) removeLink(*m_chosenLink);
        break;
    case Qt::Key_Escape:
        // With no link under way, it is the dialog's.
        event->setAccepted(std::exchange(m_linkStart, std::nullopt).has_value());
        break;
    default: LineDiagram::keyPressEvent(event); return;
    }
    m_pointer.reset();
    update();
}

void LineEditor::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintDiagram(painter, m_chosenLink);
    const LineLayout layout = lineLayout();
    std::optional<int> aimedAt;
    if (m_pointer)
        aimedAt = layout.positionAt(*m_pointer);
    else if (hasFocus())
        aimedAt = m_keySwitch;

    painter.setBrush(Qt::NoBrush);
    for (const auto position : {aimedAt, m_linkStart}) {
        if (!position) continue;
        const bool full = !design().refusalAt(*position).isEmpty();
        const QColor colour = full ? colours().mutedInk : ghostColour(Ghost::Kind::Candidate);
        painter.setPen(QPen(colour, 2, full ? Qt::DotLine : Qt::SolidLine));
        const double radius = layout.switchRadius() * 0.72;
        painter.drawEllipse(layout.switchCentre(*position), radius, radius);
    }
    if (m_linkStart) paintNewLink(painter, layout);
}

void LineEditor::paintNewLink(QPainter& painter, const LineLayout& layout) const {
    const QPointF from = layout.switchCentre(*m_linkStart);
    const QPointF to = m_pointer.value_or(layout.switchCentre(m_keySwitch));
    const double rise =
        std::min(std::abs(to.x() - from.x()) * 0.5, layout.plan().sizes().arcHeight);
    QPainterPath arc(from);
    arc.cubicTo(from - QPointF(0, rise), to - QPointF(0, rise), to);
    painter.strokePath(arc, QPen(ghostColour(Ghost::Kind::Candidate), 2.4 * layout.zoom(),
                                 Qt::DashLine, Qt::RoundCap));
}

} // namespace toroscope
