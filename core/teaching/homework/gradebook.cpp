#include "core/teaching/homework/gradebook.h"

#include "core/base/phrases.h"
#include "core/base/table/csv_writer.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <tuple>

namespace toroscope {
namespace {

using FilesOfStudent = std::vector<const HandedIn*>;

struct GradedTask {
    std::string kind;
    std::string item;
    std::optional<int> edition; ///< the only one that counts, if the assignment says
    double weight = 0;

    std::string name() const {
        constexpr std::array kOwnHeadings{"student", "total", "flags"};
        return kind == "lesson" && std::ranges::count(kOwnHeadings, item) == 0 ? item
                                                                               : kind + ' ' + item;
    }
};

double hundredths(double points) {
    return std::round(points * 100) / 100;
}

std::vector<GradedTask> tasksSetIn(const Assignment& assignment) {
    std::vector<GradedTask> tasks;
    tasks.reserve(assignment.tasks.size());
    for (const AssignmentTask& task : assignment.tasks)
        tasks.push_back(
            task.lesson ? GradedTask{"lesson", task.lesson->id, task.lesson->edition, task.weight}
                        : GradedTask{"puzzle", std::string(task.puzzle->id), {}, task.weight});
    return tasks;
}

/// Of a lesson's editions, the latest that anyone answered gives its weight.
std::vector<GradedTask> tasksDoneIn(const std::vector<HandedIn>& files) {
    std::map<std::pair<std::string, std::string>, std::pair<int, int>> latest;
    for (const HandedIn& file : files) {
        for (const Mark& mark : file.marks) {
            if (!mark.outOf) continue;
            auto& editionAndWeight = latest[{mark.kind, mark.item}];
            editionAndWeight = std::max(editionAndWeight, {mark.edition.value_or(1), *mark.outOf});
        }
    }
    std::vector<GradedTask> tasks;
    tasks.reserve(latest.size());
    for (const auto& [task, worth] : latest)
        tasks.push_back({task.first, task.second, {}, static_cast<double>(worth.second)});
    return tasks;
}

/// A second file may add questions to a lesson, but cannot take back a try.
int mergedScore(const Mark& lesson, const FilesOfStudent& files) {
    std::map<std::string, bool> earned;
    for (const HandedIn* file : files) {
        for (const Mark& mark : file->marks) {
            if (std::tie(mark.item, mark.edition, mark.variant) !=
                std::tie(lesson.item, lesson.edition, lesson.variant))
                continue;
            for (const auto& [step, earns] : mark.earned)
                earned.emplace(step, true).first->second &= earns;
        }
    }
    return static_cast<int>(std::ranges::count(earned | std::views::values, true));
}

/// The best of what counts. If nothing does, a flag says why.
double bestPoints(const GradedTask& task, const FilesOfStudent& files, Gradebook::Row& row) {
    std::optional<double> best;
    std::string objection;
    for (const HandedIn* file : files) {
        for (const Mark& mark : file->marks) {
            if (mark.kind != task.kind || mark.item != task.item) continue;
            if (task.edition && mark.edition != task.edition) {
                objection = "another edition";
            } else if (!mark.isOwn.value_or(true)) {
                objection = mark.seed ? "not their own seed" : "not their own variant";
            } else {
                const int score =
                    mark.kind == "lesson" ? mergedScore(mark, files) : mark.score.value_or(0);
                best = std::max(best.value_or(0), pointsFor(task.weight, score, *mark.outOf));
            }
        }
    }
    if (!best && !objection.empty()) row.flags.push_back(task.name() + ": " + objection);
    return best.value_or(0);
}

/// All that the student did, whatever their name and the order of the file.
std::string workOf(Homework homework) {
    homework.student.clear();
    homework.assignment.clear();
    std::ranges::sort(homework.answers, {},
                      [](const LessonAnswers& each) { return std::tie(each.lesson, each.step); });
    std::ranges::sort(homework.puzzles, {},
                      [](const PuzzleTry& each) { return std::tie(each.level, each.seed); });
    return homeworkText(homework);
}

/// What two students would hardly share by both being right. Empty if there is nothing.
std::string tellingPartsOf(const HandedIn& file) {
    int wrong = 0;
    for (const Mark& mark : file.marks)
        wrong += mark.wrongAnswers;
    std::size_t moves = 0;
    for (const PuzzleTry& played : file.homework.puzzles)
        moves += played.moves.size();
    std::vector<std::string> parts;
    if (wrong > 0) parts.push_back(counted(wrong, "wrong answer"));
    if (moves > 0) parts.push_back(counted(static_cast<long long>(moves), "puzzle move"));
    return firstFew(parts, std::identity());
}

/// For each file that has the same work as another student's, a flag that says whose.
std::map<const HandedIn*, std::string> copiesAmong(const std::vector<HandedIn>& files) {
    std::map<std::string, FilesOfStudent> byWork;
    for (const HandedIn& file : files)
        byWork[workOf(file.homework)].push_back(&file);
    std::map<const HandedIn*, std::string> flags;
    for (const auto& [work, alike] : byWork) {
        std::string telling = tellingPartsOf(*alike.front());
        const auto isBorrowed = [](const HandedIn* file) {
            return std::ranges::any_of(file->marks, [](const Mark& mark) {
                return mark.variant.value_or(0) > 0 && mark.isOwn == false;
            });
        };
        if (telling.empty() && std::ranges::any_of(alike, isBorrowed)) telling = "the same variant";
        if (telling.empty()) continue;
        std::map<std::string, std::string> students;
        for (const HandedIn* file : alike)
            students.emplace(plainStudentName(file->homework.student), file->homework.student);
        if (students.size() < 2) continue;
        for (const HandedIn* file : alike) {
            const std::string own = plainStudentName(file->homework.student);
            std::vector<std::string_view> others;
            for (const auto& [plain, name] : students)
                if (plain != own) others.push_back(name);
            flags[file] =
                fmt::format("identical to {} ({})", firstFew(others, std::identity()), telling);
        }
    }
    return flags;
}

void flagFiles(const FilesOfStudent& files, const Assignment* assignment, Gradebook::Row& row) {
    if (files.size() > 1) {
        const bool alike = std::ranges::all_of(files, [&](const HandedIn* file) {
            return workOf(file->homework) == workOf(files.front()->homework);
        });
        row.flags.push_back(
            fmt::format("{} {}files: {}", files.size(), alike ? "identical " : "",
                        firstFew(files, [](const HandedIn* file) { return file->file; })));
    }
    for (const HandedIn* file : files) {
        if (assignment != nullptr && file->homework.assignment != assignment->id)
            row.flags.push_back(file->file + " was not made from this assignment");
        if (std::ranges::count(file->marks, "error", &Mark::kind) > 0)
            row.flags.push_back(file->file + " could not all be marked");
        // How TextDecoder writes a byte that is no part of a character.
        if (file->homework.student.find("%X") != std::string::npos)
            row.flags.push_back(file->file +
                                " has a name that is not UTF-8: save the file as UTF-8");
    }
}

std::string pointsCell(double points) {
    return fmt::format("{}", points);
}

} // namespace

double Gradebook::Row::total() const {
    return hundredths(std::accumulate(points.begin(), points.end(), 0.0));
}

double Gradebook::outOf() const {
    double sum = 0;
    for (const Column& column : columns)
        sum += column.points;
    return hundredths(sum);
}

double pointsFor(double weight, int score, int outOf) {
    return outOf == 0 ? 0 : hundredths(weight * std::min(score, outOf) / outOf);
}

Gradebook gradebookOf(const std::vector<HandedIn>& files, const Assignment* assignment) {
    const auto tasks = assignment != nullptr ? tasksSetIn(*assignment) : tasksDoneIn(files);
    Gradebook book{assignment != nullptr ? assignment->title : "Toroscope homework"};
    for (const GradedTask& task : tasks)
        book.columns.push_back({task.name(), hundredths(task.weight)});

    std::map<std::string, FilesOfStudent> byStudent;
    for (const HandedIn& file : files)
        byStudent[plainStudentName(file.homework.student)].push_back(&file);
    byStudent.erase("");
    const auto copies = copiesAmong(files);
    for (const auto& [name, own] : byStudent) {
        Gradebook::Row row{std::string(trimmed(own.front()->homework.student))};
        for (const HandedIn* file : own)
            if (copies.contains(file) && std::ranges::count(row.flags, copies.at(file)) == 0)
                row.flags.push_back(copies.at(file));
        flagFiles(own, assignment, row);
        for (const GradedTask& task : tasks)
            row.points.push_back(bestPoints(task, own, row));
        book.rows.push_back(std::move(row));
    }
    return book;
}

std::string gradebookCsv(const Gradebook& book) {
    std::vector<std::string> cells{"student"};
    for (const Gradebook::Column& column : book.columns)
        cells.push_back(column.name);
    cells.insert(cells.end(), {"total", "out_of", "flags"});
    std::string text = csvRow(cells);
    for (const Gradebook::Row& row : book.rows) {
        cells = {row.student};
        std::ranges::transform(row.points, std::back_inserter(cells), pointsCell);
        cells.insert(cells.end(), {pointsCell(row.total()), pointsCell(book.outOf()),
                                   fmt::to_string(fmt::join(row.flags, "; "))});
        text += csvRow(cells);
    }
    return text;
}

// Canvas looks for a student by each of the three in turn, so any may be what they typed.
std::string canvasCsv(const Gradebook& book) {
    using Cells = std::array<std::string, 6>;
    std::string text =
        csvRow(Cells{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", book.title}) +
        csvRow(Cells{"Points Possible", "", "", "", "", pointsCell(book.outOf())});
    for (const Gradebook::Row& row : book.rows)
        text +=
            csvRow(Cells{row.student, "", row.student, row.student, "", pointsCell(row.total())});
    return text;
}

} // namespace toroscope
