#include "app/common/clock_option.h"

#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/scenario/values.h"

namespace toroscope::cli {

Time timeOnClock(const RunSetup& setup, const std::string& text) {
    if (const auto time = parseClock(setup, text); time && !parseNumber(text)) return *time;
    return blaming({"--at"}, [&] { return secondsFrom("time", text); });
}

} // namespace toroscope::cli
