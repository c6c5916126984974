#include "ui/features/netlab/switching/journey_view.h"

#include "ui/features/netlab/parts/picture_menu.h"
#include "ui/model/palette.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

constexpr double kRouteTop = 8;
constexpr double kRouteHeight = 104;
constexpr double kRouteMiddle = kRouteTop + kRouteHeight / 2;

} // namespace

JourneyView::JourneyView(const QString& name, flit::Switching switching)
    : m_hasHeader(switching == flit::Switching::Wormhole) {
    setObjectName(name);
    offerPictureMenu(*this);
    setAccessibleName(m_hasHeader ? "Wormhole switching" : "Store-and-forward switching");
    setToolTip("<qt>Above, the flits on their route. Below, which flit crosses which link in each "
               "cycle: click or drag there to go to a cycle. Right-click to copy or save it.</qt>");
}

void JourneyView::setJourney(flit::Journey journey, int lastCycle) {
    m_journey = std::move(journey);
    m_lastCycle = lastCycle;
    setCycle(0);
}

void JourneyView::setCycle(double cycle) {
    m_cycle = cycle;
    update();
}

double JourneyView::progressOf(int number) const {
    double progress = 0;
    for (const auto& departures : m_journey.departures)
        progress += std::clamp(m_cycle - static_cast<double>(departures[number]), 0.0, 1.0);
    return progress;
}

std::vector<int> JourneyView::flitsAtNodes() const {
    std::vector<int> counts(hops() + 1);
    for (int number = 0; number < flits(); ++number)
        if (const double progress = progressOf(number); progress == std::floor(progress))
            ++counts[static_cast<std::size_t>(progress)];
    return counts;
}

int JourneyView::placesAt(int node) const {
    return node == 0 || node == hops() ? flits() : std::min(flits(), m_journey.bufferFlits);
}

JourneyView::Shelves JourneyView::shelves() const {
    const double widest = std::min(64.0, 0.6 * diagram().width() / hops());
    Shelves best;
    for (int columns = 1; columns <= flits(); ++columns) {
        const int rows = (flits() + columns - 1) / columns;
        const double side = std::min({20.0, widest / columns, (kRouteHeight - 6) / rows});
        if (side > best.side) best = {side, columns};
    }
    return best;
}

QRectF JourneyView::placeOf(int node, int number, const Shelves& shelves) const {
    const int places = placesAt(node);
    const int columns = std::min(places, shelves.columns);
    const int rows = (places + columns - 1) / columns;
    const int row = number % places / columns;
    const int column = columns - 1 - number % places % columns;
    return {xOf(node) + (column - columns / 2.0) * shelves.side,
            kRouteMiddle + (row - rows / 2.0) * shelves.side, shelves.side, shelves.side};
}

QRectF JourneyView::diagram() const {
    return QRectF(rect()).adjusted(58, kRouteTop + kRouteHeight + 26, -40, -24);
}

double JourneyView::xOf(int node) const {
    return diagram().left() + diagram().width() * node / hops();
}

double JourneyView::yOf(double cycle) const {
    return diagram().top() + diagram().height() * cycle / m_lastCycle;
}

QPoint JourneyView::screenPositionOf(int cycle) const {
    return QPointF(diagram().center().x(), yOf(cycle)).toPoint();
}

void JourneyView::paintFlit(QPainter& painter, const QRectF& box, int number, bool pale) const {
    const bool header = m_hasHeader && number == 0;
    const int dataNumber = m_hasHeader ? number : number + 1;
    QColor fill = distinctColour(header ? 1 : 0);
    if (!header) fill = mixed(fill, colours().ink, 0.55 * (dataNumber - 1) / flits());
    if (pale) fill = mixed(fill, colours().paper, 0.78);
    const double gap = box.height() >= 5 ? 0.5 : 0;
    painter.fillRect(box.adjusted(gap, gap, -gap, -gap), fill);
    if (box.height() < 10) return;
    QFont small = font();
    small.setPixelSize(std::min(12, static_cast<int>(box.height()) - 1));
    painter.setFont(small);
    painter.setPen(pale ? colours().mutedInk : textColourOn(fill));
    painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip,
                     header ? "H" : QString::number(dataNumber));
    painter.setFont(font());
}

void JourneyView::paintRoute(QPainter& painter) const {
    const Shelves grid = shelves();
    painter.setPen({colours().freeLink, 3});
    painter.drawLine(QLineF(xOf(0), kRouteMiddle, xOf(hops()), kRouteMiddle));
    for (int node = 0; node <= hops(); ++node) {
        QRectF box;
        for (int place = 0; place < placesAt(node); ++place)
            box |= placeOf(node, place, grid);
        painter.setPen(colours().mutedInk);
        painter.setBrush(colours().paper);
        painter.drawRoundedRect(box.adjusted(-3, -3, 3, 3), 3, 3);
        for (int place = 0; place < placesAt(node); ++place)
            painter.fillRect(placeOf(node, place, grid).adjusted(1, 1, -1, -1), colours().floor);
        const QString name = node == 0 ? "From" : node == hops() ? "To" : QString::number(node);
        painter.drawText(QRectF(xOf(node) - 30, kRouteTop + kRouteHeight + 2, 60, 20),
                         Qt::AlignCenter, name);
    }
    for (int number = 0; number < flits(); ++number) {
        const double progress = progressOf(number);
        const int node = std::min(static_cast<int>(progress), hops() - 1);
        const double share = progress - node;
        QRectF box = placeOf(node, number, grid);
        QPointF centre =
            (1 - share) * box.center() + share * placeOf(node + 1, number, grid).center();
        // It leaves its place for the wire, and the wire for its next place.
        const double onWire = std::min(1.0, 4 * std::min(share, 1 - share));
        centre.ry() += onWire * (kRouteMiddle - centre.y());
        box.moveCenter(centre);
        paintFlit(painter, box, number, false);
    }
}

void JourneyView::paintAxes(QPainter& painter) const {
    const QRectF area = diagram();
    painter.fillRect(area, colours().paper);
    int every = 1;
    for (const int step : {2, 5, 10, 20, 50, 100, 200})
        if (yOf(every) - yOf(0) < 30) every = step;
    for (int cycle = 0; cycle <= m_lastCycle; cycle += every) {
        painter.setPen(colours().floor);
        painter.drawLine(QLineF(area.left(), yOf(cycle), area.right(), yOf(cycle)));
        painter.setPen(colours().mutedInk);
        painter.drawText(QRectF(0, yOf(cycle) - 10, area.left() - 6, 20),
                         Qt::AlignRight | Qt::AlignVCenter, QString::number(cycle));
    }
    painter.setPen(colours().rule);
    for (int node = 0; node <= hops(); ++node)
        painter.drawLine(QLineF(xOf(node), area.top(), xOf(node), area.bottom()));
    painter.save();
    painter.setPen(colours().mutedInk);
    painter.translate(14, area.center().y());
    painter.rotate(-90);
    painter.drawText(QRectF(-60, -10, 120, 20), Qt::AlignCenter, "← Cycles");
    painter.restore();
}

void JourneyView::paintDiagram(QPainter& painter) const {
    for (int hop = 0; hop < hops(); ++hop) {
        for (int number = 0; number < flits(); ++number) {
            const auto cycle = static_cast<double>(m_journey.departures[hop][number]);
            paintFlit(painter,
                      {QPointF(xOf(hop), yOf(cycle)), QPointF(xOf(hop + 1), yOf(cycle + 1))},
                      number, cycle >= m_cycle);
        }
    }
    const QRectF area = diagram();
    const double arrival = yOf(static_cast<double>(m_journey.latency));
    painter.setPen({colours().mutedInk, 1, Qt::DashLine});
    painter.drawLine(QLineF(area.left(), arrival, area.right(), arrival));
    painter.setPen(colours().ink);
    painter.drawText(QRectF(area.left(), arrival + 2, area.width() - 4, 20), Qt::AlignRight,
                     QString("All there at cycle %1").arg(m_journey.latency));
    painter.setPen({colours().ink, 2});
    painter.drawLine(QLineF(area.left() - 3, yOf(m_cycle), area.right() + 3, yOf(m_cycle)));
}

void JourneyView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().background);
    if (m_journey.departures.empty()) return;
    paintAxes(painter);
    paintDiagram(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintRoute(painter);
}

void JourneyView::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void JourneyView::mouseMoveEvent(QMouseEvent* event) {
    const double below = event->position().y() - diagram().top();
    if (!event->buttons().testFlag(Qt::LeftButton) || below < -16) return;
    emit cycleChosen(qRound(below / diagram().height() * m_lastCycle));
}

} // namespace toroscope
