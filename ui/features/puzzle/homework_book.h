#pragma once

#include "core/teaching/homework/homework.h"

#include <QObject>

namespace toroscope {

/// The student's answers and moves in this sitting, and the file that they are kept in.
class HomeworkBook : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    const Homework& homework() const { return m_homework; }
    const std::string& student() const { return m_homework.student; }
    /// Empty until it has been opened or saved.
    const std::filesystem::path& path() const { return m_path; }
    /// Work counts as homework, to be asked about, once it has a name on it.
    bool hasUnsavedHomework() const { return m_modified && !student().empty(); }
    bool isModified() const { return m_modified; }

    /// Puts a name on the work so far.
    void setStudent(const std::string& name);
    /// An empty book, with no file yet.
    void begin(const std::string& name);
    void noteAnswer(const QString& lesson, const QString& step, const QString& answer);
    void noteMoves(const Puzzle& puzzle, const PuzzleMoves& moves, std::optional<int> score);
    QStringList triesAt(const QString& lesson, const QString& step) const;
    PuzzleMoves movesOn(const Puzzle& puzzle) const;

    // These throw InputError, and then change nothing.
    void open(const std::filesystem::path& path);
    /// Opens `copy` as unsaved changes to the file at `path`, which may be empty.
    void recover(const std::filesystem::path& copy, const std::filesystem::path& path);
    void save(const std::filesystem::path& path);

signals:
    /// There is another student, or another file.
    void replaced();
    /// The work, or whether it is saved.
    void changed();

private:
    void setModified(bool modified);

    Homework m_homework;
    std::filesystem::path m_path;
    bool m_modified = false;
};

} // namespace toroscope
