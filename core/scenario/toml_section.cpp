#include "core/scenario/toml_section.h"

#include "core/base/text.h"
#include "core/scenario/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace toroscope {
namespace {

/// The length of the string or the comment with which `text` starts.
std::size_t tomlTextLength(std::string_view text) {
    const char opening = text.front();
    if (opening == '#') return std::min(text.find('\n'), text.size());
    const bool isLong = text.starts_with(std::string(3, opening));
    const std::string_view closing = text.substr(0, isLong ? 3 : 1);
    for (std::size_t at = closing.size(); at < text.size(); ++at) {
        if (opening == '"' && text[at] == '\\') {
            ++at;
        } else if (text.substr(at).starts_with(closing)) {
            // A long string may itself end in quotes.
            return isLong ? std::min(text.find_first_not_of(opening, at), text.size()) : at + 1;
        }
    }
    return text.size();
}

/// The parser recurses for each part of a key, and limits only brackets, so deep input would
/// overflow its stack.
void checkTomlDepth(std::string_view text, const std::string& displayName) {
    constexpr int kDeepest = 32;
    int brackets = 0;
    int parts = 1;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'' || letter == '#')
            at += tomlTextLength(text.substr(at)) - 1;
        if (letter == '[' || letter == '{') ++brackets;
        if (letter == ']' || letter == '}') brackets = std::max(brackets - 1, 0);
        if (letter == '\n' || letter == '=' || letter == ',') parts = 1;
        if (letter == '.') ++parts;
        if (parts <= kDeepest && brackets <= kDeepest) continue;
        const auto line = static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1;
        throw InputError({displayName, line},
                         parts > kDeepest
                             ? fmt::format("a dotted key has over {} parts", kDeepest)
                             : fmt::format("brackets are nested over {} deep", kDeepest));
    }
}

/// The parser's own words for the commonest slips do not say what to do.
std::string quotingHint(std::string_view text, int line) {
    for (; line > 1 && text.find('\n') != std::string_view::npos; --line)
        text.remove_prefix(text.find('\n') + 1);
    text = text.substr(0, text.find_first_of("#\n"));
    if (text.starts_with("```")) return "; remove the lines of ``` round the text";
    if (text.find("\u00A0") != std::string_view::npos)
        return "; the line has a no-break space, so type its spaces again";
    const auto equals = text.find('=');
    if (equals == std::string_view::npos) return {};
    const std::string_view value = trimmed(text.substr(equals + 1));
    if (value.starts_with("“") || value.starts_with("‘") || value.starts_with("„"))
        return "; use straight quotes, not curly ones";
    if (value.starts_with('"') && value.find('\\') != std::string_view::npos)
        return "; put a path with backslashes in single quotes";
    if (value.empty() || value.find_first_of("\"'[{") != std::string_view::npos ||
        parseNumber(value))
        return {};
    return "; text needs quotes: " + printable(trimmed(text.substr(0, equals))) + " = " +
           inQuotes(value);
}

template <typename DateOrTime>
std::string asWritten(const DateOrTime& value) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << value;
    return text.str();
}

} // namespace

toml::table parseTomlText(std::string_view text, const std::string& displayName) {
    checkTomlDepth(text, displayName);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const auto line = static_cast<int>(error.source().begin.line);
        throw InputError({displayName, line}, "not valid TOML: " + printable(error.description()) +
                                                  quotingHint(text, line));
    }
}

/// "@" is legal wherever "#" is, except to start a comment, so the parser itself can tell.
bool tomlHasComments(std::string_view text) {
    if (text.find('#') == std::string_view::npos) return false;
    std::string changed(text);
    std::ranges::replace(changed, '#', '@');
    try {
        parseTomlText(changed, {});
        return false;
    } catch (const InputError&) {
        return true;
    }
}

std::string tomlScalarText(std::string_view key, const toml::node& node) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
    if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
    if (const auto* date = node.as_date()) return asWritten(date->get());
    if (const auto* time = node.as_time()) return asWritten(time->get());
    if (const auto* both = node.as_date_time()) return asWritten(both->get());
    throw InputError(fmt::format("{} must be a number, or text in quotes", key));
}

std::string tomlListText(std::string_view key, const toml::node& node, std::string_view separator) {
    if (!node.is_array()) return tomlScalarText(key, node);
    std::vector<std::string> items;
    for (const toml::node& item : *node.as_array())
        items.push_back(tomlScalarText(key, item));
    return fmt::format("{}", fmt::join(items, separator));
}

std::string tomlSettingText(std::string_view key, const toml::node& node) {
    const Setting* setting = findSetting(key);
    const SettingKind kind = setting != nullptr ? setting->kind : SettingKind::Text;
    if (const auto* truth = node.as_boolean();
        truth != nullptr && setting != nullptr && setting->isSwitch())
        return truth->get() ? "true" : "false";
    if (kind == SettingKind::Dimensions) return tomlListText(key, node, "x");
    return kind == SettingKind::Links ? tomlListText(key, node, ",") : tomlScalarText(key, node);
}

TomlSection TomlSection::laidOver(const TomlSection& base) const {
    TomlSection both = *this;
    both.m_tables.insert(both.m_tables.end(), base.m_tables.begin(), base.m_tables.end());
    return both;
}

const toml::node* TomlSection::nodeOf(std::string_view key) const {
    for (const toml::table* table : m_tables)
        if (const toml::node* node = table->get(key)) return node;
    return nullptr;
}

KeyNames TomlSection::keys() const {
    KeyNames names;
    for (const toml::table* table : m_tables)
        for (const auto& [key, node] : *table)
            names.push_back(key.str());
    return names;
}

bool TomlSection::hasTable(std::string_view key) const {
    const toml::node* node = nodeOf(key);
    return node != nullptr && node->is_table();
}

void TomlSection::allowOnly(const KeyNames& known) const {
    for (const std::string_view key : keys()) {
        const toml::node& node = *nodeOf(key);
        if (std::ranges::count(known, key) > 0) continue;
        if (std::ranges::count(settingNames(), key) > 0 && !nearestName(key, known))
            throw InputError(
                originOf(node),
                fmt::format("{} is a setting, not a key of this table; move it {}", key,
                            m_path.starts_with("branch.") ? "up, to just below [[branch]]"
                            : m_path.starts_with("step") || m_path.starts_with("scene.")
                                ? "to the top of its scene"
                                : "above the first table"));
        throw InputError(originOf(node), unknownName("key", key, known));
    }
}

std::optional<TomlSection> TomlSection::table(std::string_view key) const {
    const toml::node* node = nodeOf(key);
    if (node == nullptr) return std::nullopt;
    if (!node->is_table())
        throw InputError(originOf(*node),
                         fmt::format("{} is one table that starts with [{}]", key, pathOf(key)));
    return TomlSection(*node->as_table(), m_source, pathOf(key));
}

std::vector<TomlSection> TomlSection::tables(std::string_view key) const {
    std::vector<TomlSection> sections;
    const toml::node* node = nodeOf(key);
    if (node == nullptr || (node->is_array() && node->as_array()->empty())) return sections;
    if (!node->is_array_of_tables())
        throw InputError(originOf(*node), fmt::format("each {} is a table that starts with [[{}]]",
                                                      key, pathOf(key)));
    for (const toml::node& item : *node->as_array())
        sections.emplace_back(*item.as_table(), m_source, pathOf(key));
    return sections;
}

void TomlSection::refuseMissing(std::string_view key) const {
    throw InputError(origin(), fmt::format(R"(this [[{}]] needs "{}")", m_path, key));
}

Origin TomlSection::originOf(const toml::node& node) const {
    return {m_source, static_cast<int>(node.source().begin.line)};
}

std::string TomlSection::pathOf(std::string_view key) const {
    return m_path.empty() ? std::string(key) : fmt::format("{}.{}", m_path, key);
}

} // namespace toroscope
