#include "ui/plot/plot_picture.h"

#include "ui/charts/plot_style.h"
#include "ui/plot/plot_marks.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

constexpr double kPlotMargin = 8;
constexpr double kPlotKeyWidth = 27;

std::vector<double> plottedValues(const Plot& plot, Qt::Orientation along) {
    std::vector<double> values;
    for (const PlotCurve& curve : plot.curves)
        for (const PlotPoint& point : curve.points) {
            values.push_back(along == Qt::Horizontal ? point.x : point.y);
            if (along == Qt::Vertical && point.bar)
                values.insert(values.end(), {point.bar->first, point.bar->second});
        }
    for (const PlotRule& rule : plot.rules)
        if (rule.orientation != along) values.push_back(rule.at);
    return values;
}

double widestTickLabel(const PlotScale& scale, const QFontMetricsF& metrics) {
    double widest = 0;
    for (const PlotScale::Tick& tick : scale.ticks())
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    return widest;
}

std::optional<QLineF> partWithin(const QRectF& area, const QLineF& line) {
    const QRectF box = area.adjusted(-0.01, -0.01, 0.01, 0.01);
    double from = 0;
    double to = 1;
    const auto narrow = [&](double start, double step, double low, double high) {
        if (step == 0) return start >= low && start <= high;
        from = std::max(from, ((step > 0 ? low : high) - start) / step);
        to = std::min(to, ((step > 0 ? high : low) - start) / step);
        return std::isfinite(step) && from <= to;
    };
    if (!narrow(line.x1(), line.dx(), box.left(), box.right()) ||
        !narrow(line.y1(), line.dy(), box.top(), box.bottom()))
        return std::nullopt;
    return QLineF(line.pointAt(from), line.pointAt(to));
}

void paintFittedText(QPainter& painter, const QRectF& box, Qt::Alignment alignment,
                     const QString& text) {
    painter.drawText(
        box, alignment | Qt::AlignVCenter | Qt::TextDontClip,
        QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, box.width() + 1));
}

} // namespace

PlotPicture::PlotPicture(const Plot& plot, QSizeF size, const QFont& font, double corner)
    : m_plot(plot), m_size(size), m_font(font), m_line(QFontMetricsF(font).height()) {
    const QFontMetricsF metrics(font);
    m_title = QRectF(kPlotMargin, kPlotMargin, size.width() - 2 * kPlotMargin - corner, m_line);
    double top = plot.title.isEmpty() && corner == 0 ? kPlotMargin : m_title.bottom() + 4;
    layOutLegend(top);
    top += m_line / 2;

    m_caption = QRectF(kPlotMargin, 0, size.width() - 2 * kPlotMargin, 0);
    if (!plot.caption.isEmpty())
        m_caption.setHeight(
            metrics.boundingRect(m_caption, Qt::TextWordWrap, plot.caption).height());
    m_caption.moveBottom(size.height() - kPlotMargin / 2);
    const double bottom = std::max(m_caption.top() - 2 * m_line - 10, top + 10);

    m_y.emplace(plot.y, plottedValues(plot, Qt::Vertical),
                std::min(static_cast<int>((bottom - top) / (2 * m_line)), 10));
    const double left = kPlotMargin + m_line + 10 + widestTickLabel(*m_y, metrics);
    const std::vector<double> across = plottedValues(plot, Qt::Horizontal);
    const double widest = widestTickLabel(PlotScale(plot.x, across, 10), metrics);
    const double overhang = plot.x.categories.empty() ? widest / 2 : 0;
    const double right = std::max(size.width() - kPlotMargin - overhang, left + 10);
    m_x.emplace(plot.x, across,
                std::min(static_cast<int>((right - left) / (widest + 1.5 * m_line)), 12));
    m_area = QRectF(QPointF(left, top), QPointF(right, bottom));
}

void PlotPicture::layOutLegend(double& top) {
    const QFontMetricsF metrics(m_font);
    const double room = m_size.width() - 2 * kPlotMargin;
    QRectF entry(kPlotMargin, top, 0, m_line + 1);
    for (int curve = 0; curve < std::ssize(m_plot.curves); ++curve) {
        const QString& name = m_plot.curves[curve].name;
        if (name.isEmpty()) continue;
        entry.setWidth(std::min(kPlotKeyWidth + metrics.horizontalAdvance(name), room));
        if (entry.right() > kPlotMargin + room) entry.moveTopLeft({kPlotMargin, entry.bottom()});
        // Past that there would be no chart left. The hover text still names each curve.
        if (entry.bottom() > m_size.height() / 2) break;
        m_legend.emplace_back(curve, entry);
        top = entry.bottom();
        entry.moveLeft(entry.right() + 14);
    }
}

QPointF PlotPicture::placeOf(int curve, double x, double y) const {
    if (!m_plot.x.categories.empty()) {
        const double count = std::ssize(m_plot.curves);
        x += (curve - (count - 1) / 2) * std::min(0.06, 0.6 / count);
    }
    // Far enough to keep a line's slope, and near enough for the painter's arithmetic.
    const auto bounded = [](double share) { return std::clamp(share, -1e3, 1e3); };
    return {m_area.left() + bounded(m_x->shareOf(x)) * m_area.width(),
            m_area.bottom() - bounded(m_y->shareOf(y)) * m_area.height()};
}

std::optional<QPointF> PlotPicture::placeOf(PlotSpot spot) const {
    const PlotPoint& point = m_plot.curves[spot.curve].points[spot.point];
    if (!m_x->canShow(point.x) || !m_y->canShow(point.y)) return std::nullopt;
    const QPointF place = placeOf(spot.curve, point.x, point.y);
    if (!m_area.adjusted(-1, -1, 1, 1).contains(place)) return std::nullopt;
    return place;
}

std::optional<PlotSpot> PlotPicture::spotNear(QPointF point) const {
    std::optional<PlotSpot> nearest;
    double least = 14;
    for (int curve = 0; curve < std::ssize(m_plot.curves); ++curve)
        for (int index = 0; index < std::ssize(m_plot.curves[curve].points); ++index) {
            const auto place = placeOf({curve, index});
            if (!place || QLineF(*place, point).length() >= least) continue;
            least = QLineF(*place, point).length();
            nearest = {curve, index};
        }
    return nearest;
}

QString PlotPicture::hoverText(PlotSpot spot) const {
    const PlotCurve& curve = m_plot.curves[spot.curve];
    const PlotPoint& point = curve.points[spot.point];
    QString value = plotValueText(m_plot.y, point.y);
    if (point.bar)
        value += " (" + plotValueText(m_plot.y, point.bar->first) + " to " +
                 plotValueText(m_plot.y, point.bar->second) + ')';
    QStringList lines{curve.name, m_plot.x.title + ": " + plotValueText(m_plot.x, point.x),
                      m_plot.y.title + ": " + value, point.note};
    lines.removeAll(QString());
    return lines.join('\n');
}

void PlotPicture::paint(QPainter& painter) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRectF({}, m_size), colours().paper);
    paintWords(painter);
    const auto hasValue = [](const PlotCurve& curve) {
        return std::ranges::any_of(curve.points,
                                   [](const PlotPoint& point) { return std::isfinite(point.y); });
    };
    if (std::ranges::none_of(m_plot.curves, hasValue)) {
        painter.setPen(colours().mutedInk);
        painter.drawText(m_area, Qt::AlignCenter | Qt::TextWordWrap, m_plot.whenEmpty);
    } else {
        paintAxes(painter);
        paintRules(painter);
        for (int curve = 0; curve < std::ssize(m_plot.curves); ++curve)
            paintCurve(painter, curve);
    }
    painter.restore();
}

void PlotPicture::paintWords(QPainter& painter) const {
    painter.setPen(colours().ink);
    painter.setFont(plot::emphasised(m_font));
    paintFittedText(painter, m_title, Qt::AlignLeft, m_plot.title);
    painter.setFont(m_font);
    for (const auto& [curve, box] : m_legend) {
        PlotLook(m_plot, curve).paintKey(painter, {box.left() + 11, box.center().y()});
        painter.setPen(colours().ink);
        paintFittedText(painter, box.adjusted(kPlotKeyWidth, 0, 0, 0), Qt::AlignLeft,
                        m_plot.curves[curve].name);
    }
    painter.setPen(colours().mutedInk);
    painter.drawText(m_caption, Qt::TextWordWrap | Qt::TextDontClip, m_plot.caption);
}

void PlotPicture::paintAxes(QPainter& painter) const {
    const auto paintTick = [&](const QLineF& line, const QRectF& box, Qt::Alignment alignment,
                               const QString& label) {
        painter.setPen(colours().gridLine);
        painter.drawLine(line);
        painter.setPen(colours().mutedInk);
        paintFittedText(painter, box, alignment, label);
    };
    for (const auto& [value, label] : m_y->ticks()) {
        const double y = m_area.bottom() - m_y->shareOf(value) * m_area.height();
        paintTick({m_area.left(), y, m_area.right(), y},
                  {0, y - m_line / 2, m_area.left() - 6, m_line}, Qt::AlignRight, label);
    }
    const double room = m_area.width() / std::max<qsizetype>(m_plot.x.categories.size(), 1) - 4;
    for (const auto& [value, label] : m_x->ticks()) {
        const double x = m_area.left() + m_x->shareOf(value) * m_area.width();
        paintTick({x, m_area.top(), x, m_area.bottom()},
                  {x - room / 2, m_area.bottom() + 4, room, m_line}, Qt::AlignHCenter, label);
    }
    painter.setPen(colours().freeLink);
    painter.drawPolyline(QPolygonF({m_area.topLeft(), m_area.bottomLeft(), m_area.bottomRight()}));

    painter.setPen(colours().ink);
    paintFittedText(painter, {m_area.left(), m_area.bottom() + m_line + 6, m_area.width(), m_line},
                    Qt::AlignHCenter, m_plot.x.title);
    const double height = m_area.height() + 2 * m_line;
    painter.save();
    painter.translate(kPlotMargin, m_area.center().y());
    painter.rotate(-90);
    paintFittedText(painter, {-height / 2, 0, height, m_line}, Qt::AlignHCenter, m_plot.y.title);
    painter.restore();
}

void PlotPicture::paintRules(QPainter& painter) const {
    std::vector<QRectF> labels;
    for (const PlotRule& rule : m_plot.rules) {
        const bool upright = rule.orientation == Qt::Vertical;
        const double share = (upright ? m_x : m_y)->shareOf(rule.at);
        if (!(share >= 0 && share <= 1)) continue;
        const double x = m_area.left() + share * m_area.width();
        const double y = m_area.bottom() - share * m_area.height();
        painter.setPen(QPen(colours().mutedInk, 1.2, Qt::DotLine));
        painter.drawLine(upright ? QLineF(x, m_area.top(), x, m_area.bottom())
                                 : QLineF(m_area.left(), y, m_area.right(), y));
        QRectF box(m_area.left() + 4, upright ? m_area.top() : y - (share > 0.9 ? 0 : m_line),
                   m_area.width() - 8, m_line);
        if (upright) share < 0.6 ? box.setLeft(x + 4) : box.setRight(x - 4);
        const Qt::Alignment side = upright && share < 0.6 ? Qt::AlignLeft : Qt::AlignRight;
        QRectF inked =
            painter.boundingRect(box, side | Qt::AlignVCenter, rule.label).adjusted(-4, 2, 4, -2);
        const auto isInTheWay = [&](const QRectF& other) { return other.intersects(inked); };
        while (std::ranges::any_of(labels, isInTheWay)) {
            box.translate(0, m_line);
            inked.translate(0, m_line);
        }
        labels.push_back(inked);
        paintFittedText(painter, box, side, rule.label);
    }
}

// Lines are cut by hand, since Qt's SVG writer leaves clipping out.
void PlotPicture::paintCurve(QPainter& painter, int curve) const {
    const PlotLook look(m_plot, curve);
    const std::vector<PlotPoint>& points = m_plot.curves[curve].points;
    QPainterPath path;
    std::optional<QPointF> last;
    for (const PlotPoint& point : points) {
        std::optional<QPointF> place;
        if (m_x->canShow(point.x) && m_y->canShow(point.y))
            place = placeOf(curve, point.x, point.y);
        if (const auto part = last && place ? partWithin(m_area, {*last, *place}) : std::nullopt) {
            if (path.isEmpty() || path.currentPosition() != part->p1()) path.moveTo(part->p1());
            path.lineTo(part->p2());
        }
        last = place;
    }
    if (look.style != PlotCurve::Style::Points) painter.strokePath(path, look.linePen());
    for (int index = 0; const PlotPoint& point : points) {
        const auto place = placeOf({curve, index++});
        if (!place) continue;
        if (const auto bar = point.bar
                                 ? partWithin(m_area, {placeOf(curve, point.x, point.bar->first),
                                                       placeOf(curve, point.x, point.bar->second)})
                                 : std::nullopt)
            look.paintBar(painter, bar->p1(), bar->p2());
        if (look.style != PlotCurve::Style::Line || points.size() == 1)
            look.paintMarker(painter, *place);
        // A few lone dots are read more easily than measured.
        if (m_plot.curves.size() == 1 && !m_plot.x.categories.empty()) {
            const double room = m_area.width() / m_plot.x.categories.size() / 2 - 10;
            painter.setPen(colours().ink);
            paintFittedText(painter, {place->x() + 10, place->y() - m_line / 2, room, m_line},
                            Qt::AlignLeft, plotValueText(m_plot.y, point.y));
        }
    }
}

} // namespace toroscope
