#pragma once

#include <span>
#include <string_view>

namespace toroscope {

struct GlossaryEntry {
    std::string_view term;
    std::string_view meaning;
};

/// In alphabetical order.
std::span<const GlossaryEntry> glossary();
/// In any case, and with or without a plural's "s" or "es". Null if there is none.
const GlossaryEntry* findTerm(std::string_view word);

} // namespace toroscope
