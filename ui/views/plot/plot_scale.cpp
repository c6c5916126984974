#include "ui/views/plot/plot_scale.h"

#include "core/base/text.h"
#include "ui/views/charts/plot_style.h"

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

constexpr double kPlotSlack = 1e-9;

QString plotNumberText(double value, int figures) {
    if (std::abs(value) >= 1e15 || (value != 0 && std::abs(value) < 1e-6))
        return QString::number(value, 'g', figures);
    const int digits =
        value == 0 ? 1 : static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1;
    QString text = QString::number(std::abs(value), 'f', std::max(figures - digits, 0));
    while (text.contains('.') && (text.endsWith('0') || text.endsWith('.')))
        text.chop(1);
    const QString whole = text.section('.', 0, 0);
    text.replace(0, whole.size(), QString::fromStdString(withCommas(whole.toLongLong())));
    return value < 0 ? "−" + text : text;
}

QString plotAxisText(const PlotAxis& axis, double value, int figures) {
    if (std::isnan(value)) return "no value";
    if (const auto index = std::llround(value); index >= 0 && index < axis.categories.size())
        return axis.categories[index];
    if (axis.numbers == PlotAxis::Numbers::Shares)
        return plotNumberText(100 * value, figures) + '%';
    return plotNumberText(axis.numbers == PlotAxis::Numbers::Points ? 100 * value : value, figures);
}

} // namespace

QString plotValueText(const PlotAxis& axis, double value) {
    return plotAxisText(axis, value, axis.isOfShares() ? 3 : 5);
}

PlotScale::PlotScale(const PlotAxis& axis, std::span<const double> values, int gaps)
    : m_logarithmic(axis.scale != PlotAxis::Scale::Linear && axis.categories.empty()) {
    if (!axis.categories.empty()) {
        m_low = -0.5;
        m_high = axis.categories.size() - 0.5;
        for (const QString& name : axis.categories)
            m_ticks.push_back({static_cast<double>(m_ticks.size()), name});
        return;
    }
    std::vector<double> shown;
    std::ranges::copy_if(values, std::back_inserter(shown),
                         [this](double value) { return canShow(value); });
    if (shown.empty()) shown = {m_logarithmic ? 10.0 : 0.0, 1};
    const auto end = [this](std::optional<double> given, double otherwise) {
        return given && canShow(*given) ? *given : otherwise;
    };
    m_low = end(axis.min, std::ranges::min(shown));
    m_high = std::max(end(axis.max, std::ranges::max(shown)), m_low);
    gaps = std::max(gaps, 2);
    m_logarithmic ? fitLogarithmic(axis, gaps) : fitLinear(axis, gaps);
}

void PlotScale::fitLinear(const PlotAxis& axis, int gaps) {
    if (m_high - m_low <= std::abs(m_high) * kPlotSlack) {
        const double room = m_high == 0 ? 1 : std::abs(m_high) / 10;
        if (!axis.min && m_low != 0) m_low -= room;
        m_high += room;
    }
    double step = plot::roundStep(m_high / gaps - m_low / gaps);
    if (axis.numbers == PlotAxis::Numbers::Whole) step = std::max(step, 1.0);
    if (!axis.min) m_low = std::floor(m_low / step + kPlotSlack) * step;
    if (!axis.max) m_high = std::ceil(m_high / step - kPlotSlack) * step;
    const auto last = std::llround(std::floor(m_high / step + kPlotSlack));
    for (auto index = std::llround(std::ceil(m_low / step - kPlotSlack)); index <= last; ++index)
        m_ticks.push_back({index * step, plotAxisText(axis, index * step, 10)});
}

void PlotScale::fitLogarithmic(const PlotAxis& axis, int gaps) {
    const bool decimal = axis.scale == PlotAxis::Scale::Log10;
    const double base = decimal ? 10 : 2;
    const auto exponentOf = [&](double value) { return std::log(value) / std::log(base); };
    if (m_high <= m_low) m_high = m_low * base;
    const int first = static_cast<int>(std::floor(exponentOf(m_low) + kPlotSlack));
    const int last = static_cast<int>(std::ceil(exponentOf(m_high) - kPlotSlack));
    const bool roomy = decimal && 3 * exponentOf(m_high / m_low) <= gaps;
    const int stride = std::max((last - first + gaps - 1) / gaps, 1);
    std::vector<double> round;
    for (int exponent = first; exponent < last + stride; exponent += stride)
        for (const double factor : roomy ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0})
            round.push_back(factor * std::pow(base, exponent));
    // The ends reach the nearest round values, unless that would leave much of the axis empty.
    const double reach = std::pow(m_high / m_low, 0.15);
    const auto above = std::ranges::lower_bound(round, m_high * (1 - kPlotSlack));
    const auto below = std::ranges::upper_bound(round, m_low * (1 + kPlotSlack));
    if (!axis.max && above != round.end() && (roomy || *above <= m_high * reach)) m_high = *above;
    if (!axis.min && below != round.begin() && (roomy || *(below - 1) >= m_low / reach))
        m_low = *(below - 1);
    for (const double value : round)
        if (value >= m_low * (1 - kPlotSlack) && value <= m_high * (1 + kPlotSlack))
            m_ticks.push_back({value, plotAxisText(axis, value, 10)});
}

bool PlotScale::canShow(double value) const {
    return std::isfinite(value) && (!m_logarithmic || value > 0);
}

double PlotScale::shareOf(double value) const {
    if (m_logarithmic && !(value > 0)) return -1;
    const double share = m_logarithmic ? std::log(value / m_low) / std::log(m_high / m_low)
                                       : (value - m_low) / (m_high - m_low);
    return m_inset + share * (1 - 2 * m_inset);
}

} // namespace toroscope
