#pragma once

#include "core/base/line_reader.h"

#include <span>
#include <string>

namespace toroscope {

inline constexpr std::size_t kDeepestJson = 64;

/// Hears JSON as it is read, so that a large file is never held whole. A path is the keys that lead
/// to a value, with an empty one for each list. An InputError from here gets the file and line.
class JsonListener {
public:
    using Path = std::span<const std::string>;

    virtual ~JsonListener() = default;
    /// A string, a number or a truth value, as text. A null is not reported.
    virtual void value(Path path, std::string_view text) = 0;
    virtual void objectEnds(Path path) = 0;
};

/// Throws InputError with the line, or Cancelled.
void streamJson(LineReader& text, JsonListener& listener);

} // namespace toroscope
