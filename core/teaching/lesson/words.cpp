#include "core/teaching/lesson/words.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

namespace toroscope {

std::vector<LessonWord> lessonWords(std::string_view text) {
    std::vector<LessonWord> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
        const bool quoted = text.front() == '"' || text.front() == '\'';
        if (quoted) {
            const auto close = text.find(text.front(), 1);
            if (close == std::string_view::npos)
                throw InputError("a quote is never closed in " + inQuotes(text));
            words.push_back({std::string(text.substr(1, close - 1)), true});
            text.remove_prefix(close + 1);
        } else {
            const auto word =
                text.substr(0, text.front() == ';' ? 1 : text.find_first_of(" \t\r\n;", 1));
            words.push_back({std::string(word)});
            text.remove_prefix(word.size());
        }
    }
    return words;
}

std::string asLessonWord(std::string_view name) {
    if (!name.empty() && name.find_first_of(" \t\r\n;'\"") == std::string_view::npos)
        return std::string(name);
    const char quote = name.find('\'') == std::string_view::npos ? '\'' : '"';
    return quote + std::string(name) + quote;
}

} // namespace toroscope
