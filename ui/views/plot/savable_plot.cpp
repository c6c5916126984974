#include "ui/views/plot/savable_plot.h"

#include "ui/model/qt_text.h"
#include "ui/views/picture/signs.h"
#include "ui/views/plot/plot_picture.h"

#include <QPainter>

#include <cmath>

namespace toroscope {
namespace {

/// Returns what its values must be multiplied by.
double convertAxis(PlotAxis& axis, const ChartUnits& units) {
    if (units.sharesAsFractions && axis.isOfShares()) {
        if (axis.numbers == PlotAxis::Numbers::Points) axis.title.remove(PlotAxis::kPointsSuffix);
        axis.numbers = PlotAxis::Numbers::Plain;
    }
    if (!axis.time || !units.time) return 1;
    const double factor = axis.time->seconds / units.time->seconds;
    axis.title.replace('(' + qText(axis.time->symbol) + ')', '(' + qText(units.time->symbol) + ')');
    axis.time = units.time;
    if (axis.min) *axis.min *= factor;
    if (axis.max) *axis.max *= factor;
    return factor;
}

/// As many as give each plot a shape nearest to a golden rectangle.
int plotColumns(int plots, QSize size) {
    const auto misfit = [&](int columns) {
        const int rows = (plots + columns - 1) / columns;
        return std::abs(std::log(1.0 * size.width() * rows / size.height() / columns / 1.6));
    };
    int best = 1;
    for (int columns = 2; columns <= plots; ++columns)
        if (plots % columns == 0 && misfit(columns) < misfit(best)) best = columns;
    return best;
}

QString paintPlots(QPainter& painter, const std::vector<Plot>& plots, QSize size, const QFont& font,
                   const ChartUnits& units) {
    const int count = static_cast<int>(plots.size());
    const int columns = plotColumns(count, size);
    const QSize cell(size.width() / columns, size.height() / (count / columns));
    QString lack;
    for (int index = 0; index < count; ++index) {
        const Plot plot = inUnits(plots[index], units);
        const PlotPicture picture(plot, cell, font, {.forPrint = true});
        const int row = index / columns;
        painter.save();
        painter.translate(index % columns * cell.width(), row * cell.height());
        picture.paint(painter);
        painter.restore();
        if (lack.isEmpty()) lack = picture.lack();
    }
    return lack;
}

} // namespace

Plot inUnits(Plot plot, const ChartUnits& units) {
    const double across = convertAxis(plot.x, units);
    const double upwards = convertAxis(plot.y, units);
    for (PlotCurve& curve : plot.curves)
        for (PlotPoint& point : curve.points) {
            point.x *= across;
            point.y *= upwards;
            if (point.bar) point.bar = {point.bar->first * upwards, point.bar->second * upwards};
        }
    for (PlotRule& rule : plot.rules)
        rule.at *= rule.orientation == Qt::Vertical ? across : upwards;
    return plot;
}

SavableChart savablePlots(std::vector<Plot> plots, const QFont& font) {
    // Beside 8-point text, a curve is then a point wide.
    constexpr int kFontPixels = 14;
    SavableChart chart{.font = sizedFont(font, kFontPixels)};
    chart.font.setHintingPreference(QFont::PreferNoHinting); // it is never drawn at this size
    QStringList titles;
    QStringList captions;
    for (Plot& plot : plots) {
        titles << std::exchange(plot.title, {});
        captions << std::exchange(plot.caption, {});
        if (titles.back().isEmpty())
            titles.back() = plot.y.title + " against " + plot.x.title.toLower();
        if (plot.x.categories.empty() && mayBeDodged(plot))
            captions << "Marks that share an x may be set a little apart.";
        chart.hasTimes = chart.hasTimes || plot.x.time || plot.y.time;
        chart.hasShares = chart.hasShares || plot.x.isOfShares() || plot.y.isOfShares();
    }
    titles.removeDuplicates();
    captions.removeDuplicates();
    chart.title = titles.join(". ");
    chart.caption = captions.join(' ').trimmed();
    chart.paint = [plots = std::move(plots), font = chart.font](QPainter& painter, QSize size,
                                                                const ChartUnits& units) {
        return paintPlots(painter, plots, size, font, units);
    };
    return chart;
}

} // namespace toroscope
