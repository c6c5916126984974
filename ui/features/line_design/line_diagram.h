#pragma once

#include "ui/features/line_design/line_design.h"
#include "ui/views/line/line_painting.h"

#include <QWidget>

namespace toroscope {

/// An empty line, drawn as the line view draws it.
class LineDiagram : public QWidget {
    Q_OBJECT

public:
    explicit LineDiagram(QWidget* parent = nullptr);

    void present(const LineDesign& design, LinkMask failed = 0);
    const LineDesign& design() const { return m_design; }
    LineLayout lineLayout() const;

    QSize sizeHint() const override { return {820, 250}; }
    QSize minimumSizeHint() const override { return {480, 160}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    /// `doomedLink` is shown as about to go.
    void paintDiagram(QPainter& painter, std::optional<int> doomedLink) const;

private:
    LineDesign m_design;
    Subject m_subject;
};

} // namespace toroscope
