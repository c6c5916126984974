#pragma once

#include "core/base/time.h"
#include "core/machine/grid/grid.h"
#include "core/machine/machine.h"
#include "core/machine/switched/lines.h"
#include "core/scenario/settings.h"

// Each of these throws InputError, with no origin, calling the value `name`.

namespace toroscope {

/// Checks a setting's value, and gives it in the one spelling that is shown and saved.
std::string standardText(const Setting& setting, std::string_view text);

std::int64_t integerFrom(std::string_view name, std::string_view text, SettingRange range);
/// Seconds, or a duration such as "7d", "90min" or "1-12:00:00". A refusal names what is
/// `expected`.
Time secondsFrom(
    std::string_view name, std::string_view text, SettingRange range = {0, kMaxSeconds},
    std::string_view expected = "a number of seconds, or a duration such as 90min or 7d");
/// "8x8x8" or "8×8×8". The product of the sides fits an int.
Dims sidesFrom(std::string_view name, std::string_view text);
/// "xz", "x, z" or "all"
AxisSet axesFrom(std::string_view name, std::string_view text);
/// Adds one to those of the axis, unless it is there already.
void appendPosition(Orders& orders, int axis, std::string_view text);

/// "0-3 8" or "0-3, 8", in that order.
std::vector<PartId> nodesFrom(std::string_view name, std::string_view text);
/// "0-1, 0-2"
LinkEnds linksFrom(std::string_view name, std::string_view text);
/// "4", "0.25" or "1/4"; empty for "fit".
std::optional<double> scaleFrom(const Setting& setting, std::string_view text);

} // namespace toroscope
