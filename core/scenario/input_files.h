#pragma once

#include "core/scenario/study.h"

#include <set>

// What no output may replace.

namespace toroscope {

using Paths = std::vector<std::filesystem::path>;

/// Whether this value of the setting is a file's name, and not one of its choices.
bool namesFile(const Setting& setting, std::string_view value);

/// Gathers the files that settings name, whether they apply or not: each one that the settings
/// table calls a path, and the files of each command in each of the folders.
class InputFiles {
public:
    void add(std::string_view setting, std::string_view value);
    void add(const Scenario& scenario);
    /// Each once. Some may not exist.
    Paths paths() const;

private:
    std::set<std::filesystem::path> m_files;
    std::set<std::string> m_commands;
    std::set<std::filesystem::path> m_folders;
};

/// Of every branch.
Paths inputFilesOf(const Study& study);

inline void appendPaths(Paths& paths, const Paths& more) {
    paths.insert(paths.end(), more.begin(), more.end());
}

} // namespace toroscope
