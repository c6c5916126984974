#include "ui/views/plot/chart_format.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <QString>

#include <algorithm>

namespace toroscope {

QSizeF ChartPage::sizeIn(LengthUnit other) const {
    const std::array<double, kLengthUnitNames.size()> inAnInch{25.4, 2.54, 1, 1.0 * dpi};
    return size * (inAnInch[static_cast<int>(other)] / inAnInch[static_cast<int>(unit)]);
}

void ChartPage::check() const {
    constexpr double kLeast = 20;
    constexpr double kMost = 500;
    const QSizeF millimetres = sizeIn(LengthUnit::Millimetres);
    for (const double side : {millimetres.width(), millimetres.height()})
        if (!(side > kLeast - 0.05 && side < kMost + 0.05))
            throw InputError(
                QString("a side of the chart would be %1 mm%2; it must be from %3 to %4")
                    .arg(side, 0, 'g', 4)
                    .arg(unit == LengthUnit::Pixels ? QString(" at %1 dpi").arg(dpi) : "")
                    .arg(kLeast)
                    .arg(kMost)
                    .toStdString());
}

ChartPage chartPageFrom(std::string_view text) {
    const std::string typed =
        QString::fromStdString(lowerCase(text)).replace("×", "x").remove(' ').toStdString();
    const auto preset = std::ranges::find(kChartPresets, typed, &ChartPreset::name);
    if (preset != kChartPresets.end()) return preset->page;
    for (std::size_t index = 0; index < kLengthUnitNames.size(); ++index) {
        if (!typed.ends_with(kLengthUnitNames[index])) continue;
        const auto sides = splitAtAny(std::string_view(typed).substr(0, typed.size() - 2), "x");
        if (sides.size() != 2) break;
        const auto width = parseNumber(sides[0]);
        const auto height = parseNumber(sides[1]);
        if (width && height) return {{*width, *height}, static_cast<LengthUnit>(index)};
    }
    throw InputError(inQuotes(text) + " is not one-column, two-column, slide, or a size in mm, cm, "
                                      "in or px such as 85x60mm");
}

} // namespace toroscope
