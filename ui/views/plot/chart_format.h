#pragma once

#include "ui/views/charts/time_unit.h"

#include <QSizeF>

#include <cstdint>
#include <optional>

// How a chart is saved: the same choices for every chart, in the window and on the command line.

namespace toroscope {

enum class LengthUnit : std::uint8_t { Millimetres, Centimetres, Inches, Pixels };
inline constexpr std::array<std::string_view, 4> kLengthUnitNames{"mm", "cm", "in", "px"};

/// The size of a chart in print.
struct ChartPage {
    static constexpr int kLeastDpi = 72;
    static constexpr int kMostDpi = 1200;
    static constexpr int kLeastTextPoints = 5;
    static constexpr int kMostTextPoints = 36;

    QSizeF size;
    LengthUnit unit = LengthUnit::Millimetres;
    int dpi = 600;
    double textPoints = 8;

    QSizeF sizeIn(LengthUnit other) const;
    QSize pixels() const { return sizeIn(LengthUnit::Pixels).toSize(); }
    /// Throws InputError.
    void check() const;
    bool operator==(const ChartPage&) const = default;
};

struct ChartPreset {
    std::string_view name; ///< on the command line
    const char* title;
    ChartPage page;
};

inline constexpr std::array<ChartPreset, 3> kChartPresets{{
    {"one-column", "One column of a paper", {{85, 60}}},
    {"two-column", "Two columns of a paper", {{175, 75}}},
    {"slide", "A slide", {{240, 135}, LengthUnit::Millimetres, 300, 14}},
}};

/// A preset's name, or a size such as "85x60mm". Throws InputError.
ChartPage chartPageFrom(std::string_view text);

struct ChartUnits {
    std::optional<TimeUnit> time; ///< by default, the chart's own
    bool sharesAsFractions = false;
};

/// Where the title and the caption go.
enum class CaptionPlace : std::uint8_t { Beside, Inside, Nowhere };
inline constexpr std::array<std::string_view, 3> kCaptionPlaceNames{"beside", "inside", "none"};

struct ChartFormat {
    ChartPage page = kChartPresets.front().page;
    ChartUnits units;
    CaptionPlace caption = CaptionPlace::Beside;
    bool onWhite = false; ///< whatever the window's look
};

} // namespace toroscope
