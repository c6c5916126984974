#include "ui/features/line_design/line_diagram.h"

#include "ui/model/palette.h"

#include <QPainter>

namespace toroscope {

LineDiagram::LineDiagram(QWidget* parent) : QWidget(parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    present({});
}

void LineDiagram::present(const LineDesign& design, LinkMask failed) {
    m_design = design;
    setAccessibleDescription(QString("%1 switches, with these links: ").arg(design.length) +
                             design.text());
    auto setup = std::make_shared<RunSetup>();
    setup->machine = std::make_shared<SwitchedMachine>(design.machine());
    auto snapshot = std::make_shared<Snapshot>();
    for (const int link : SetBits(failed))
        snapshot->outages[setup->machine->lines()->linkPart({}, link)] = kNever;
    snapshot->setup = std::move(setup);
    m_subject.setSnapshot(std::move(snapshot));
    update();
}

LineLayout LineDiagram::lineLayout() const {
    // A custom line's ring order is its physical order, with room for arcs of many lengths.
    constexpr double kRingOrder = 1;
    return {m_subject.machine().lines()->line(0), kRingOrder,
            QRectF(rect()).adjusted(12, 14, -12, -12)};
}

void LineDiagram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintDiagram(painter, std::nullopt);
}

void LineDiagram::paintDiagram(QPainter& painter, std::optional<int> doomedLink) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colours().rule);
    painter.setBrush(colours().background);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    LineAccents accents{.cabling = true};
    if (doomedLink) {
        accents.hovered = m_subject.machine().lines()->linkPart({}, *doomedLink);
        accents.doomed = true;
    }
    paintLine(painter, lineLayout(), m_subject, accents);
}

} // namespace toroscope
