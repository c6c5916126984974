#pragma once

#include "ui/picture/subject.h"

#include <QWidget>

#include <optional>

namespace toroscope {

class Selection;

/// A picture of units and links: what it is given, and how it answers the mouse.
class PartView : public QWidget {
    Q_OBJECT

public:
    /// May be null, and may be of another machine than the last.
    void setSnapshot(SnapshotPtr snapshot);
    void setMarks(Marks marks);
    /// Off while the user picks units by hand: a click is then only reported.
    void setClickSelects(bool selects);

    /// The unit or link drawn at a point of the widget.
    virtual std::optional<PartId> partAt(QPointF point) const = 0;
    /// Where to click for a part, if any of it is in sight; (-1, -1) if it is not drawn.
    virtual QPoint screenPositionOf(PartId part) const = 0;
    /// What is shown beside the pointer; empty when it is over nothing.
    QString hoverText() const;

signals:
    void partClicked(toroscope::PartId part, Qt::KeyboardModifiers modifiers);
    void partHovered(std::optional<toroscope::PartId> part);
    /// A right click without a drag.
    void contextMenuWanted(std::optional<toroscope::PartId> part, QPoint global);

protected:
    PartView(Selection* selection, QWidget* parent);

    /// The snapshot, marks, selection or `clickSelects` changed.
    virtual void subjectChanged() = 0;
    /// The pointer moved by `step` with `button` held.
    virtual void dragged(Qt::MouseButton /*button*/, Qt::KeyboardModifiers /*modifiers*/,
                         QPointF /*step*/) {}

    const Subject& subject() const { return m_subject; }
    Selection& selection() const { return *m_selection; }
    bool clickSelects() const { return m_clickSelects; }
    std::optional<PartId> hoveredPart() const { return m_hovered; }
    std::optional<PartId> lastClickedPart() const { return m_lastClicked; }
    /// Looks again at what is under a pointer that has not moved.
    void refreshHover();
    void paintHoverText(QPainter& painter) const;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Press {
        Qt::MouseButton button;
        QPointF last;
        bool dragging = false;
    };

    void readSelection();
    void click(QPointF point, Qt::KeyboardModifiers modifiers);
    /// The line to select along with a clicked part.
    virtual LineId lineFor(PartId part) const = 0;

    Selection* m_selection;
    Subject m_subject;
    bool m_clickSelects = true;
    std::optional<Press> m_press;
    std::optional<QPointF> m_pointer;
    std::optional<PartId> m_hovered;
    std::optional<PartId> m_lastClicked;
};

} // namespace toroscope
