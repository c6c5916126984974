#pragma once

#include "tests/support/paths.h"

#include <fstream>
#include <sstream>

namespace toroscope::test {

/// A file of the source tree, such as "docs/lessons.md"; empty if there is none.
inline std::string sourceText(const std::filesystem::path& name) {
    std::ostringstream text;
    text << std::ifstream(sourceDir() / name).rdbuf();
    return text.str();
}

} // namespace toroscope::test
