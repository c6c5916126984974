#include "core/studies/cost/prices.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace toroscope::cost {

double PriceField::read(std::string_view text) const {
    const auto value = parseNumber(trimmed(text));
    if (!value)
        throw InputError(
            fmt::format("{} {} is not a number; write it as 2500.50, with no commas or currency",
                        name, inQuotes(text)));
    if (*value < least || *value > most)
        throw InputError(fmt::format("{} {} is out of range: it must be from {} to {}", name,
                                     inQuotes(text), least, most));
    return *value;
}

} // namespace toroscope::cost
