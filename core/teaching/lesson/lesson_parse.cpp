#include "core/base/line_reader.h"
#include "core/base/text.h"
#include "core/scenario/study_section.h"
#include "core/scenario/toml_values.h"
#include "core/scenario/values.h"
#include "core/teaching/lesson/answer_key.h"
#include "core/teaching/lesson/condition.h"
#include "core/teaching/lesson/lesson_file.h"
#include "core/teaching/lesson/packed_files.h"
#include "core/teaching/lesson/prose.h"
#include "core/teaching/lesson/student_edits.h"
#include "core/teaching/lesson/variants.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

constexpr std::size_t kMostLessonBytes = 16U << 20;

namespace lesson_toml {

std::string words(std::string_view key, const toml::node& node) {
    std::string text = tomlScalarText(key, node);
    if (trimmed(text).empty()) throw InputError(fmt::format("{} is empty", key));
    return text;
}

std::string id(std::string_view key, const toml::node& node) {
    std::string text = words(key, node);
    checkId(key, text);
    return text;
}

std::vector<std::string> list(std::string_view key, const toml::node& node) {
    if (!node.is_array()) return {words(key, node)};
    std::vector<std::string> items;
    for (const toml::node& item : *node.as_array())
        items.push_back(words(key, item));
    return items;
}

std::vector<std::string> deedNames(std::string_view key, const toml::node& node) {
    std::vector<std::string> names = list(key, node);
    if (names.empty()) throw InputError(fmt::format("{} is empty", key));
    std::ranges::for_each(names, checkDeedName);
    return names;
}

std::vector<std::string> extras(std::string_view key, const toml::node& node) {
    std::vector<std::string> names = list(key, node);
    for (const std::string& name : names)
        indexOfName("part of the window", name, kStepExtras);
    return names;
}

int count(std::string_view key, const toml::node& node) {
    return static_cast<int>(integerFrom(key, tomlScalarText(key, node), {1, kLatestEdition}));
}

double margin(std::string_view key, const toml::node& node) {
    const auto number = parseNumber(tomlScalarText(key, node));
    if (!number || *number < 0) throw InputError(fmt::format("{} must be 0 or more", key));
    return *number;
}

QuestionKind kind(std::string_view key, const toml::node& node) {
    return static_cast<QuestionKind>(indexOfName(key, words(key, node), kQuestionKindNames));
}

Passage required(const TomlSection& section, std::string_view key) {
    std::string source = section.require(key, words);
    return {std::move(source), section.originOf(key)};
}

Passage prose(const TomlSection& section, std::string_view key) {
    Passage passage = required(section, key);
    checkPassage(passage);
    return passage;
}

Passage proseIfAny(const TomlSection& section, std::string_view key) {
    return section.find(key, words) ? prose(section, key) : Passage{};
}

Passage answer(const TomlSection& section, QuestionKind kind) {
    Passage passage = required(section, "answer");
    checkAnswerKey(passage, kind);
    return passage;
}

std::vector<Passage> conditions(const TomlSection& section, std::string_view key) {
    std::vector<Passage> all;
    for (const std::string& text : section.find(key, list).value_or(std::vector<std::string>()))
        checkCondition(all.emplace_back(Passage{text, section.originOf(key)}));
    return all;
}

void readFigureQuestion(LessonQuestion& question, const TomlSection& section) {
    KeyNames keys{"kind", "ask", "hint", "explain", "answer", "miss"};
    if (question.kind == QuestionKind::Number) keys.emplace_back("within");
    section.allowOnly(keys);
    question.answer = answer(section, question.kind);
    question.within = section.find("within", margin);
    for (const TomlSection& miss : section.tables("miss")) {
        miss.allowOnly({"answer", "why"});
        question.misses.push_back({answer(miss, question.kind), prose(miss, "why")});
    }
}

void readChoices(LessonQuestion& question, const TomlSection& section) {
    section.allowOnly({"kind", "ask", "hint", "explain", "choice"});
    for (const TomlSection& choice : section.tables("choice")) {
        choice.allowOnly({"text", "when", "why"});
        question.choices.push_back(
            {prose(choice, "text"), conditions(choice, "when"), proseIfAny(choice, "why")});
    }
    if (question.choices.size() < 2)
        throw InputError(section.origin(), "this question needs two choices or more");
}

void readTask(LessonQuestion& question, const TomlSection& section) {
    section.allowOnly({"kind", "ask", "explain", "goal", "may", "most", "solution", "hint"});
    question.goal = conditions(section, "goal");
    if (question.goal.empty()) throw InputError(section.origin(), "this question needs a goal");
    question.may = section.require("may", deedNames);
    question.mostChanges = section.find("most", count).value_or(1);
    question.solution = required(section, "solution");
    blaming(question.solution.origin, [&] { StudentEdits::parse(question.solution.source, {}); });
}

LessonQuestion question(const TomlSection& section) {
    LessonQuestion read{.kind = section.require("kind", kind), .origin = section.origin()};
    if (read.kind == QuestionKind::Choice) {
        readChoices(read, section);
    } else if (read.kind == QuestionKind::Do) {
        readTask(read, section);
    } else {
        readFigureQuestion(read, section);
    }
    read.ask = prose(section, "ask");
    read.hint = proseIfAny(section, "hint");
    read.explain = prose(section, "explain");
    return read;
}

/// The scenes that a lesson names, and the folder of their logs.
class Scenery {
public:
    Scenery(const TomlSection& top, std::filesystem::path folder) : m_folder(std::move(folder)) {
        const auto scenes = top.table("scene");
        for (const std::string_view name : scenes ? scenes->keys() : KeyNames()) {
            m_names.push_back(name);
            m_scenes.push_back(*scenes->table(name));
            readStudySection(m_scenes.back(), m_scenes.back().table("view"), m_folder);
        }
    }

    /// The scene that a step or a reveal embeds or names.
    TomlSection sceneOf(const TomlSection& section) const {
        if (section.hasTable("scene")) return *section.table("scene");
        const std::string name = section.require("scene", words);
        const auto found = std::ranges::find(m_names, name);
        if (found != m_names.end()) return m_scenes[found - m_names.begin()];
        throw InputError(section.originOf("scene"),
                         m_names.empty() ? fmt::format("there is no [scene.{}]", printable(name))
                                         : unknownName("scene", name, m_names));
    }

    /// Each of `over` in turn may change keys of the scene's view, and the branch that it shows.
    Study studyOf(const TomlSection& scene, std::initializer_list<TomlSection> over) const {
        std::optional<TomlSection> view = scene.table("view");
        for (const TomlSection& section : over)
            if (const auto own = section.table("view")) view = view ? own->laidOver(*view) : *own;
        Study study = readStudySection(scene, view, m_folder);
        for (const TomlSection& section : over) {
            const auto name = section.find("branch", words);
            if (!name) continue;
            const auto named =
                blaming(section.originOf("branch"), [&] { return study.indexNamed(*name); });
            if (study.beside == named) study.beside = study.shown;
            study.shown = named;
        }
        return study;
    }

private:
    std::filesystem::path m_folder;
    KeyNames m_names;
    std::vector<TomlSection> m_scenes;
};

LessonStep step(const TomlSection& section, const Scenery& scenery) {
    section.allowOnly(
        {"id", "title", "text", "scene", "view", "branch", "show", "question", "reveal"});
    LessonStep read{.id = section.require("id", id),
                    .title = section.require("title", words),
                    .text = prose(section, "text"),
                    .extras = section.find("show", extras).value_or(std::vector<std::string>()),
                    .origin = section.origin()};
    const TomlSection scene = scenery.sceneOf(section);
    read.scene = scenery.studyOf(scene, {section});
    if (const auto asked = section.table("question")) read.question = question(*asked);
    if (const auto reveal = section.table("reveal")) {
        reveal->allowOnly({"scene", "view", "branch"});
        if (!read.question || read.question->kind == QuestionKind::Do)
            throw InputError(reveal->origin(),
                             "a reveal needs a question of the kind number, choice or click");
        read.reveal = std::ranges::count(reveal->keys(), "scene") > 0
                          ? scenery.studyOf(scenery.sceneOf(*reveal), {*reveal})
                          : scenery.studyOf(scene, {section, *reveal});
    }
    return read;
}

/// Changes every string in place, so that each keeps its line.
template <typename Change>
void changeStrings(toml::node& node, std::string_view key, const std::string& file,
                   const Change& change) {
    if (auto* table = node.as_table()) {
        for (auto&& [name, value] : *table)
            changeStrings(value, name.str(), file, change);
    } else if (auto* items = node.as_array()) {
        for (toml::node& item : *items)
            changeStrings(item, key, file, change);
    } else if (auto* text = node.as_string()) {
        blaming({file, static_cast<int>(node.source().begin.line)},
                [&] { change(key, text->get()); });
    }
}

/// The TOML of one variant, with its values in place of their names.
struct VariantTable {
    toml::table root;
    int variants = 1;
    std::map<std::string, std::filesystem::path> files;
};

VariantTable variantTable(const LessonSource& source, int variant) {
    const std::string& name = source.displayName;
    VariantTable read{parseTomlText(std::string(source.linesBefore, '\n') + source.text, name)};
    const TomlSection top(read.root, name);
    // First, since a newer file may have keys that this version does not know.
    checkFormat(top, kLessonFormat);
    if (!read.root.contains("lesson"))
        throw InputError({name, source.linesBefore + 1},
                         R"(a lesson begins with its id: lesson = "my-lesson")");
    top.allowOnly({"format", "lesson", "edition", "title", "summary", "recap", "formulas", "vary",
                   "scene", "step"});
    const VaryTable vary(top);
    read.variants = vary.variants();
    std::size_t bytes = 0;
    const auto fill = [&](std::string_view key, std::string& text) {
        text = vary.filledIn(text, variant);
        bytes += text.size();
        if (bytes > kMostLessonBytes) throw InputError("the lesson's text is over 16 MB");
        const Setting* setting = findSetting(key);
        if (setting == nullptr || !namesFile(*setting, text)) return;
        read.files[text] = source.packed ? source.packed->pathOf(text) : source.folder / text;
        if (source.packed) text = source.packed->pathOf(text).string();
    };
    for (const std::string_view key : {"recap", "formulas", "scene", "step"})
        if (toml::node* node = read.root.get(key)) changeStrings(*node, key, name, fill);
    return read;
}

Lesson lesson(std::shared_ptr<const LessonSource> source, int variant) {
    const VariantTable table = variantTable(*source, variant);
    const TomlSection top(table.root, source->displayName);
    Lesson read{.id = top.require("lesson", id),
                .summary = top.find("summary", words).value_or(""),
                .recap = proseIfAny(top, "recap"),
                .formulas = top.find("formulas", list).value_or(std::vector<std::string>()),
                .edition = top.find("edition", count).value_or(1),
                .variant = variant,
                .variants = table.variants};
    read.title = top.find("title", words).value_or(read.id);
    const Scenery scenery(top, source->folder);
    for (const TomlSection& section : top.tables("step")) {
        LessonStep next = step(section, scenery);
        if (read.find(next.id) != nullptr)
            throw InputError(section.originOf("id"),
                             "there is already a step " + inQuotes(next.id));
        read.steps.push_back(std::move(next));
    }
    if (read.steps.empty()) throw InputError(top.originOf("lesson"), "a lesson needs a [[step]]");
    read.source = std::move(source);
    return read;
}

} // namespace lesson_toml

} // namespace

Lesson parseLesson(LessonSource source) {
    return lesson_toml::lesson(std::make_shared<const LessonSource>(std::move(source)), 0);
}

Lesson parseLesson(std::string_view toml, const std::string& displayName,
                   const std::filesystem::path& folder) {
    return parseLesson(LessonSource{std::string(toml), displayName, folder});
}

Lesson variantOf(const Lesson& lesson, int variant) {
    if (variant == lesson.variant) return lesson;
    if (variant < 0 || variant >= lesson.variants || !lesson.source)
        throw InputError(fmt::format("lesson {} has no variant {}", inQuotes(lesson.id), variant));
    return lesson_toml::lesson(lesson.source, variant);
}

std::map<std::string, std::filesystem::path> filesNamedIn(const LessonSource& source) {
    lesson_toml::VariantTable first = lesson_toml::variantTable(source, 0);
    for (int variant = 1; variant < first.variants; ++variant)
        first.files.merge(lesson_toml::variantTable(source, variant).files);
    return std::move(first.files);
}

Lesson openLesson(const std::filesystem::path& path) {
    LineReader reader(path);
    std::string text;
    while (const auto line = reader.next()) {
        text.append(*line).push_back('\n');
        if (text.size() > kMostLessonBytes)
            throw InputError({path.string()}, "is over 16 MB, too large for a lesson");
    }
    return parseLesson(text, path.string(), path.parent_path());
}

std::optional<std::string_view> firstKeyOf(const std::filesystem::path& path,
                                           std::initializer_list<std::string_view> keys) {
    std::error_code missing;
    if (!std::filesystem::is_regular_file(path, missing)) return std::nullopt;
    try {
        constexpr int kLinesToTry = 200;
        LineReader reader(path);
        for (auto line = reader.next(); line && reader.origin().line < kLinesToTry;
             line = reader.next()) {
            const auto end = line->find_first_of("=#");
            const auto* key = std::ranges::find(keys, trimmed(line->substr(0, end)));
            if (key != keys.end() && (key->starts_with('[') || end != std::string_view::npos))
                return *key;
        }
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt; // whoever opens it will say what is wrong
    }
}

bool holdsLesson(const std::filesystem::path& path) {
    const auto key =
        firstKeyOf(path, {"lesson", "[[step]]", "student", "[[answer]]", "assignment", "[[task]]"});
    return key == "lesson" || key == "[[step]]";
}

void checkId(std::string_view key, std::string_view id) {
    if (id.empty() || idFromTitle(id) != id)
        throw InputError(fmt::format("{} {} must be small letters and digits, joined by hyphens",
                                     key, inQuotes(id)));
}

std::string idFromTitle(std::string_view title) {
    std::string id;
    for (const char letter : lowerCase(title)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            id += letter;
        } else if (!id.empty() && id.back() != '-') {
            id += '-';
        }
    }
    if (id.ends_with('-')) id.pop_back();
    return id;
}

} // namespace toroscope
