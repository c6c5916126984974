#pragma once

#include "ui/widgets/file_chooser.h"

#include <QString>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace toroscope {

/// In the order in which closing the window asks about them.
enum class WorkKind : std::uint8_t { Prices, Experiment, Lesson, Homework, Scenario };

/// What the user knows a piece of work by.
struct WorkLabel {
    QString name;
    std::filesystem::path source;   ///< what it was opened from, if anything
    std::filesystem::path savePath; ///< where saving puts it, if that is settled

    bool operator==(const WorkLabel&) const = default;
};

/// The text of a file in this folder has absolute paths, so it means the same anywhere.
inline constexpr auto kRootFolder = "/";

/// The work as it stands.
struct WorkDraft {
    WorkLabel label;
    /// The text of its usual file, with absolute paths. Another thread calls it.
    std::function<std::string()> text;
};

/// A part of the window that holds work which the user can save. Closing asks about it, and a copy
/// of it is kept against a crash. MainWindow::adopt must be given it.
class UnsavedWork {
public:
    /// Is given the reason, unless the work is back.
    using Recovered = std::function<void(const std::optional<QString>& problem)>;

    explicit UnsavedWork(WorkKind kind) : m_kind(kind) {}
    UnsavedWork(const UnsavedWork&) = delete;
    UnsavedWork& operator=(const UnsavedWork&) = delete;
    virtual ~UnsavedWork() = default;

    WorkKind workKind() const { return m_kind; }
    const FileGuard& fileGuard() const { return m_fileGuard; }
    virtual bool isUnsaved() const = 0;
    virtual WorkDraft draft() const = 0;
    /// Goes ahead at once if nothing is unsaved, and otherwise if the user saves or discards it.
    virtual void afterSaving(const std::function<void()>& proceed) = 0;
    /// Takes up a copy in place of what it holds, as unsaved. May throw InputError in place of
    /// calling `done`.
    virtual void recover(const std::filesystem::path& copy, const WorkLabel& label,
                         const Recovered& done) = 0;

    void setWatcher(std::function<void()> watcher) { m_watcher = std::move(watcher); }

protected:
    /// After anything that may have changed the draft, or whether it is unsaved.
    void workChanged() const;
    /// Each must name the files that it has in use, as it is made.
    void guardFiles(FileGuard guard) { m_fileGuard = std::move(guard); }

private:
    WorkKind m_kind;
    FileGuard m_fileGuard;
    std::function<void()> m_watcher;
};

/// Asks about each that is unsaved, and goes ahead unless the user cancels.
void afterSavingAll(std::vector<UnsavedWork*> work, const std::function<void()>& proceed);

} // namespace toroscope
