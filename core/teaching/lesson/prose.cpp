#include "core/teaching/lesson/prose.h"

#include "core/base/text.h"
#include "core/teaching/lesson/arithmetic.h"
#include "core/teaching/lesson/glossary.h"
#include "core/teaching/lesson/scene_reader.h"

#include <algorithm>

namespace toroscope {
namespace {

/// Lines are joined, and a blank one ends a paragraph.
std::string reflowed(std::string_view source) {
    constexpr std::string_view kSpaces = " \t\r\n";
    std::string text;
    for (source = trimmed(source); !source.empty();) {
        const auto word = source.substr(0, source.find_first_of(kSpaces));
        source.remove_prefix(word.size());
        const auto gap = source.substr(0, source.find_first_not_of(kSpaces));
        source.remove_prefix(gap.size());
        text += word;
        if (!source.empty()) text += std::ranges::count(gap, '\n') > 1 ? '\n' : ' ';
    }
    return text;
}

/// Where the brace with which `text` begins is closed. Only arithmetic holds further braces.
std::size_t closingBrace(std::string_view text) {
    if (!text.starts_with("{=")) return text.find('}');
    for (std::size_t at = 0, depth = 0; at < text.size(); ++at) {
        if (text[at] == '{') ++depth;
        if (text[at] == '}' && --depth == 0) return at;
    }
    return std::string_view::npos;
}

/// A figure's run holds its arithmetic.
Prose splitPassage(std::string_view source) {
    const std::string whole = reflowed(source);
    Prose prose;
    for (std::string_view text = whole; !text.empty();) {
        std::size_t used = text.find_first_of("{}[", 1);
        ProseRun run{std::string(text.substr(0, used))};
        if (text.starts_with("{{") || text.starts_with("}}")) {
            run.text = text.front();
            used = 2;
        } else if (text.starts_with('{')) {
            const auto close = closingBrace(text);
            if (close == std::string_view::npos)
                throw InputError("a { is never closed in " + inQuotes(text) +
                                 "; write {{ for a plain one");
            run = {std::string(text.starts_with("{=") ? text.substr(2, close - 2)
                                                      : text.substr(0, close + 1)),
                   true};
            used = close + 1;
        } else if (text.starts_with('[')) {
            constexpr std::size_t kLongestTerm = 80;
            const auto close = text.substr(0, kLongestTerm).find(']');
            const auto inside = text.substr(1, close == std::string_view::npos ? 0 : close - 1);
            // With no bar, npos + 1 is the start.
            if (const GlossaryEntry* term = findTerm(inside.substr(inside.find('|') + 1))) {
                run = {std::string(inside.substr(0, inside.find('|'))), false, term};
                used = close + 1;
            }
        }
        prose.push_back(std::move(run));
        text.remove_prefix(std::min(used, text.size()));
    }
    return prose;
}

} // namespace

std::string plainText(const Prose& prose) {
    std::string text;
    for (const ProseRun& run : prose)
        text += run.text;
    return text;
}

Prose fillPassage(const Passage& passage, SceneReader& scene) {
    return blaming(passage.origin, [&] {
        Prose prose = splitPassage(passage.source);
        for (ProseRun& run : prose)
            if (run.isFigure) run.text = scene.workOut(run.text).text;
        return prose;
    });
}

void checkPassage(const Passage& passage) {
    blaming(passage.origin, [&] {
        for (const ProseRun& run : splitPassage(passage.source))
            if (run.isFigure) checkArithmetic(run.text);
    });
}

} // namespace toroscope
