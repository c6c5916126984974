#pragma once

#include "core/base/input_error.h"

#include <toml++/toml.h>

#include <optional>
#include <vector>

// Reading TOML so that every mistake is an InputError with its line.

namespace toroscope {

using KeyNames = std::vector<std::string_view>;

toml::table parseTomlText(std::string_view text, const std::string& displayName);
/// The text must be valid TOML.
bool tomlHasComments(std::string_view text);

/// Every value is read as text, so that files and flags share one set of checks.
std::string tomlScalarText(std::string_view key, const toml::node& node);
/// A list's items joined by `separator`, or a single value.
std::string tomlListText(std::string_view key, const toml::node& node, std::string_view separator);

/// For a key that may be a setting's, whose value may then be a list.
std::string tomlSettingText(std::string_view key, const toml::node& node);
inline const toml::node* tomlItself(std::string_view /*key*/, const toml::node& node) {
    return &node;
}

/// One table of the file. Whatever is wrong with a value is blamed on its line.
class TomlSection {
public:
    template <typename Value>
    using Reader = Value (*)(std::string_view key, const toml::node& node);

    /// `path` is the table's name in the file, such as "branch.event"; the top level has none.
    TomlSection(const toml::table& table, std::string source, std::string path = {})
        : m_tables{&table}, m_source(std::move(source)), m_path(std::move(path)) {}

    /// This table, with the keys that it lacks taken from `base`.
    TomlSection laidOver(const TomlSection& base) const;

    Origin origin() const { return originOf(*m_tables.front()); }
    Origin originOf(std::string_view key) const { return originOf(*nodeOf(key)); }
    KeyNames keys() const;
    bool hasTable(std::string_view key) const;

    template <typename Value>
    std::optional<Value> find(std::string_view key, Reader<Value> read) const {
        const toml::node* node = nodeOf(key);
        if (node == nullptr) return std::nullopt;
        return blaming(originOf(*node), [&] { return read(key, *node); });
    }

    template <typename Value>
    Value require(std::string_view key, Reader<Value> read) const {
        if (auto value = find(key, read)) return std::move(*value);
        refuseMissing(key);
    }

    void allowOnly(const KeyNames& known) const;
    /// `[key]`
    std::optional<TomlSection> table(std::string_view key) const;
    /// `[[key]]`
    std::vector<TomlSection> tables(std::string_view key) const;

private:
    [[noreturn]] void refuseMissing(std::string_view key) const;
    const toml::node* nodeOf(std::string_view key) const;
    Origin originOf(const toml::node& node) const;
    std::string pathOf(std::string_view key) const;

    std::vector<const toml::table*> m_tables; ///< the first that has a key gives its value
    std::string m_source;
    std::string m_path;
};

} // namespace toroscope
