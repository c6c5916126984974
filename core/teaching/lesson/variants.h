#pragma once

#include "core/scenario/toml_section.h"

#include <map>

namespace toroscope {

/// A lesson's `[vary]` table: lists of equal length, whose items stand in for `$name`.
class VaryTable {
public:
    /// Throws InputError.
    explicit VaryTable(const TomlSection& top);

    /// 1 if the lesson has no such table.
    int variants() const { return m_variants; }
    /// Throws InputError for a name that the table lacks. With no table, a dollar is only a dollar.
    std::string filledIn(std::string_view text, int variant) const;

private:
    std::map<std::string, std::vector<std::string>, std::less<>> m_lists;
    int m_variants = 1;
};

} // namespace toroscope
