#include "ui/views/plot/plot_picture.h"

#include "ui/views/charts/chart_scene.h"
#include "ui/views/charts/plot_style.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace toroscope {
namespace {

constexpr int kPlotMargin = 8;

/// Looks differ in the shape of their markers as well as in colour.
plot::CurveLook markerLook(const Plot& plot, int curve) {
    // The jobs' colours, with those that are too pale for a thin line last.
    constexpr std::array kOrder{0, 1, 2, 11, 7, 10, 8, 5, 6, 9, 3, 4};
    const int look = plot.lookOf(curve);
    return {.colour = wireColour(distinctColour(kOrder[look % kOrder.size()])),
            .marker = look,
            .quoted = plot.curves[curve].quoted};
}

QColor areaColour(const Plot& plot, int curve) {
    constexpr double kPalest = 238;
    constexpr double kDarkest = 70;
    const double grey =
        std::lerp(kPalest, kDarkest, curve / std::max(std::ssize(plot.curves) - 1.0, 1.0));
    const QColor& hue = plot.curves[curve].fill;
    const double own = qGray(hue.rgb());
    return grey > own ? mixed(hue, Qt::white, (grey - own) / (255 - own))
                      : mixed(hue, Qt::black, 1 - grey / own);
}

/// Whether some lines with no markers would differ only in colour.
bool hasLinesAlike(const Plot& plot) {
    std::set<int> looks;
    for (int curve = 0; curve < std::ssize(plot.curves); ++curve)
        if (plot.curves[curve].style == PlotCurve::Style::Line) looks.insert(plot.lookOf(curve));
    return looks.size() > 1;
}

/// A few of a line's points, and others for each look, so that they do not pile up.
QList<QPointF> fewOf(const QList<QPointF>& points, int look) {
    constexpr int kCount = 5;
    const double phase = std::fmod(0.2 + 0.38 * look, 1);
    QList<QPointF> few;
    for (int index = 0; index < kCount && !points.empty(); ++index)
        few << points[static_cast<int>((index + phase) / kCount * points.size())];
    return few;
}

bool hasAValue(const Plot& plot) {
    return std::ranges::any_of(plot.curves, [](const PlotCurve& curve) {
        return std::ranges::any_of(curve.points,
                                   [](const PlotPoint& point) { return std::isfinite(point.y); });
    });
}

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

int widestTickLabel(const PlotScale& scale, const QFontMetrics& metrics) {
    int widest = 0;
    for (const PlotScale::Tick& tick : scale.ticks())
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    return widest;
}

plot::ChartAxis chartAxisOf(const PlotScale& scale) {
    plot::ChartAxis axis;
    for (const auto& [value, label] : scale.ticks())
        axis.ticks.emplace_back(std::clamp(scale.shareOf(value), 0.0, 1.0), label);
    return axis;
}

/// Lines are cut by hand, since Qt's SVG writer leaves clipping out.
std::optional<QLineF> partOnChart(const QLineF& line) {
    constexpr double kSlack = 1e-6;
    double from = 0;
    double to = 1;
    const auto narrow = [&](double start, double step) {
        const double low = -kSlack - start;
        const double high = 1 + kSlack - start;
        if (step == 0) return low <= 0 && high >= 0;
        from = std::max(from, (step > 0 ? low : high) / step);
        to = std::min(to, (step > 0 ? high : low) / step);
        return std::isfinite(step) && from <= to;
    };
    if (!narrow(line.x1(), line.dx()) || !narrow(line.y1(), line.dy())) return std::nullopt;
    return QLineF(line.pointAt(from), line.pointAt(to));
}

/// Up to three lines.
int wrappedHeight(const QFont& font, int width, const QString& text) {
    const QFontMetrics metrics(font);
    return std::min(metrics.boundingRect(0, 0, width, 0, Qt::TextWordWrap, text).height(),
                    3 * metrics.height());
}

} // namespace

PlotPicture::PlotPicture(const Plot& plot, QSize size, const QFont& font, PlotMedium medium)
    : m_plot(plot), m_size(size), m_font(font), m_line(QFontMetrics(font).height()),
      m_forPrint(medium.forPrint), m_chart(std::make_unique<plot::ChartScene>()) {
    const int corner = medium.corner;
    const QFontMetrics metrics(font);
    QRect frame = QRect({}, size) - QMargins(kPlotMargin, kPlotMargin, kPlotMargin, 4);
    m_title = frame.adjusted(0, 0, -corner, 0);
    m_title.setHeight(wrappedHeight(plot::emphasised(font), m_title.width(), plot.title));
    frame.setTop(plot.title.isEmpty() ? 5 : m_title.bottom() + 2);
    if (!plot.caption.isEmpty()) {
        m_caption = metrics.boundingRect(frame, Qt::TextWordWrap | Qt::AlignBottom, plot.caption);
        m_caption.setWidth(frame.width());
        frame.setBottom(m_caption.top() - 2);
    }

    // The legend needs the curves, and they need scales that suit the room left by the legend.
    fitScales(frame.size());
    setCurves();
    // Past halfway there would be no chart left. The hover text still names each curve.
    const int beside = plot.title.isEmpty() ? corner : 0;
    const QRect legend(frame.topLeft(), QPoint(frame.right() - beside, size.height() / 2));
    const int legendHeight = std::max(m_chart->placeLegend(legend, font), beside > 0 ? m_line : 0);
    if (!m_chart->isLegendWhole()) m_lack = "the whole legend";
    frame.adjust(0, legendHeight + m_line * 2 / 3, 0, 0);
    // In a very low chart, the end of the caption gives way.
    const int lack = std::max(4 * m_line - frame.height(), 0);
    frame.adjust(0, 0, 0, lack);
    m_caption.translate(0, lack);
    m_yTitle = frame.adjusted(0, -m_line / 2, 0, 0);
    m_yTitle.setWidth(wrappedHeight(font, m_yTitle.height(), plot.y.title));
    frame.setLeft(m_yTitle.right() + 4);
    m_xTitle = frame;
    m_xTitle.setTop(frame.bottom() + 1 - wrappedHeight(font, frame.width(), plot.x.title));
    frame.setBottom(m_xTitle.top());
    const QSize room = frame.size() - QSize(3 * m_line, m_line + 4);
    fitScales(room);
    setCurves();

    plot::ChartAxis x = chartAxisOf(*m_x);
    const plot::ChartAxis y = chartAxisOf(*m_y);
    if (plot.x.categories.empty()) {
        frame.adjust(0, 0, -widestTickLabel(*m_x, metrics) / 2, 0);
    } else {
        labelCategories(x, {room.width(), frame.height()});
    }
    m_area = m_chart->layOut(hasAValue(plot) ? plot::ChartScene::Layout{frame, x, y, font}
                                             : plot::ChartScene::Layout{frame});
    if (lack > 0 || m_area.height() < 2 * m_line || m_area.width() < 4 * m_line)
        m_lack = "the chart itself";
}

PlotPicture::~PlotPicture() = default;

void PlotPicture::labelCategories(plot::ChartAxis& axis, QSize room) {
    const QFontMetrics metrics(m_font);
    const int across = room.width() / m_plot.x.categories.size() - 4;
    const int upwards = room.height() / (m_forPrint ? 2 : 3);
    const int widest = widestTickLabel(*m_x, metrics);
    axis.turned = widest > across && upwards > across;
    const int length = axis.turned ? upwards : across;
    if (widest > length || (axis.turned && across + 4 < m_line))
        m_lack = "the names along the axis";
    if (widest <= length) return;
    for (auto& [share, label] : axis.ticks)
        label = metrics.elidedText(label, Qt::ElideRight, length);
}

void PlotPicture::fitScales(QSize room) {
    m_y.emplace(m_plot.y, plottedValues(m_plot, Qt::Vertical),
                std::min(room.height() / (2 * m_line), 10));
    const std::vector<double> across = plottedValues(m_plot, Qt::Horizontal);
    const int widest = widestTickLabel(PlotScale(m_plot.x, across, 10), QFontMetrics(m_font));
    m_x.emplace(m_plot.x, across, std::min(room.width() / (widest + 3 * m_line / 2), 12));

    // Qt settles the plot's width only later, and a few pixels more or less do no harm.
    m_dodgeWidth = std::max(m_size.width() - 2 * kPlotMargin - 5 * m_line / 2 -
                                widestTickLabel(*m_y, QFontMetrics(m_font)),
                            m_line);
    const QSizeF area(m_dodgeWidth, room.height());
    m_x->setInset(PlotDodge(m_plot, *m_x, *m_y, area).overhang() / m_dodgeWidth);
    m_dodge = PlotDodge(m_plot, *m_x, *m_y, area);
    // Only once, since other markers would undo the legend that was made for these.
    if (m_markerScale == 0) m_markerScale = std::max(m_dodge.pitch() / PlotDodge::kFullPitch, 0.6);
}

// A line series has no gaps, so each unbroken stretch of a curve is one of its own.
void PlotPicture::setCurves() {
    std::vector<plot::Curve> curves;
    const bool marksLines = m_forPrint && hasLinesAlike(m_plot);
    for (int index = 0; index < std::ssize(m_plot.curves); ++index) {
        const PlotCurve& curve = m_plot.curves[index];
        if (curve.style == PlotCurve::Style::Area) {
            curves.push_back({{.colour = areaColour(m_plot, index), .name = curve.name}});
            for (const PlotPoint& point : curve.points)
                curves.back().points << sharesOf(index, point.x, point.y);
            continue;
        }
        plot::Curve markers{markerLook(m_plot, index)};
        markers.look.markerScale = m_markerScale;
        const plot::CurveLook line{.colour = markers.look.colour,
                                   .width = (curve.quoted ? 1.3 : 1.8) * colours().lineWeight,
                                   .quoted = curve.quoted};
        curves.push_back({line});
        const bool marked =
            curve.isMarked() || (marksLines && curve.style == PlotCurve::Style::Line);
        (marked ? markers : curves.back()).look.name = curve.name;
        std::optional<QPointF> last;
        for (const PlotPoint& point : curve.points) {
            std::optional<QPointF> here;
            if (m_x->canShow(point.x) && m_y->canShow(point.y))
                here = sharesOf(index, point.x, point.y);
            if (here && partOnChart({*here, *here}))
                markers.points.emplace_back(std::clamp(here->x(), 0.0, 1.0),
                                            std::clamp(here->y(), 0.0, 1.0));
            const auto part = last && here ? partOnChart({*last, *here}) : std::nullopt;
            last = here;
            if (!part || curve.style == PlotCurve::Style::Points) continue;
            if (!curves.back().points.empty() && curves.back().points.back() != part->p1())
                curves.push_back({line});
            if (curves.back().points.empty()) curves.back().points << part->p1();
            curves.back().points << part->p2();
        }
        if (!curve.isMarked()) markers.points = fewOf(markers.points, m_plot.lookOf(index));
        if (marked) curves.push_back(std::move(markers));
    }
    m_chart->setCurves(curves);
}

QPointF PlotPicture::sharesOf(int curve, double x, double y) const {
    const double across = m_x->shareOf(x) + m_dodge.shiftOf(curve, x) / m_dodgeWidth;
    // Far enough to keep a line's slope, and near enough for the arithmetic that cuts it.
    return {std::clamp(across, -1e3, 1e3), std::clamp(m_y->shareOf(y), -1e3, 1e3)};
}

QPointF PlotPicture::pixelOf(QPointF shares) const {
    return {m_area.left() + shares.x() * m_area.width(),
            m_area.bottom() - shares.y() * m_area.height()};
}

std::optional<QPointF> PlotPicture::placeOf(PlotSpot spot) const {
    const PlotPoint& point = m_plot.curves[spot.curve].points[spot.point];
    if (!m_x->canShow(point.x) || !m_y->canShow(point.y)) return std::nullopt;
    const QPointF shares = sharesOf(spot.curve, point.x, point.y);
    return partOnChart({shares, shares}) ? std::optional(pixelOf(shares)) : std::nullopt;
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
    painter.fillRect(QRect({}, m_size), colours().paper);
    m_chart->paint(painter);
    painter.setPen(colours().ink);
    painter.setFont(plot::emphasised(m_font));
    painter.drawText(m_title, Qt::TextWordWrap, m_plot.title);
    painter.setFont(m_font);
    painter.setPen(colours().mutedInk);
    painter.drawText(m_caption, Qt::TextWordWrap | Qt::TextDontClip, m_plot.caption);
    if (hasAValue(m_plot)) {
        paintRules(painter);
        for (int curve = 0; curve < std::ssize(m_plot.curves); ++curve)
            m_plot.curves[curve].style == PlotCurve::Style::Band
                ? paintBand(painter, curve)
                : paintBarsAndValues(painter, curve);
        // An axis's own title would be cut short to the length of the plot, and not wrapped.
        constexpr int kCentred = Qt::AlignHCenter | Qt::TextWordWrap;
        painter.setPen(colours().ink);
        painter.drawText(m_xTitle, kCentred, m_plot.x.title);
        painter.translate(m_yTitle.bottomLeft());
        painter.rotate(-90);
        painter.drawText(QRect({}, m_yTitle.size().transposed()), kCentred, m_plot.y.title);
    } else {
        painter.drawText(m_area, Qt::AlignCenter | Qt::TextWordWrap, m_plot.whenEmpty);
    }
    painter.restore();
}

void PlotPicture::paintRules(QPainter& painter) const {
    std::vector<QRectF> labels;
    for (const PlotRule& rule : m_plot.rules) {
        const bool upright = rule.orientation == Qt::Vertical;
        const double share = (upright ? m_x : m_y)->shareOf(rule.at);
        if (!(share >= 0 && share <= 1)) continue;
        const double x = pixelOf(QPointF(share, 0)).x();
        const double y = pixelOf(QPointF(0, share)).y();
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
        painter.drawText(box, side | Qt::AlignVCenter | Qt::TextDontClip,
                         painter.fontMetrics().elidedText(rule.label, Qt::ElideRight, box.width()));
    }
}

void PlotPicture::paintBand(QPainter& painter, int curve) const {
    QPolygonF band;
    for (const PlotPoint& point : m_plot.curves[curve].points) {
        const auto [low, high] = point.bar.value_or(std::pair(point.y, point.y));
        band.append(pixelOf(sharesOf(curve, point.x, high)));
        band.prepend(pixelOf(sharesOf(curve, point.x, low)));
    }
    QColor shade = markerLook(m_plot, curve).colour;
    shade.setAlpha(60);
    painter.setPen(Qt::NoPen);
    painter.setBrush(shade);
    painter.drawPolygon(band);
    painter.setBrush(Qt::NoBrush);
}

void PlotPicture::paintBarsAndValues(QPainter& painter, int curve) const {
    const QPointF cap(std::clamp(m_dodge.pitch() / 2 - 1, 0.0, 3.5), 0);
    for (int index = 0; const PlotPoint& point : m_plot.curves[curve].points) {
        const auto place = placeOf({curve, index++});
        if (!place) continue;
        if (const auto bar = point.bar ? partOnChart({sharesOf(curve, point.x, point.bar->first),
                                                      sharesOf(curve, point.x, point.bar->second)})
                                       : std::nullopt) {
            const QPointF from = pixelOf(bar->p1());
            const QPointF to = pixelOf(bar->p2());
            painter.setPen(QPen(markerLook(m_plot, curve).colour, 1.1));
            painter.drawLines({QLineF(from, to), {from - cap, from + cap}, {to - cap, to + cap}});
        }
        // A few lone dots are read more easily than measured.
        if (m_plot.curves.size() > 1 || m_plot.x.categories.empty()) continue;
        const QString value = plotValueText(m_plot.y, point.y);
        const QRectF box(place->x() + 8, place->y() - m_line / 2.0,
                         painter.fontMetrics().horizontalAdvance(value) + 1, m_line);
        const double next = place->x() + m_area.width() / m_plot.x.categories.size() - 6;
        painter.setPen(colours().ink);
        if (box.right() <= std::min<double>(next, m_size.width())) painter.drawText(box, value);
    }
}

} // namespace toroscope
