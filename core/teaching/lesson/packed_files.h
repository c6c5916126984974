#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace toroscope {

/// The logs and node maps that travel with a lesson in an assignment. Logs are read from files, so
/// these are kept in a temporary folder for as long as this lives.
class PackedFiles {
public:
    PackedFiles() = default;
    PackedFiles(const PackedFiles&) = delete;
    PackedFiles& operator=(const PackedFiles&) = delete;
    ~PackedFiles();

    // These throw InputError. `name` is as the lesson writes it, and is never used as a path.
    void add(const std::string& name, std::string_view text);
    const std::filesystem::path& pathOf(const std::string& name) const;

private:
    std::filesystem::path m_folder;
    std::map<std::string, std::filesystem::path> m_paths;
};

} // namespace toroscope
