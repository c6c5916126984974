#pragma once

#include <QString>

#include <filesystem>
#include <functional>
#include <vector>

class QWidget;

// These return at once, and call back only if a file is chosen.

namespace toroscope {

using FileChosen = std::function<void(const QString& path)>;

void chooseFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                      FileChosen chosen);
/// A name that is typed without an extension gets that of `suggestion`. A file that the window has
/// in use is refused, unless it is `own`: the file of the very document that is being saved.
void chooseFileToSave(QWidget* parent, const QString& title, const QString& suggestion,
                      const QString& filter, FileChosen chosen,
                      const std::filesystem::path& own = {});

using FileLister = std::function<std::vector<std::filesystem::path>()>;

/// While `owner` lives, no save in its window replaces one of the `files`; `refused` is told why.
void guardFiles(QWidget* owner, FileLister files, std::function<void(const QString&)> refused);
/// All that is guarded in the window of `widget`.
std::vector<std::filesystem::path> filesInUse(const QWidget& widget);

} // namespace toroscope
