#include "core/scenario/toml_values.h"

#include "core/base/files.h"
#include "core/base/line_reader.h"
#include "core/base/text.h"
#include "core/scenario/values.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace toroscope {
namespace {

/// toml++ would drop or change a byte that is not UTF-8, and so save the name of another file.
std::string tomlEscaped(std::string_view text, std::string_view lineBreak) {
    std::string written;
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') {
            written += {'\\', letter};
        } else if (letter == '\n') {
            written += lineBreak;
        } else if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7F') {
            written += fmt::format("\\u{:04X}", static_cast<int>(letter));
        } else {
            written += letter;
        }
    }
    return written;
}

} // namespace

std::string readTomlFile(const std::filesystem::path& path, std::string_view kind) {
    constexpr std::size_t kMostBytes = 64U << 20;
    LineReader reader(path);
    std::string text;
    while (const auto line = reader.next()) {
        text.append(*line).push_back('\n');
        if (text.size() > kMostBytes)
            throw InputError({path.string()}, fmt::format("is over 64 MB, too large for {}", kind));
    }
    if (trimmed(text).empty()) throw InputError({path.string()}, "the file is empty");
    return text;
}

void saveTomlFile(const std::filesystem::path& path, std::string_view text,
                  const std::function<void()>& parse) {
    try {
        parse();
    } catch (const InputError& error) {
        throw InputError({path.string()},
                         "cannot be saved, since it would not open again: " + error.cause());
    }
    writeAtomically(path, text);
}

void checkFormat(const TomlSection& top, int newest) {
    const auto read = [](std::string_view key, const toml::node& node) {
        return integerFrom(key, tomlScalarText(key, node), {1, std::numeric_limits<int>::max()});
    };
    if (const auto format = top.find("format", +read).value_or(1); format > newest)
        throw InputError(top.originOf("format"),
                         fmt::format("format {} needs a newer Toroscope; this one reads format {}",
                                     format, newest));
}

std::string asTomlString(std::string_view text) {
    return '"' + tomlEscaped(text, "\\n") + '"';
}

std::string asTomlProse(std::string_view text) {
    if (text.find('\n') == std::string_view::npos) return asTomlString(text);
    return "\"\"\"\n" + tomlEscaped(text, "\n") + R"(""")";
}

std::string asTomlList(std::span<const std::string> items, std::string (*spell)(std::string_view)) {
    std::vector<std::string> spelled(items.size());
    std::ranges::transform(items, spelled.begin(), spell);
    return fmt::format("[{}]", fmt::join(spelled, ", "));
}

std::string tomlLine(std::string_view key, std::string_view value) {
    return fmt::format("{} = {}\n", key, value);
}

std::string tomlTablesUnder(std::string_view path, std::string_view text) {
    std::string moved;
    for (const std::string_view line : splitAtAny(text, "\n")) {
        const auto name = line.find_first_not_of('[');
        moved += name == 0
                     ? fmt::format("{}\n", line)
                     : fmt::format("\n{}{}.{}\n", line.substr(0, name), path, line.substr(name));
    }
    return moved;
}

std::string asTomlPositions(const Orders& positions) {
    return fmt::format("[[{}], [{}], [{}]]", fmt::join(positions[0], ", "),
                       fmt::join(positions[1], ", "), fmt::join(positions[2], ", "));
}

Orders tomlPositions(std::string_view key, const toml::node& node) {
    const auto* lists = node.as_array();
    const auto isList = [](const toml::node& list) {
        return list.is_array() && !list.as_array()->empty();
    };
    if (lists == nullptr || lists->size() != kAxes || !std::ranges::all_of(*lists, isList))
        throw InputError(fmt::format(
            "{} must be three lists, for x, y and z, as in [[1, 2, 5], [0, 1], [0]]", key));
    Orders orders{};
    for (int axis = 0; axis < kAxes; ++axis)
        for (const toml::node& item : *(*lists)[axis].as_array())
            appendPosition(orders, axis, tomlScalarText(key, item));
    return orders;
}

} // namespace toroscope
