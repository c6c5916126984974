#include "ui/features/puzzle/homework_book.h"

#include "ui/model/qt_text.h"

#include <algorithm>

namespace toroscope {
namespace {

/// A file's own word for it is not taken.
void replayForScore(PuzzleTry& played) {
    played.score = blaming(played.origin, [&] {
        return Puzzle(puzzleLevelNamed(played.level), played.seed).after(played.moves).score;
    });
}

} // namespace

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

void HomeworkBook::begin(const std::string& name, const std::string& assignment) {
    m_homework = {.student = name, .assignment = assignment};
    m_path.clear();
    setModified(false);
    emit replaced();
}

std::filesystem::path HomeworkBook::keptPath() const {
    // Either name may be any text, so neither goes into a path.
    return m_keptIn / (std::to_string(seedOfStudent(student())) + '-' +
                       std::to_string(seedOfStudent(m_homework.assignment)) + ".toml");
}

Homework& HomeworkBook::kept() {
    const auto [entry, isNew] = m_kept.try_emplace(
        keptPath(), Homework{.student = student(), .assignment = m_homework.assignment});
    if (std::error_code missing; isNew && !m_keptIn.empty() && exists(keptPath(), missing)) {
        try {
            Homework read = openHomework(keptPath());
            std::ranges::for_each(read.puzzles, replayForScore);
            entry->second = std::move(read);
        } catch (const InputError& error) {
            emit keepingFailed(qText(error.what()));
        }
    }
    return entry->second;
}

void HomeworkBook::writeKept() {
    if (m_keptIn.empty()) return;
    // Homework is nobody else's to read. If there is no folder, saving says why.
    if (std::error_code error; create_directories(m_keptIn, error))
        permissions(m_keptIn, std::filesystem::perms::owner_all, error);
    try {
        saveHomework(kept(), keptPath());
    } catch (const InputError& error) {
        emit keepingFailed(qText(error.what()));
    }
}

void HomeworkBook::catchUpOn(const LessonKey& lesson) {
    if (m_homework.assignment.empty()) return;
    const std::string before = homeworkText(m_homework);
    for (const LessonAnswers& earlier : kept().answers)
        if (earlier.lesson == lesson) m_homework.catchUpWith(earlier);
    for (const LessonAnswers& own : m_homework.answers)
        if (own.lesson == lesson) kept().catchUpWith(own);
    writeKept();
    if (homeworkText(m_homework) != before) setModified(true);
}

void HomeworkBook::catchUpOn(const PuzzleLevel& level) {
    const std::int64_t seed = seedOfStudent(student());
    const PuzzleTry* earlier = kept().tryAt(level.id, seed);
    const PuzzleTry* own = m_homework.tryAt(level.id, seed);
    if (earlier == nullptr || (own != nullptr && own->score >= earlier->score)) return;
    m_homework.noteTry(*earlier);
    setModified(true);
}

QStringList HomeworkBook::triesAt(const LessonKey& lesson, const QString& step) const {
    QStringList tries;
    if (const LessonAnswers* entry = m_homework.answersTo(lesson, step.toStdString()))
        for (const std::string& given : entry->given)
            tries << QString::fromStdString(given);
    return tries;
}

void HomeworkBook::noteAnswer(const LessonKey& lesson, const QString& step, const QString& answer) {
    m_homework.noteAnswer(lesson, step.toStdString(), answer.toStdString());
    if (!m_homework.assignment.empty()) {
        kept().noteAnswer(lesson, step.toStdString(), answer.toStdString());
        writeKept();
    }
    setModified(true);
}

void HomeworkBook::noteMoves(const Puzzle& puzzle, const PuzzleMoves& moves,
                             std::optional<int> score) {
    const PuzzleTry latest{std::string(puzzle.level().id), puzzle.seed(), moves, score};
    m_homework.noteTry(latest);
    if (!m_homework.assignment.empty() && counts(puzzle)) {
        kept().noteTry(latest);
        writeKept();
    }
    setModified(true);
}

bool HomeworkBook::counts(const Puzzle& puzzle) const {
    return !student().empty() && puzzle.seed() == seedOfStudent(student());
}

PuzzleMoves HomeworkBook::movesOn(const Puzzle& puzzle) const {
    const PuzzleTry* played = m_homework.tryAt(puzzle.level().id, puzzle.seed());
    return played != nullptr ? played->moves : PuzzleMoves();
}

void HomeworkBook::open(const std::filesystem::path& path) {
    Homework opened = openHomework(path);
    std::ranges::for_each(opened.puzzles, replayForScore);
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
