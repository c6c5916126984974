#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace toroscope {

struct LessonWord {
    std::string text;
    bool quoted = false;

    bool is(std::string_view keyword) const { return !quoted && text == keyword; }
};

/// Splits at spaces. Single or double quotes make one word of a name that has spaces, and a
/// semicolon outside them is a word of its own. Throws InputError.
std::vector<LessonWord> lessonWords(std::string_view text);
/// A name as `lessonWords` will give it back.
std::string asLessonWord(std::string_view name);

} // namespace toroscope
