#include "ui/views/grid/page_strip.h"

#include "core/base/phrases.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/grid/grid_scene.h"
#include "ui/views/grid/labels.h"
#include "ui/views/grid/page_drawing.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

constexpr double kChipGap = 4;

void paintPageChip(QPainter& painter, const QRectF& box, int page, const QColor& fill) {
    painter.setFont(sizedFont(painter.font(), box.height() * 0.52, fill != colours().paper));
    painter.setPen(QPen(fill == colours().paper ? colours().freeLink : fill.darker(140), 1.2));
    painter.setBrush(fill);
    painter.drawRoundedRect(box, 3, 3);
    paintCentredText(painter, box.center(), QString::number(page), textColourOn(fill));
}

void paintStripTitle(QPainter& painter, QPointF corner, double width, const QString& text) {
    painter.setFont(sizedFont(painter.font(), 12 * letteringScale(), true));
    painter.setPen(colours().ink);
    painter.drawText(corner + QPointF(0, 13 * letteringScale()),
                     QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, width));
}

} // namespace

double PageStrip::height() {
    return 70 * letteringScale();
}

PageStrip::PageStrip(const GridScene& scene, const Subject& subject, const GridContent& content)
    : m_scene(scene), m_subject(subject), m_content(content),
      m_band(scene.room().left() + 12, scene.room().top() - height() + 4, scene.room().width() - 24,
             height() - 4) {
    const auto digits = static_cast<double>(QString::number(content.pages->count() - 1).size());
    m_chip = QSizeF(std::max(10 + 8.5 * digits, 28.0), 26) * letteringScale();
    m_listLeft = m_band.left() + m_band.width() * 0.42;
}

QRectF PageStrip::chipAt(double left, double place) const {
    return {{left + place * (m_chip.width() + kChipGap), m_band.top() + 20 * letteringScale()},
            m_chip};
}

void PageStrip::paintPointer(QPainter& painter) const {
    const auto next = m_content.paging->next();
    if (!next || !m_scene.layout.isPresent(*next)) return;
    const QPointF place = middleOfPage(m_scene, *m_content.pages, *next);
    if (!m_scene.room().contains(place)) return;
    // Bowed and dotted, so that it is not taken for a part of the page order.
    const QPointF start(chipAt(m_listLeft, 0).center().x(), m_band.bottom() - 2);
    const QPointF way = place - start;
    const QPointF bend = start + way / 2 + QPointF(way.y(), -way.x()) * (way.x() < 0 ? -0.3 : 0.3);
    const QLineF last(bend, place);
    const QLineF head(bend, last.pointAt(std::max(1 - 14 / last.length(), 0.1)));
    QPainterPath path(start);
    path.quadTo(bend, head.p2());
    const QColor colour = ghostColour(Ghost::Kind::Candidate);
    painter.strokePath(path, QPen(colour, 2, Qt::DotLine, Qt::RoundCap));
    paintArrowhead(painter, head, colour, 11);
}

void PageStrip::paint(QPainter& painter, double travelled) const {
    if (!m_content.paging->moved) travelled = 1;
    paintHeld(painter, travelled >= 1);
    paintList(painter, travelled);
    if (travelled < 1) paintTraveller(painter, travelled);
}

void PageStrip::paintHeld(QPainter& painter, bool arrived) const {
    const PagingStep& step = *m_content.paging;
    std::span<const int> held = m_content.heldPages;
    if (!arrived && !step.releases && !held.empty()) held = held.first(held.size() - 1);
    const double width = m_listLeft - m_band.left() - 34;
    paintStripTitle(painter, m_band.topLeft(), width + 28,
                    QString("Job %1: %2 of %3")
                        .arg(jobCaption(m_subject, step.job), QString::number(held.size()),
                             qText(counted(step.jobPages, "page"))));
    // Empty places show how many are still to come. The row keeps to where the change is.
    const int places =
        std::min(static_cast<int>(width / (m_chip.width() + kChipGap)), step.jobPages);
    const int count = static_cast<int>(held.size());
    const int first = step.releases ? 0 : std::clamp(count + 1 - places, 0, step.jobPages - places);
    for (int place = 0; place < places; ++place) {
        const QRectF box = chipAt(m_band.left(), place);
        if (place == 0 && first > 0) {
            paintCentredText(painter, box.center(), "…", colours().mutedInk);
        } else if (first + place < count) {
            paintPageChip(painter, box, held[first + place],
                          jobColour(m_subject.snapshot(), step.job));
        } else {
            painter.setPen(QPen(colours().freeLink, 1, Qt::DashLine));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(box, 3, 3);
        }
    }
    const double level = chipAt(0, 0).center().y();
    QLineF way(m_listLeft - 8, level, m_listLeft - 30, level);
    if (step.releases) way = {way.p2(), way.p1()};
    paintCasedLine(painter, QPolygonF{way.p1(), way.pointAt(0.7)}, colours().mutedInk, 2);
    paintArrowhead(painter, way, colours().mutedInk, 9);
}

void PageStrip::paintList(QPainter& painter, double travelled) const {
    const PagingStep& step = *m_content.paging;
    paintStripTitle(painter, {m_listLeft, m_band.top()}, m_band.right() - m_listLeft,
                    "Free page list: " + qText(counted(step.listLength, "page")));
    const QColor marked = ghostColour(Ghost::Kind::Candidate);
    // The list closes up behind the page that has left it.
    const double lag = step.releases ? 0 : 1 - travelled;
    int shown = 0;
    for (const PartId corner : step.list) {
        const QRectF box = chipAt(m_listLeft, shown + lag);
        if (box.right() > m_band.right() - 16) break;
        ++shown;
        if (corner == step.moved && travelled < 1) continue;
        paintPageChip(painter, box, m_content.pages->pageOf(corner),
                      corner == step.next() ? colours().ink : colours().paper);
    }
    painter.setFont(sizedFont(painter.font(), 12 * letteringScale(), true));
    if (shown < step.listLength) {
        const QRectF more = chipAt(m_listLeft, shown + lag);
        paintCentredText(painter, {more.left() + 7, more.center().y()}, "…", colours().mutedInk);
    }
    const QRectF head = chipAt(m_listLeft, 0);
    if (step.next())
        paintCentredText(painter, {head.center().x(), head.bottom() + 9 * letteringScale()}, "next",
                         marked);
}

void PageStrip::paintTraveller(QPainter& painter, double travelled) const {
    const PagingStep& step = *m_content.paging;
    const auto place =
        step.releases ? std::ranges::find(step.list, *step.moved) - step.list.begin() : 0;
    QPointF inList = chipAt(m_listLeft, place).center();
    inList.setX(std::min(inList.x(), m_band.right()));
    const QLineF way(inList, middleOfPage(m_scene, *m_content.pages, *step.moved));
    const double out = step.releases ? 1 - travelled : travelled;
    QRectF box({}, m_chip * (1 + 0.4 * std::sin(out * std::numbers::pi)));
    box.moveCenter(way.pointAt(out));
    paintPageChip(painter, box, m_content.pages->pageOf(*step.moved),
                  jobColour(m_subject.snapshot(), step.job));
}

} // namespace toroscope
