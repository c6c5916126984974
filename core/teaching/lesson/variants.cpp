#include "core/teaching/lesson/variants.h"

#include "core/base/text.h"
#include "core/teaching/lesson/lesson.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

/// The name with which `text` begins, if any.
std::string_view leadingVaryName(std::string_view text) {
    const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    if (text.empty() || !isLetter(text.front())) return {};
    const auto end = std::ranges::find_if_not(
        text, [&](char c) { return isLetter(c) || (c >= '0' && c <= '9') || c == '_'; });
    return text.substr(0, end - text.begin());
}

std::vector<std::string> varyList(std::string_view key, const toml::node& node) {
    if (key.empty() || leadingVaryName(key) != key)
        throw InputError(inQuotes(key) + " must be a letter, and then letters, digits or _");
    const toml::array* items = node.as_array();
    if (items == nullptr || items->size() < 2 || std::ssize(*items) > kMostVariants)
        throw InputError(fmt::format("{} must be a list of 2 to {} values", key, kMostVariants));
    constexpr std::size_t kLongest = 500;
    std::vector<std::string> values;
    for (const toml::node& item : *items)
        if (values.emplace_back(tomlScalarText(key, item)).size() > kLongest)
            throw InputError(fmt::format("a value of {} is over {} letters long", key, kLongest));
    return values;
}

} // namespace

VaryTable::VaryTable(const TomlSection& top) {
    const auto table = top.table("vary");
    for (const std::string_view name : table ? table->keys() : KeyNames()) {
        std::vector<std::string> values = table->require(name, varyList);
        if (!m_lists.empty() && std::ssize(values) != m_variants)
            throw InputError(table->originOf(name),
                             fmt::format("{} has {} values and {} has {}; they need as many", name,
                                         values.size(), m_lists.begin()->first, m_variants));
        m_variants = static_cast<int>(values.size());
        m_lists.emplace(name, std::move(values));
    }
}

std::string VaryTable::filledIn(std::string_view text, int variant) const {
    if (m_lists.empty()) return std::string(text);
    std::string filled;
    for (auto at = text.find('$'); at != std::string_view::npos; at = text.find('$')) {
        filled += text.substr(0, at);
        text.remove_prefix(at + 1);
        const std::size_t brace = text.starts_with('{') ? 1 : 0;
        const std::string_view name = leadingVaryName(text.substr(brace));
        if (name.empty() || (brace == 1 && !text.substr(1 + name.size()).starts_with('}'))) {
            filled += '$';
            if (text.starts_with('$')) text.remove_prefix(1);
            continue;
        }
        indexOfName("name in [vary]", name, m_lists,
                    [](const auto& list) -> std::string_view { return list.first; });
        filled += m_lists.find(name)->second.at(variant);
        text.remove_prefix(name.size() + 2 * brace);
    }
    return filled.append(text);
}

} // namespace toroscope
