#include "core/teaching/homework/marking.h"

#include "core/base/text.h"
#include "core/report/json_values.h"
#include "core/report/report.h"
#include "core/teaching/lesson/lesson_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <atomic>
#include <future>
#include <ostream>
#include <set>
#include <thread>

namespace toroscope {
namespace {

nlohmann::ordered_json markRow(const Mark& mark) {
    using Json = nlohmann::ordered_json;
    const auto orNull = [](const auto& value) { return value ? Json(*value) : Json(); };
    return {{"file", printable(mark.file)},
            {"student", mark.student},
            {"kind", mark.kind},
            {"item", mark.item},
            {"score", orNull(mark.score)},
            {"out_of", orNull(mark.outOf)},
            {"right_in_the_end", orNull(mark.rightInTheEnd)},
            {"seed", orNull(mark.seed)},
            {"own_seed", orNull(mark.isOwn)},
            {"note", printable(mark.note)},
            {"edition", orNull(mark.edition)},
            {"variant", orNull(mark.variant)}};
}

} // namespace

Marker::Marker(std::vector<Lesson> lessons) {
    for (const auto& group : {retiredLessons(), builtInLessons(), std::move(lessons)})
        for (const Lesson& lesson : group)
            m_lessons[lesson.key()] = lesson;
}

HandedIn Marker::mark(const std::filesystem::path& file) {
    HandedIn marked{file.filename().string()};
    try {
        std::vector<InputError> faults;
        marked.homework = salvageHomework(file, faults);
        marked.marks = mark(marked.homework);
        if (!faults.empty() && marked.marks.front().kind == "none") marked.marks.clear();
        for (const InputError& fault : faults)
            marked.marks.push_back(
                {.student = marked.homework.student, .kind = "error", .note = fault.what()});
    } catch (const InputError& error) {
        marked.marks = {{.kind = "error", .note = error.what()}};
    }
    return marked;
}

std::vector<Mark> Marker::mark(const Homework& homework) {
    std::vector<Mark> marks;
    const auto add = [&](const char* kind, const std::string& item, const auto& work) {
        Mark made{{}, homework.student, kind, item};
        try {
            work(made);
            marks.push_back(std::move(made));
        } catch (const InputError& error) {
            marks.push_back({made.file, made.student, "error", item, {}, {}, {}, {}, error.what()});
        }
    };
    std::set<LessonKey> lessonsMarked;
    for (const LessonAnswers& entry : homework.answers)
        if (lessonsMarked.insert(entry.lesson).second)
            add("lesson", entry.lesson.id, [&](Mark& made) {
                blaming(entry.origin, [&] { markLesson(made, homework, entry.lesson); });
            });
    for (const PuzzleTry& played : homework.puzzles)
        add("puzzle", played.level, [&](Mark& made) { markPuzzle(made, played); });
    if (marks.empty()) add("none", {}, [](Mark& made) { made.note = "no answers and no moves"; });
    return marks;
}

const Lesson& Marker::lessonFor(const LessonKey& key) {
    if (const auto known = m_lessons.find(key); known != m_lessons.end()) return known->second;
    const auto first = m_lessons.find({key.id, key.edition});
    if (first != m_lessons.end())
        return m_lessons.emplace(key, variantOf(first->second, key.variant)).first->second;
    throw InputError(fmt::format(
        "there is no lesson {}{}; name its file with --lesson or --assignment", inQuotes(key.id),
        key.edition == 1 ? "" : fmt::format(" of edition {}", key.edition)));
}

void Marker::markLesson(Mark& mark, const Homework& homework, const LessonKey& key) {
    const Lesson& lesson = lessonFor(key);
    mark.edition = key.edition;
    mark.variant = key.variant;
    if (lesson.variants > 1) mark.isOwn = key.variant == variantOfStudent(lesson, mark.student);
    mark.outOf = lesson.questions();
    mark.score = mark.rightInTheEnd = 0;
    for (const LessonAnswers& entry : homework.answers) {
        if (entry.lesson != key) continue;
        const LessonStep* step = lesson.find(entry.step);
        if (step == nullptr || !step->question)
            throw InputError(entry.origin, fmt::format("lesson {} has no question {}",
                                                       inQuotes(lesson.id), inQuotes(entry.step)));
        bool first = true;
        for (const std::string& answer : entry.given) {
            if (answer == kAnswerShown) {
                mark.earned.emplace(entry.step, false);
                break;
            }
            const LessonVerdict& verdict = verdictOn(*step, answer);
            if (verdict.right || verdict.understood) mark.earned.emplace(entry.step, verdict.right);
            if (verdict.right) {
                *mark.score += first ? 1 : 0;
                ++*mark.rightInTheEnd;
                break;
            }
            // A slip of the keys gave nothing away, so it costs nothing.
            first &= !verdict.understood;
            mark.wrongAnswers += verdict.understood ? 1 : 0;
        }
    }
}

void Marker::markPuzzle(Mark& mark, const PuzzleTry& played) {
    const Puzzle puzzle(puzzleLevelNamed(played.level), played.seed, m_players[played.level]);
    mark.seed = played.seed;
    mark.isOwn = played.seed == seedOfStudent(mark.student);
    mark.score = blaming(played.origin, [&] { return puzzle.after(played.moves).score; });
    mark.outOf = 100;
    if (!mark.score)
        mark.note = fmt::format("unfinished: {} of {} jobs placed", played.moves.size(),
                                puzzle.level().jobs);
}

const LessonVerdict& Marker::verdictOn(const LessonStep& step, const std::string& answer) {
    const std::pair key(&step, answer);
    if (!m_verdicts.contains(key)) {
        if (!m_judges.contains(&step)) m_judges.emplace(&step, judgeOf(step));
        m_verdicts.emplace(key, m_judges.at(&step)(answer));
    }
    return m_verdicts.at(key);
}

std::vector<HandedIn> markFiles(std::span<const std::filesystem::path> files,
                                const std::vector<Lesson>& lessons, const ShareListener& listener) {
    // Each thread simulates every scene for itself, so more would gain little.
    constexpr std::size_t kMostThreads = 4;
    constexpr std::size_t kFilesForThread = 20;
    const std::size_t threads = std::clamp<std::size_t>(
        std::min<std::size_t>(std::thread::hardware_concurrency(), files.size() / kFilesForThread),
        1, kMostThreads);
    std::vector<HandedIn> marked(files.size());
    std::atomic<int> done = 0;
    std::vector<std::future<void>> shares;
    shares.reserve(threads);
    for (std::size_t first = 0; first < threads; ++first)
        shares.push_back(std::async(std::launch::async, [&, first] {
            Marker marker(lessons);
            for (std::size_t index = first; index < files.size(); index += threads) {
                marked[index] = marker.mark(files[index]);
                if (listener) listener(++done / static_cast<double>(files.size()));
            }
        }));
    for (std::future<void>& share : shares)
        share.get();
    return marked;
}

void writeMarksCsv(std::ostream& out, const std::vector<Mark>& marks) {
    std::vector<std::string> cells;
    const auto columns = markRow({});
    for (const auto& column : columns.items())
        cells.push_back(column.key());
    out << fmt::format("{}\n", fmt::join(cells, ","));
    for (const Mark& mark : marks) {
        cells.clear();
        for (const auto& cell : markRow(mark))
            cells.push_back(cell.is_string() ? csvText(cell.get<std::string>())
                            : cell.is_null() ? ""
                                             : cell.dump());
        out << fmt::format("{}\n", fmt::join(cells, ","));
    }
}

std::string marksJson(const std::vector<Mark>& marks) {
    auto rows = nlohmann::ordered_json::array();
    for (const Mark& mark : marks)
        rows.push_back(markRow(mark));
    return jsonDocument({{"marks", rows}});
}

} // namespace toroscope
