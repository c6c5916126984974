#include "ui/features/netlab/switching/worms_view.h"

#include "ui/features/netlab/parts/picture_menu.h"
#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/picture/distance.h"
#include "ui/widgets/keys/key_pointer.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace toroscope {
namespace {

constexpr double kWormKeyLine = 26;
constexpr double kWormKeyMark = 34; ///< with the space after its word
constexpr auto kKeyHead = "Head";
constexpr auto kKeyBlocked = "Blocked head";
constexpr auto kKeyBuffered = "Flits in a buffer";
constexpr auto kKeyHeld = "Channel held";
constexpr auto kKeyDeadlock = "Deadlock";
constexpr auto kKeyBusiest = "Busiest links";
constexpr auto kKeyHot = "Hot spot";

QPen flatPen(const QColor& colour, double width, Qt::PenStyle style = Qt::SolidLine) {
    return {colour, width, style, Qt::FlatCap};
}

QColor colourOfWorm(const flit::WormView& worm) {
    return wireColour(distinctColour(static_cast<int>(worm.message.tag % kJobColourCount)));
}

QColor bottleneckHalo() {
    return mixed(colours().bottleneck, colours().background, 0.55);
}

/// A ball, or for a worm that is blocked a black square.
void paintWormHead(QPainter& painter, QPointF at, double radius, QColor colour, bool blocked) {
    painter.setPen({colours().paper, 1});
    painter.setBrush(blocked ? seeThrough(colours().ink, colour.alphaF()) : colour);
    const QRectF box(at - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    blocked ? painter.drawRect(box) : painter.drawEllipse(box);
}

constexpr auto kWormsDescription =
    "Each message, stretched over the links that it holds. Arrow keys point at one.";

} // namespace

WormsView::WormsView() {
    setObjectName("worms");
    setAccessibleName("Worms in the network");
    setAccessibleDescription(kWormsDescription);
    setMouseTracking(true);
    new KeyPointer(this);
    offerPictureMenu(*this);
    // Measured here, since the place of every point that is drawn depends on it.
    followLook(this, [this] {
        const QStringList words{kKeyHead, kKeyBlocked, kKeyBuffered,
                                kKeyHeld, kKeyBusiest, kKeyDeadlock};
        m_keyWidth = static_cast<double>(words.size()) * kWormKeyMark +
                     fontMetrics().horizontalAdvance(words.join(QString()));
    });
}

void WormsView::setNetwork(const flit::TrafficSetup& setup) {
    m_setup = setup;
    m_grid = setup.grid();
    const flit::ChannelLoads loads = channelLoadsOf(setup);
    m_busiest.clear();
    for (DirectedLink link = 0; link < m_grid.directedLinkCount(); ++link)
        if (loads.links[link] == loads.busiestLink) m_busiest.push_back(link);
    if (setup.pattern == flit::TrafficPattern::HotSpot ||
        2 * std::ssize(m_busiest) >= m_grid.directedLinkCount())
        m_busiest.clear();
    setWorms({}, std::nullopt);
}

void WormsView::setWorms(std::vector<flit::WormView> worms,
                         std::optional<flit::Deadlock> deadlock) {
    m_worms = std::move(worms);
    m_deadlock = std::move(deadlock);
    m_pointedAt = nullptr;
    setToolTip({});
    m_stretches.clear();
    const double places = m_setup.router.bufferFlits;
    for (const flit::WormView& worm : m_worms)
        for (const flit::WormSegment& segment : worm.segments)
            m_stretches.push_back({&worm, segment,
                                   1 - (segment.flitsAhead + segment.held()) / places,
                                   1 - segment.flitsAhead / places});
    update();
}

double WormsView::keyHeight() const {
    return (m_keyWidth > width() ? 2 : 1) * kWormKeyLine;
}

double WormsView::pitch() const {
    const double room = std::min<double>(width(), height() - keyHeight()) - 12;
    return room / (m_setup.side - (m_setup.torus ? 0 : 0.5));
}

double WormsView::nodeRadius() const {
    return 0.19 * pitch();
}

double WormsView::laneWidth() const {
    return (nodeRadius() - 1) / std::max(2, m_setup.router.virtualChannels);
}

QPointF WormsView::centreOf(PartId node) const {
    const double middle = (m_setup.side - 1) / 2.0;
    return {width() / 2.0 + (m_grid.coordinate(node, 0) - middle) * pitch(),
            (height() - keyHeight()) / 2 - (m_grid.coordinate(node, 1) - middle) * pitch()};
}

QList<QLineF> WormsView::linesOf(DirectedLink link, std::optional<int> channel, double from,
                                 double to) const {
    const Hop hop = m_grid.hopOf(link);
    const QPointF way = (hop.axis == 0 ? QPointF(1, 0) : QPointF(0, -1)) * (hop.backward ? -1 : 1);
    const QPointF aside =
        channel ? QPointF(-way.y(), way.x()) * (1 + (*channel + 0.5) * laneWidth()) : QPointF();
    const QPointF start = centreOf(hop.from) + aside + way * nodeRadius();
    const QPointF end = centreOf(hop.to) + aside - way * nodeRadius();
    const QPointF whole = way * (pitch() - 2 * nodeRadius());
    QList<QLineF> lines;
    if (from < 0.5) lines << QLineF(start + whole * from, start + whole * std::min(to, 0.5));
    if (to > 0.5) lines << QLineF(end - whole * (1 - std::max(from, 0.5)), end - whole * (1 - to));
    if (lines.size() == 2 && hop.backward == (hop.to < hop.from))
        return {QLineF(lines[0].p1(), lines[1].p2())};
    return lines;
}

QPoint WormsView::screenPositionOf(flit::Tag worm) const {
    QPoint point(-1, -1);
    for (const auto& [owner, segment, from, to] : m_stretches)
        if (owner->message.tag == worm && from < to)
            point = linesOf(segment.link, segment.channel, from, to).back().center().toPoint();
    return point;
}

const flit::WormView* WormsView::wormAt(QPointF point) const {
    const flit::WormView* found = nullptr;
    double nearest = std::max(6.0, laneWidth());
    for (const auto& [worm, segment, from, to] : m_stretches) {
        for (const QLineF& line : linesOf(segment.link, segment.channel, from, to)) {
            const double away = approachOf(point, line.p1(), line.p2()).distance;
            if (from == to || away >= nearest) continue;
            nearest = away;
            found = worm;
        }
    }
    return found;
}

bool WormsView::isFaded(const flit::WormView& worm) const {
    if (m_pointedAt != nullptr) return &worm != m_pointedAt;
    return m_deadlock &&
           std::ranges::count(m_deadlock->worms, worm.message.tag, &flit::Message::tag) == 0;
}

QString WormsView::descriptionOf(const flit::WormView& worm) const {
    const flit::Message& message = worm.message;
    QString text =
        QString("Packet %1, from %2 to %3, made in cycle %4.")
            .arg(message.tag)
            .arg(qText(nodeName(m_grid, message.from)), qText(nodeName(m_grid, message.to)))
            .arg(worm.sent);
    if (!worm.blocked) return text;
    if (m_deadlock) {
        const auto& circle = m_deadlock->worms;
        const auto place = std::ranges::find(circle, message.tag, &flit::Message::tag);
        if (place != circle.end())
            return text + QString(" It waits for ever, for packet %1.")
                              .arg((place + 1 == circle.end() ? circle.front() : place[1]).tag);
    }
    return text + " It is blocked by another worm.";
}

void WormsView::paintPattern(QPainter& painter) const {
    painter.setPen(flatPen(bottleneckHalo(), 2 * nodeRadius() + 0.16 * pitch()));
    for (const DirectedLink link : m_busiest)
        painter.drawLines(linesOf(link, std::nullopt));
    if (m_setup.pattern == flit::TrafficPattern::HotSpot) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(bottleneckHalo());
        painter.drawEllipse(centreOf(m_setup.hotNode()), 0.6 * pitch(), 0.6 * pitch());
    }
    if (m_setup.pattern == flit::TrafficPattern::Transpose) {
        painter.setPen(flatPen(colours().mutedInk, 1.5, Qt::DotLine));
        painter.drawLine(centreOf(0), centreOf(m_grid.nodeCount() - 1));
    }
}

void WormsView::paintNetwork(QPainter& painter) const {
    for (PartId node = 0; node < m_grid.nodeCount(); ++node) {
        for (const Hop& hop : m_grid.neighbours(node)) {
            painter.setPen(flatPen(colours().floor.darker(103), std::max(1.0, laneWidth() - 1)));
            for (int channel = 0; channel < m_setup.router.virtualChannels; ++channel)
                painter.drawLines(linesOf(m_grid.directed(hop), channel));
        }
    }
    if (m_setup.torus && m_setup.dateline == flit::Dateline::On) {
        const QPointF half(pitch() / 2 + 2, -pitch() / 2 - 2);
        painter.setPen(flatPen(colours().mutedInk, 1, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(centreOf(0) - half, centreOf(m_grid.nodeCount() - 1) + half));
    }
    if (!m_deadlock) return;
    for (const DirectedLink link : m_deadlock->links) {
        painter.setPen({colours().failure, 2 * nodeRadius() + 6, Qt::SolidLine, Qt::SquareCap});
        painter.drawLines(linesOf(link, std::nullopt));
    }
    for (const DirectedLink link : m_deadlock->links) {
        painter.setPen({mixed(colours().failure, colours().paper, 0.9), 2 * nodeRadius() + 2,
                        Qt::SolidLine, Qt::SquareCap});
        painter.drawLines(linesOf(link, std::nullopt));
    }
}

void WormsView::paintWorms(QPainter& painter) const {
    const auto colourOf = [this](const flit::WormView& worm) {
        return seeThrough(colourOfWorm(worm), isFaded(worm) ? 0.22 : 1);
    };
    if (m_pointedAt != nullptr) {
        painter.setPen(flatPen(colours().route, 2, Qt::DotLine));
        for (const DirectedLink link : m_pointedAt->ahead)
            painter.drawLines(linesOf(link, std::nullopt));
    }
    for (const auto& [worm, segment, from, to] : m_stretches) {
        if (segment.entered < worm->message.flits) {
            painter.setPen(flatPen(colourOf(*worm), std::min(1.5, laneWidth() / 2)));
            painter.drawLines(linesOf(segment.link, segment.channel, 0, from));
        }
        painter.setPen(flatPen(colourOf(*worm), std::max(1.5, laneWidth() - 0.5)));
        if (from < to) painter.drawLines(linesOf(segment.link, segment.channel, from, to));
    }
    paintNodes(painter);
    const double radius = std::clamp(0.75 * laneWidth(), 2.5, 9.0);
    for (const auto& [worm, segment, from, to] : m_stretches)
        if (segment.entered > 0 && segment.left == 0)
            paintWormHead(painter, linesOf(segment.link, segment.channel, from, to).back().p2(),
                          radius, colourOf(*worm), worm->blocked);
    for (const flit::WormView& worm : m_worms)
        if (worm.atSource == worm.message.flits)
            paintWormHead(painter, centreOf(worm.message.from), radius, colourOf(worm),
                          worm.blocked);
}

void WormsView::paintNodes(QPainter& painter) const {
    const QPointF corner(nodeRadius(), nodeRadius());
    for (PartId node = 0; node < m_grid.nodeCount(); ++node) {
        const bool isEnd = m_pointedAt != nullptr &&
                           (node == m_pointedAt->message.from || node == m_pointedAt->message.to);
        painter.setPen({isEnd ? colours().route : colours().freeLink, isEnd ? 2.5 : 1});
        painter.setBrush(colours().paper);
        painter.drawRoundedRect(QRectF(centreOf(node) - corner, centreOf(node) + corner), 3, 3);
    }
}

void WormsView::paintDeadlockedNumbers(QPainter& painter) const {
    const bool alongX = m_grid.hopOf(m_deadlock->links.front()).axis == 0;
    for (const flit::Message& worm : m_deadlock->worms) {
        const QString number = QString::number(worm.tag);
        const auto front = std::ranges::find_if(m_stretches, [&](const Stretch& stretch) {
            return stretch.worm->message.tag == worm.tag && stretch.segment.left == 0;
        });
        if (front == m_stretches.end()) continue;
        QRectF box(0, 0, fontMetrics().horizontalAdvance(number) + 6, fontMetrics().height());
        const QPointF aside = alongX ? QPointF(0, nodeRadius() + 5 + box.height() / 2)
                                     : QPointF(nodeRadius() + 5 + box.width() / 2, 0);
        box.moveCenter(linesOf(front->segment.link, std::nullopt).back().center() + aside);
        const QColor colour = colourOfWorm(*front->worm);
        painter.fillRect(box, colour);
        painter.setPen(textColourOn(colour));
        painter.drawText(box, Qt::AlignCenter, number);
    }
}

void WormsView::paintKey(QPainter& painter) const {
    const QColor colour = wireColour(distinctColour(0));
    QPointF at(10, height() - keyHeight() + kWormKeyLine / 2);
    const auto label = [&](const QString& text) {
        painter.setPen(colours().mutedInk);
        painter.drawText(QRectF(at + QPointF(22, -kWormKeyLine / 2), QSizeF(200, kWormKeyLine)),
                         Qt::AlignVCenter, text);
        at.rx() += kWormKeyMark + fontMetrics().horizontalAdvance(text);
    };
    const auto stroke = [&](const QPen& pen, const QString& text) {
        painter.setPen(pen);
        painter.drawLine(at, at + QPointF(17, 0));
        label(text);
    };
    paintWormHead(painter, at + QPointF(12, 0), 5, colour, false);
    label(kKeyHead);
    paintWormHead(painter, at + QPointF(12, 0), 5, colour, true);
    label(kKeyBlocked);
    stroke(flatPen(colour, 5), kKeyBuffered);
    if (keyHeight() > kWormKeyLine) at = {10, at.y() + kWormKeyLine};
    stroke(flatPen(colour, 1.5), kKeyHeld);
    if (!m_busiest.empty()) stroke(flatPen(bottleneckHalo(), 12), kKeyBusiest);
    if (m_setup.pattern == flit::TrafficPattern::HotSpot)
        stroke(flatPen(bottleneckHalo(), 12), kKeyHot);
    if (m_deadlock) {
        painter.setPen({colours().failure, 2});
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(at - QPointF(0, 5), QSizeF(17, 10)));
        label(kKeyDeadlock);
    } else if (m_setup.torus && m_setup.dateline == flit::Dateline::On) {
        stroke(flatPen(colours().mutedInk, 1, Qt::DashLine), "Dateline");
    }
}

void WormsView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().background);
    painter.setRenderHint(QPainter::Antialiasing);
    paintPattern(painter);
    paintNetwork(painter);
    paintWorms(painter);
    if (m_deadlock) paintDeadlockedNumbers(painter);
    paintKey(painter);
}

void WormsView::mouseMoveEvent(QMouseEvent* event) {
    const flit::WormView* worm = wormAt(event->position());
    if (std::exchange(m_pointedAt, worm) == worm) return;
    setToolTip(worm == nullptr ? QString() : descriptionOf(*worm));
    setAccessibleDescription(worm == nullptr ? kWormsDescription : toolTip());
    update();
}

void WormsView::leaveEvent(QEvent* /*event*/) {
    m_pointedAt = nullptr;
    update();
}

} // namespace toroscope
