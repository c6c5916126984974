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

/// Files that no save may replace. `refused` is told of one that would.
struct FileGuard {
    std::function<std::vector<std::filesystem::path>()> files;
    std::function<void(const QString& cause)> refused;
};

/// A base of a window, whose guards hold for every save from it or from its dialogs.
class GuardedFiles {
public:
    virtual ~GuardedFiles() = default;

    void addGuard(FileGuard guard) { m_guards.push_back(std::move(guard)); }
    const std::vector<FileGuard>& guards() const { return m_guards; }
    std::vector<std::filesystem::path> filesInUse() const;

private:
    std::vector<FileGuard> m_guards;
};

} // namespace toroscope
