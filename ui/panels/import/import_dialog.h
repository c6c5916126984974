#pragma once

#include <QString>

#include <filesystem>
#include <functional>
#include <string>

class QWidget;

namespace toroscope {

/// Gets the `columns` setting for the file, which is empty where its titles are enough.
using ImportAccepted = std::function<void(const std::string& columns)>;

inline constexpr auto kJobFilePatterns = "*.swf *.gz *.sacct *.csv *.tsv *.txt *.log *.json";

inline QString jobFileFilter() {
    return QString("Job logs and tables (%1)").arg(kJobFilePatterns);
}

/// Previews a file of jobs, lets the user say which column is what, and counts what will be
/// skipped. Returns at once, and calls back only if the user goes ahead.
void showImportDialog(QWidget* parent, const std::filesystem::path& path, ImportAccepted accepted);

} // namespace toroscope
