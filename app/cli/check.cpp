#include "app/cli/command.h"
#include "app/common/outputs.h"
#include "core/base/files.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/scenario/input_files.h"
#include "core/teaching/homework/marking.h"
#include "core/teaching/lesson/lesson_file.h"

#include <algorithm>
#include <iostream>

namespace toroscope::cli {
namespace {

struct CheckArguments {
    std::filesystem::path homework;
    std::optional<std::filesystem::path> lessons;
    std::optional<std::filesystem::path> out;
    bool json = false;
};

/// A file itself, or the TOML files in and below a folder, less hidden ones.
std::vector<std::filesystem::path> tomlFilesAt(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (!fs::exists(path, error)) throw InputError({path.string()}, "no such file or folder");
    if (!fs::is_directory(path, error)) return {path};
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(path, fs::directory_options::skip_permission_denied,
                                                error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const std::string name = lowerCase(entry->path().filename().string());
        std::error_code unreadable;
        if (name.starts_with('.') || entry->is_directory(unreadable)) continue;
        // Mail and Notepad add ".txt".
        if (name.ends_with(".toml") || name.ends_with(".toml.txt")) {
            files.push_back(entry->path());
        } else if (!name.ends_with(".csv")) {
            std::cerr << "warning: " << printable(entry->path().string())
                      << " is left out: it is not a .toml file\n";
        }
    }
    if (error) throw InputError({path.string()}, error.message());
    std::ranges::sort(files);
    return files;
}

void executeCheck(const CheckArguments& arguments) {
    if (arguments.homework.empty())
        throw InputError("check needs a folder of homework; see --help");
    std::vector<Lesson> lessons;
    std::vector<std::filesystem::path> lessonFiles;
    if (arguments.lessons) lessonFiles = tomlFilesAt(*arguments.lessons);
    std::erase_if(lessonFiles, [&](const auto& file) {
        return file != arguments.lessons && !holdsLesson(file);
    });
    lessons.reserve(lessonFiles.size());
    for (const auto& file : lessonFiles)
        lessons.push_back(openLesson(file));

    auto files = tomlFilesAt(arguments.homework);
    std::erase_if(files, [&](const auto& file) { return isAnyOf(file, lessonFiles); });
    if (files.empty()) throw InputError({arguments.homework.string()}, "holds no homework");
    Paths inputs = lessonFiles;
    appendPaths(inputs, files);
    for (const Lesson& lesson : lessons)
        appendPaths(inputs, inputFilesOf(lesson));
    const auto out = Outputs(std::move(inputs)).addIfGiven("--out", arguments.out);

    Marker marker(std::move(lessons));
    std::vector<Mark> marks;
    int errors = 0;
    for (const auto& file : files) {
        for (Mark& mark : marker.mark(file)) {
            if (file != arguments.homework)
                mark.file = file.lexically_relative(arguments.homework).string();
            if (mark.kind == "error") {
                std::cerr << "error: " << printable(mark.note) << '\n';
                ++errors;
            }
            marks.push_back(std::move(mark));
        }
    }
    if (out) out->write([&](std::ostream& stream) { writeMarksCsv(stream, marks); });
    if (arguments.json) {
        std::cout << marksJson(marks);
    } else if (!out) {
        writeMarksCsv(std::cout, marks);
    }
    if (errors > 0)
        throw InputError(counted(errors, "item") + " could not be marked; all the rest were");
}

} // namespace

Command checkCommand() {
    const auto arguments = std::make_shared<CheckArguments>();
    return {"check",
            "Replay a folder of homework, and write the scores as CSV.",
            {textOption("HOMEWORK", "FOLDER", "A folder of homework files, or one file.",
                        arguments->homework),
             textOption("--lesson", "PATH", "A lesson of your own, or a folder of them.",
                        arguments->lessons),
             textOption("--out", "F.csv", "Write the scores there, in place of standard output.",
                        arguments->out),
             jsonOption("CSV", arguments->json)},
            [arguments] { executeCheck(*arguments); }};
}

} // namespace toroscope::cli
