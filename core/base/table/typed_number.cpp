#include "core/base/table/typed_number.h"

#include "core/base/table/number_spelling.h"
#include "core/base/text.h"

namespace toroscope {

std::optional<double> typedNumber(std::string_view text) {
    for (const DecimalMark mark : {DecimalMark::Point, DecimalMark::Comma})
        if (const auto plain = respelledNumber(trimmed(text), mark)) return parseNumber(*plain);
    return std::nullopt;
}

} // namespace toroscope
