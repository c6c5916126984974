#include "core/base/files.h"
#include "core/scenario/toml_values.h"
#include "core/scenario/values.h"
#include "core/teaching/homework/homework.h"
#include "core/teaching/lesson/lesson_file.h"

#include <fmt/core.h>

namespace toroscope {
namespace {

const toml::array& homeworkList(std::string_view key, const toml::node& node) {
    if (!node.is_array()) throw InputError(fmt::format("{} must be a list", key));
    return *node.as_array();
}

std::vector<std::string> tomlTries(std::string_view key, const toml::node& node) {
    std::vector<std::string> tries;
    for (const toml::node& item : homeworkList(key, node))
        tries.push_back(tomlScalarText(key, item));
    return tries;
}

PuzzleMoves tomlMoves(std::string_view key, const toml::node& node) {
    PuzzleMoves moves;
    for (const toml::node& item : homeworkList(key, node))
        moves.push_back(tomlPositions("a move", item));
    return moves;
}

std::int64_t tomlPuzzleSeed(std::string_view key, const toml::node& node) {
    return integerFrom(key, tomlScalarText(key, node), {0, kLargestPuzzleSeed});
}

int tomlEdition(std::string_view key, const toml::node& node) {
    return static_cast<int>(integerFrom(key, tomlScalarText(key, node), {1, kLatestEdition}));
}

int tomlVariant(std::string_view key, const toml::node& node) {
    return static_cast<int>(integerFrom(key, tomlScalarText(key, node), {0, kMostVariants - 1}));
}

std::string tomlLevel(std::string_view key, const toml::node& node) {
    return std::string(puzzleLevelNamed(tomlScalarText(key, node)).id);
}

void readAnswerInto(Homework& homework, const TomlSection& entry) {
    entry.allowOnly({"lesson", "edition", "variant", "step", "given"});
    const LessonKey lesson{entry.require("lesson", tomlScalarText),
                           entry.find("edition", tomlEdition).value_or(1),
                           entry.find("variant", tomlVariant).value_or(0)};
    const std::string step = entry.require("step", tomlScalarText);
    const std::size_t known = homework.answers.size();
    for (std::string& given : entry.require("given", tomlTries))
        homework.noteAnswer(lesson, step, std::move(given));
    if (homework.answers.size() > known) homework.answers.back().origin = entry.origin();
}

void readPuzzleInto(Homework& homework, const TomlSection& entry) {
    entry.allowOnly({"level", "seed", "moves", "score"});
    PuzzleTry read{entry.require("level", tomlLevel), entry.require("seed", tomlPuzzleSeed),
                   entry.require("moves", tomlMoves), std::nullopt, entry.originOf("moves")};
    if (homework.tryAt(read.level, read.seed) != nullptr)
        throw InputError(entry.origin(), "this puzzle is already in the file");
    homework.puzzles.push_back(std::move(read));
}

} // namespace

Homework salvageHomework(const std::filesystem::path& path, std::vector<InputError>& faults) {
    const toml::table table = parseTomlText(readTomlFile(path, "homework"), path.string());
    const TomlSection top(table, path.string());
    if (!table.contains("student"))
        throw InputError({path.string(), 1}, table.contains("task")
                                                 ? "this is an assignment, not a student's homework"
                                                 : "this is not homework: it names no student");
    checkFormat(top, kHomeworkFormat);
    Homework homework{top.require("student", tomlScalarText)};
    const auto attempt = [&](const auto& read) {
        try {
            read();
        } catch (const InputError& error) {
            faults.push_back(error);
        }
    };
    attempt([&] { top.allowOnly({"format", "student", "assignment", "answer", "puzzle"}); });
    attempt([&] { homework.assignment = top.find("assignment", tomlScalarText).value_or(""); });
    attempt([&] {
        for (const TomlSection& entry : top.tables("answer"))
            attempt([&] { readAnswerInto(homework, entry); });
    });
    attempt([&] {
        for (const TomlSection& entry : top.tables("puzzle"))
            attempt([&] { readPuzzleInto(homework, entry); });
    });
    return homework;
}

Homework openHomework(const std::filesystem::path& path) {
    std::vector<InputError> faults;
    Homework homework = salvageHomework(path, faults);
    if (!faults.empty()) throw InputError(faults.front());
    return homework;
}

std::string homeworkText(const Homework& homework) {
    std::string text =
        fmt::format("format = {}\nstudent = {}\n", kHomeworkFormat, asTomlString(homework.student));
    if (!homework.assignment.empty())
        text += tomlLine("assignment", asTomlString(homework.assignment));
    for (const LessonAnswers& entry : homework.answers) {
        text += fmt::format(
            "\n[[answer]]\nlesson = {}\nedition = {}\nvariant = {}\nstep = {}\ngiven = {}\n",
            asTomlString(entry.lesson.id), entry.lesson.edition, entry.lesson.variant,
            asTomlString(entry.step), asTomlList(entry.given));
    }
    for (const PuzzleTry& entry : homework.puzzles) {
        text += fmt::format("\n[[puzzle]]\nlevel = {}\nseed = {}\n", asTomlString(entry.level),
                            entry.seed);
        if (entry.score) text += fmt::format("score = {}\n", *entry.score);
        text += "moves = [\n";
        for (const Orders& move : entry.moves)
            text += fmt::format("  {},\n", asTomlPositions(move));
        text += "]\n";
    }
    return text;
}

void saveHomework(const Homework& homework, const std::filesystem::path& path) {
    writeAtomically(path, homeworkText(homework));
}

} // namespace toroscope
