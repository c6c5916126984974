#pragma once

#include <fmt/core.h>

namespace toroscope::test {

/// One line of a log. Fields are numbers or text.
template <typename Id, typename Submit, typename Run, typename Size, typename Requested = int>
std::string swfRecord(const Id& id, const Submit& submit, const Run& run, const Size& processors,
                      const Requested& requestedTime = -1) {
    return fmt::format("{} {} 0 {} {} -1 -1 -1 {} -1 1 1 1 -1 1 -1 -1 -1\n", id, submit, run,
                       processors, requestedTime);
}

} // namespace toroscope::test
