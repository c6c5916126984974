#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace toroscope::test {

/// A new, empty folder, removed with all it holds at the end of the test.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const std::filesystem::path& path() const { return m_path; }
    std::filesystem::path operator/(std::string_view name) const { return m_path / name; }
    /// Makes any folders in `name` too.
    std::filesystem::path write(std::string_view name, std::string_view content) const;
    std::filesystem::path writeGzip(std::string_view name, std::string_view content) const;
    std::string read(std::string_view name) const;

private:
    std::filesystem::path m_path;
};

} // namespace toroscope::test
