#include "core/scenario/program_files.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <set>
#include <utility>

namespace toroscope {
namespace program_search {
namespace {

namespace fs = std::filesystem;
using Role = ProgramFile::Role;

#ifdef _WIN32
constexpr bool kOnWindows = true;
#else
constexpr bool kOnWindows = false;
#endif

/// The words of shell text without their quotes, less comments and the files that `>` writes.
std::vector<std::string> shellWords(std::string_view text) {
    constexpr std::string_view kBreaks = " \t\r\n;&|()<>`";
    std::vector<std::string> words;
    std::string word;
    char quote = 0;
    bool isWritten = false;
    const auto endWord = [&] {
        if (!word.empty() && !std::exchange(isWritten, false)) words.push_back(word);
        word.clear();
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '\\' && !kOnWindows && quote != '\'' && at + 1 < text.size()) {
            if (text[++at] != '\n') word += text[at];
        } else if (quote != 0 ? letter == quote : letter == '"' || letter == '\'') {
            quote = quote != 0 ? '\0' : letter;
        } else if (quote == 0 && letter == '#' && word.empty()) {
            at = std::min(text.find('\n', at), text.size());
        } else if (quote == 0 && kBreaks.find(letter) != std::string_view::npos) {
            endWord();
            isWritten = isWritten || letter == '>';
        } else {
            word += letter;
        }
    }
    endWord();
    return words;
}

bool isFile(const fs::path& path) {
    std::error_code missing;
    return fs::is_regular_file(path, missing);
}

/// Scripts are short, and the rest of a large executable says nothing that we can read.
std::string startOf(const fs::path& file) {
    std::string text(std::size_t{1} << 20, '\0');
    std::ifstream stream(file, std::ios::binary);
    stream.read(text.data(), std::ssize(text));
    text.resize(stream.gcount());
    return text;
}

bool looksLikeCode(const fs::path& file) {
    constexpr std::array<std::string_view, 14> kExtensions{".py",  ".sh",  ".js",   ".mjs",  ".rb",
                                                           ".pl",  ".jl",  ".r",    ".lua",  ".jar",
                                                           ".exe", ".bat", ".java", ".class"};
    if (std::ranges::count(kExtensions, lowerCase(file.extension().string())) > 0) return true;
    std::error_code missing;
    return !kOnWindows &&
           (fs::status(file, missing).permissions() & fs::perms::owner_exec) != fs::perms::none;
}

std::string environmentValue(const char* name) {
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): we never set any
    return value == nullptr ? "" : value;
}

class Search {
public:
    void readCommand(std::string_view text, fs::path folder, const fs::path& script = {}) {
        std::string before;
        for (const std::string& word : shellWords(text)) {
            const std::string previous = std::exchange(before, word);
            if (previous == "cd") {
                // In a script, it is nearly always to the script's own folder.
                const bool isComputed = !script.empty() && word.find('$') != std::string::npos;
                folder = isComputed ? script.parent_path() : folder / expanded(word);
            } else if (previous == "-c" && word.find(' ') != std::string::npos) {
                readCommand(word, folder, script);
            } else if (previous == "-m") {
                addModule(folder, word);
                addModule(folder, word + ".__main__");
            } else if (previous != "tee") {
                readWord(word, folder, script);
            }
        }
    }

    /// For a program that is installed, such as `my-allocator --fast`.
    void addInstalled(std::string_view command) {
        const std::string folders = environmentValue("PATH");
        for (const std::string& word : shellWords(command)) {
            if (word.find('=') != std::string::npos || word == "exec" || word == "env") continue;
            for (const std::string_view folder : splitAtAny(folders, kOnWindows ? ";" : ":"))
                if (const auto file = fs::path(folder) / (word + (kOnWindows ? ".exe" : ""));
                    isFile(file)) {
                    files.push_back({file, Role::Installed});
                    return;
                }
            return;
        }
    }

    std::vector<ProgramFile> files;

private:
    static std::string expanded(const std::string& word) {
        for (const std::string_view home : {"~/", "$HOME/", "${HOME}/"})
            if (word.starts_with(home))
                return environmentValue("HOME") + word.substr(home.size() - 1);
        return word;
    }

    void readWord(const std::string& word, const fs::path& folder, const fs::path& script) {
        std::vector<fs::path> guesses{folder / expanded(word), folder / (word + ".class")};
        if (const auto equals = word.find('='); equals != std::string::npos)
            guesses.push_back(folder / expanded(word.substr(equals + 1)));
        // As in "$(dirname "$0")/mine.py".
        if (!script.empty() && word.find('$') != std::string::npos)
            guesses.push_back(script.parent_path() / fs::path(word).filename());
        for (const fs::path& file : guesses) {
            if (!isFile(file)) continue;
            if (looksLikeCode(file)) {
                addCode(file, folder, file.parent_path());
            } else if (script.empty() && m_seen.insert(resolvedPath(file)).second) {
                files.push_back({file, Role::Argument});
            }
        }
    }

    /// Python looks for modules in `modules`.
    void addCode(const fs::path& file, const fs::path& folder, const fs::path& modules) {
        if (!isFile(file) || !m_seen.insert(resolvedPath(file)).second) return;
        files.push_back({file, Role::Code});
        const std::string text = startOf(file);
        const std::string_view interpreter =
            text.starts_with("#!") ? std::string_view(text).substr(0, text.find('\n')) : "";
        if (file.extension() == ".py" || interpreter.find("python") != std::string_view::npos) {
            for (const std::string_view line : splitAtAny(text, "\r\n;"))
                readImport(line.substr(0, line.find('#')), file, modules);
        } else if (file.extension() == ".sh" || interpreter.find("sh") != std::string_view::npos) {
            readCommand(text, folder, file);
        }
    }

    /// "import a.b, c", or "from a import b", where b may be a module too.
    void readImport(std::string_view line, const fs::path& file, const fs::path& modules) {
        const auto words = splitAtAny(line, " \t,()");
        if (words.size() < 2) return;
        if (words[0] == "import") {
            for (std::size_t index = 1; index < words.size(); ++index)
                if (words[index - 1] != "as") addModule(modules, words[index]);
        } else if (words[0] == "from" && words.size() > 2 && words[2] == "import") {
            const std::string package(words[1]);
            fs::path start = package.starts_with('.') ? file.parent_path() : modules;
            if (package.starts_with("..")) start /= "..";
            addModule(start, package, modules);
            for (std::size_t index = 3; index < words.size(); ++index)
                addModule(start, package + '.' + std::string(words[index]), modules);
        }
    }

    void addModule(const fs::path& modules, std::string_view name) {
        addModule(modules, name, modules);
    }

    void addModule(fs::path start, std::string_view name, const fs::path& modules) {
        for (const std::string_view part : splitAtAny(name, ".")) {
            start /= part;
            addCode(start / "__init__.py", modules, modules);
            addCode(fs::path(start) += ".py", modules, modules);
        }
    }

    std::set<fs::path> m_seen;
};

} // namespace
} // namespace program_search

std::vector<ProgramFile> programFiles(std::string_view command,
                                      const std::filesystem::path& folder) {
    program_search::Search search;
    search.readCommand(command, folder);
    if (std::ranges::count(search.files, ProgramFile::Role::Code, &ProgramFile::role) == 0)
        search.addInstalled(command);
    return std::move(search.files);
}

} // namespace toroscope
