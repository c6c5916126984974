#pragma once

#include "ui/features/line_design/line_diagram.h"

namespace toroscope {

/// Drag from switch to switch to add a link, and click a link to remove it. By keyboard, Left and
/// Right choose a switch and Space starts and ends a link; Up and Down choose one of the switch's
/// links and Delete removes it.
class LineEditor : public LineDiagram {
    Q_OBJECT

public:
    explicit LineEditor(QWidget* parent = nullptr);

    /// `what` is passed on by `edited`.
    void replace(const LineDesign& design, const QString& what);

signals:
    void edited(const QString& what);
    void refused(const QString& reason);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void startLink(int position);
    void endLink(std::optional<int> position);
    void removeLink(int link);
    void pointAt(QPointF point);
    void stepSwitch(int step);
    void stepLink(int step);
    void paintNewLink(QPainter& painter, const LineLayout& layout) const;

    int m_keySwitch = 0;
    std::optional<QPointF> m_pointer; ///< empty while the keyboard leads
    std::optional<int> m_linkStart;
    std::optional<int> m_chosenLink;
    std::optional<int> m_pressedLink;
};

} // namespace toroscope
