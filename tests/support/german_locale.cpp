#include "tests/support/german_locale.h"

#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>

namespace toroscope::test {

GermanLocale::GermanLocale() {
    const std::string command =
        fmt::format("localedef -i de_DE -f UTF-8 '{}'", (m_folder / kName).string());
    if (std::system(command.c_str()) != 0) // NOLINT(concurrency-mt-unsafe): one thread
        throw std::runtime_error("localedef failed; is the package locales installed?");
}

std::map<std::string, std::string> GermanLocale::environment() const {
    return {{"LOCPATH", m_folder.path().string()}, {"LC_ALL", kName}, {"LANG", kName}};
}

} // namespace toroscope::test
