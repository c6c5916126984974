#include "tests/support/paths.h"

#include <cstdlib>

namespace toroscope::test {

std::filesystem::path sourceDir() {
    return SOURCE_DIR;
}

std::optional<std::filesystem::path> realLog(std::string_view name) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing changes the environment meanwhile
    const char* folder = std::getenv("TOROSCOPE_WORKLOADS");
    auto path = std::filesystem::path(folder != nullptr ? folder : WORKLOADS_DIR) / name;
    if (!std::filesystem::exists(path)) return std::nullopt;
    return path;
}

} // namespace toroscope::test
