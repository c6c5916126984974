#pragma once

#include "core/scenario/scenario.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Everything here that reads text throws InputError.

namespace toroscope::sweep {

/// One value of a setting, or one named variant.
struct Level {
    std::string name;
    std::vector<Override> settings;
};

/// A column of the results: a setting that is varied, or a name for a choice of variants.
struct Variation {
    std::string key;
    std::vector<Level> levels;
    Origin origin;

    /// Null for variants.
    const Setting* setting() const { return findSetting(key); }
    /// Whether every level is a number, and so has a place on an axis.
    bool isNumeric() const;
    /// The name as a level would spell it: "1" for "1.0".
    std::string spelled(std::string_view name) const;
    std::optional<std::size_t> find(std::string_view name) const;
    /// Throws InputError, suggesting the nearest name.
    std::size_t indexNamed(std::string_view name) const;

    /// Adds a value of the setting, or a range: "1..8", "0.1..1:0.1" or "1..64:x2".
    void addValues(std::string_view text);
    void addVariant(std::string_view name, std::vector<Override> settings);
};

inline constexpr std::size_t kMostPoints = 100'000;

/// `values` are separated by commas; or by semicolons, if there are any or the values are links.
Variation varySetting(std::string_view key, std::string_view values, const Origin& origin = {});
/// What varySetting reads.
std::string valuesText(const Variation& variation);

/// "network=custom; line-links=0-1,1-2"
std::vector<Override> settingsFrom(std::string_view text, const Origin& origin = {});
std::string settingsText(const std::vector<Override>& settings);

/// "KEY=VALUE", trimmed. `example` shows the form in a refusal.
std::pair<std::string_view, std::string_view> splitAtEquals(std::string_view text,
                                                            std::string_view example);

} // namespace toroscope::sweep
