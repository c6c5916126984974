#pragma once

#include "core/engine/run_setup.h"

namespace toroscope {

/// Text for a terminal. Whatever users wrote is made printable on its way in.
class TextPage {
public:
    using Row = std::vector<std::string>;

    /// After a blank line, unless it is the first thing on the page.
    void heading(std::string_view text);
    /// Indented, and wrapped between words.
    void paragraph(std::string_view text);
    /// Indented, in columns. `alignment` has "<" or ">" for each.
    void table(const std::vector<Row>& rows, std::string_view alignment);

    const std::string& text() const { return m_text; }

private:
    std::string m_text;
};

/// "day 0 00:30 (1800 s)": for people, and for typing back in.
std::string momentText(const RunSetup& setup, Time time);

} // namespace toroscope
