#include "ui/features/puzzle/homework_book.h"

namespace toroscope {

void HomeworkBook::setModified(bool modified) {
    m_modified = modified;
    emit changed();
}

void HomeworkBook::setStudent(const std::string& name) {
    if (name == student()) return;
    m_homework.student = name;
    setModified(true);
    emit replaced();
}

void HomeworkBook::begin(const std::string& name) {
    m_homework = {name};
    m_path.clear();
    setModified(false);
    emit replaced();
}

QStringList HomeworkBook::triesAt(const QString& lesson, const QString& step) const {
    QStringList tries;
    if (const LessonAnswers* entry =
            m_homework.answersTo({lesson.toStdString()}, step.toStdString()))
        for (const std::string& given : entry->given)
            tries << QString::fromStdString(given);
    return tries;
}

void HomeworkBook::noteAnswer(const QString& lesson, const QString& step, const QString& answer) {
    m_homework.noteAnswer({lesson.toStdString()}, step.toStdString(), answer.toStdString());
    setModified(true);
}

void HomeworkBook::noteMoves(const Puzzle& puzzle, const PuzzleMoves& moves,
                             std::optional<int> score) {
    m_homework.noteTry({std::string(puzzle.level().id), puzzle.seed(), moves, score});
    setModified(true);
}

PuzzleMoves HomeworkBook::movesOn(const Puzzle& puzzle) const {
    const PuzzleTry* kept = m_homework.tryAt(puzzle.level().id, puzzle.seed());
    return kept != nullptr ? kept->moves : PuzzleMoves();
}

void HomeworkBook::open(const std::filesystem::path& path) {
    Homework opened = openHomework(path);
    for (PuzzleTry& each : opened.puzzles) {
        each.score = blaming(each.origin, [&] {
            return Puzzle(puzzleLevelNamed(each.level), each.seed).after(each.moves).score;
        });
    }
    m_homework = std::move(opened);
    m_path = path;
    setModified(false);
    emit replaced();
}

void HomeworkBook::recover(const std::filesystem::path& copy, const std::filesystem::path& path) {
    open(copy);
    m_path = path;
    setModified(true);
}

void HomeworkBook::save(const std::filesystem::path& path) {
    saveHomework(m_homework, path);
    m_path = path;
    setModified(false);
}

} // namespace toroscope
