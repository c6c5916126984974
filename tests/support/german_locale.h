#pragma once

#include "tests/support/temp_folder.h"

#include <map>
#include <string>

namespace toroscope::test {

/// A real de_DE.UTF-8, with its decimal comma. It is compiled from the sources in Debian's
/// `locales`, so that the system need not have chosen it. Throws if that fails.
class GermanLocale {
public:
    GermanLocale();

    /// Whether this system has those sources.
    static bool isAvailable() { return std::filesystem::exists("/usr/share/i18n/locales/de_DE"); }

    static constexpr const char* kName = "de_DE.UTF-8";
    /// The variables that put a program under it.
    std::map<std::string, std::string> environment() const;

private:
    TempFolder m_folder;
};

} // namespace toroscope::test
