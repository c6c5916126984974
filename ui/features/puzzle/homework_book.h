#pragma once

#include "core/teaching/homework/homework.h"

#include <QObject>

#include <map>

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
    void begin(const std::string& name, const std::string& assignment = {});

    /// From now on, each try in an assignment is also kept in this folder at once.
    void keepTriesIn(std::filesystem::path folder) { m_keptIn = std::move(folder); }
    /// In an assignment, takes up what this student has tried in it before, saved or not.
    void catchUpOn(const LessonKey& lesson);
    void catchUpOn(const PuzzleLevel& level);
    void noteAnswer(const LessonKey& lesson, const QString& step, const QString& answer);
    void noteMoves(const Puzzle& puzzle, const PuzzleMoves& moves, std::optional<int> score);
    QStringList triesAt(const LessonKey& lesson, const QString& step) const;
    /// Whether it is the student's own, which is marked.
    bool counts(const Puzzle& puzzle) const;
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
    void keepingFailed(const QString& cause);

private:
    void setModified(bool modified);
    /// All that this student has tried in this assignment on this computer.
    Homework& kept();
    std::filesystem::path keptPath() const;
    void writeKept();

    Homework m_homework;
    std::filesystem::path m_path;
    bool m_modified = false;
    std::filesystem::path m_keptIn;
    std::map<std::filesystem::path, Homework> m_kept;
};

} // namespace toroscope
