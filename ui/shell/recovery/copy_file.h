#pragma once

#include "ui/widgets/unsaved_work.h"

#include <QDateTime>
#include <QLockFile>

#include <memory>

namespace toroscope {

/// One copy of unsaved work: a file of the usual format, with its label in a comment on the first
/// line. It is locked while a window has it, so one that can be locked was left by a crash.
class CopyFile {
public:
    /// Touches no file.
    CopyFile(WorkKind kind, const QString& path);

    /// A name in `folder` that no other copy has.
    static std::shared_ptr<CopyFile> fresh(WorkKind kind, const QString& folder);
    /// Those that no window has, newest first. They are the caller's for as long as it keeps them.
    static std::vector<std::shared_ptr<CopyFile>> takeAbandoned(const QString& folder);

    WorkKind kind() const { return m_kind; }
    const QString& path() const { return m_path; }
    QDateTime time() const;
    /// None if it is damaged.
    std::optional<WorkLabel> label() const;

    /// Throws InputError, and then leaves the last copy whole.
    void write(const WorkLabel& label, const std::string& text);
    void discard();

    /// Is set while the copy is being recovered, so it outlasts a crash that the copy causes.
    void setSuspect(bool suspect);
    bool isSuspect() const;

private:
    WorkKind m_kind;
    QString m_path;
    QLockFile m_lock;
};

using CopyFilePtr = std::shared_ptr<CopyFile>;

/// "scenario"
QString workKindName(WorkKind kind);

} // namespace toroscope
