#pragma once

#include "tests/support/scenario_text.h"

namespace toroscope::test {

/// The message of the InputError that `work` throws.
template <typename Work>
std::string inputErrorOf(Work work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(accepted)";
}

/// The message with which a scenario called "test.toml" is refused.
inline std::string refusalOf(std::string_view toml) {
    return inputErrorOf([&] { setupOf(toml); });
}

} // namespace toroscope::test
