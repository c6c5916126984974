#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace toroscope {

/// Turns a file's bytes into valid UTF-8, a block at a time, through ICU. A byte-order mark names
/// the encoding, which is otherwise UTF-8. A byte that is no part of a character becomes its code,
/// as in "M%XFCller", so that names that differ stay different.
class TextDecoder {
public:
    /// `start` is the first block, from which it removes the mark. Throws InputError.
    explicit TextDecoder(std::string_view& start);
    ~TextDecoder();

    /// A character may be cut between two blocks. An empty block ends the text.
    void append(std::string& text, std::string_view bytes);
    /// Whether the blocks so far end inside a character of UTF-16 or UTF-32.
    bool isInsideWideCharacter() const;

private:
    struct Converters;
    std::unique_ptr<Converters> m_converters;
};

} // namespace toroscope
