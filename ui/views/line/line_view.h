#pragma once

#include "ui/views/picture/glide.h"
#include "ui/views/picture/part_view.h"

namespace toroscope {

class LineChooser;
class LineLayout;

/// The selected line, flat: its units, switches, ports, links and internal connections. When a job
/// or a ghost is chosen that the line misses, it selects that one's most telling line.
class LineView : public PartView {
    Q_OBJECT

public:
    explicit LineView(Selection* selection, QWidget* parent = nullptr);

    void setRingOrder(bool ringOrder);

    std::optional<PartId> partAt(QPointF point) const override;
    QPoint screenPositionOf(PartId part) const override;
    /// Ends the glide between physical and ring order.
    void settle() { m_ringGlide.finish(); }

    QSize sizeHint() const override { return {760, 170}; }
    QSize minimumSizeHint() const override { return {330, 96}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void subjectChanged() override;
    LineId lineFor(PartId /*part*/) const override { return subject().selectedLine(); }

    bool showsOneLine() const override { return true; }
    bool hasLine() const;
    bool hasChooserAbove() const;
    LineLayout lineLayout() const;
    void followChoice();
    void turnTo(int axis);

    LineChooser* m_chooser;
    bool m_ringOrder = false;
    double m_ringBlend = 0;
    Glide m_ringGlide;
    std::optional<Placement> m_followedJob;
    std::optional<Placement> m_followedGhost;
    std::optional<PartId> m_followedPart;
};

} // namespace toroscope
