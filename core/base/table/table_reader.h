#pragma once

#include "core/base/line_reader.h"
#include "core/base/table/number_spelling.h"

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

namespace toroscope {

/// A title as it is compared: "Run time (s)" is "runtimes".
std::string titleKey(std::string_view title);
/// The first of `titles` that is the earliest of `names`, whatever its case and punctuation.
std::optional<std::size_t> findColumn(std::span<const std::string> titles,
                                      std::initializer_list<std::string_view> names);

struct TableRow {
    int line = 0;
    std::vector<std::string> cells;
};

/// Streams the rows of delimited text as people save it: whatever LineReader takes, with commas,
/// semicolons, tabs, bars or spaces between cells, quotes, decimal commas and lines above the
/// titles. Throws InputError with file and line, or Cancelled.
///
///     TableReader table(path);
///     table.readTitles([](auto titles) { return findColumn(titles, {"price"}).has_value(); });
///     const std::size_t price = table.requireColumn({"price", "cost"});
///     while (table.next()) total += table.number(price, "price");
class TableReader {
public:
    using TitleTest = std::function<bool(std::span<const std::string>)>;

    explicit TableReader(const std::filesystem::path& path, std::stop_token stop = {});
    explicit TableReader(LineReader lines);

    /// The first 1,000 rows or so that are not blank, wherever the reader is.
    const std::vector<TableRow>& head() const { return m_head; }
    /// Moves to the first row of the head that passes, and takes it as the titles. If none does,
    /// returns false and stays at the top.
    bool readTitles(const TitleTest& areTitles);
    /// Empty until they are read.
    const std::vector<std::string>& titles() const { return m_titles; }
    /// As findColumn, but throws if there is none.
    std::size_t requireColumn(std::initializer_list<std::string_view> names) const;

    /// Moves to the next row that is not blank or a `#` comment. Throws for a row that has more
    /// cells than there are titles, since its columns have probably slipped.
    bool next();
    /// Leaves such rows to the caller.
    void allowSurplusCells() { m_allowsSurplus = true; }
    /// Joins `extra` more cells to the one in `column`, for a separator that was part of its text.
    void joinCells(std::size_t column, std::size_t extra);
    /// Makes `row` the current one, for a caller that has put it together from several lines.
    void replaceRow(const TableRow& row);
    std::size_t cellCount() const { return m_cells.size(); }
    /// Trimmed, and empty past the end of the row. Valid until `next`.
    std::string_view cell(std::size_t column) const;

    /// `meaning` is for the message: `price "abc" is not a number`. One such as "1,234" is read as
    /// the file's other numbers show, and refused if they show nothing.
    double number(std::size_t column, std::string_view meaning);
    std::int64_t integer(std::size_t column, std::string_view meaning);
    /// The cell as parseNumber takes it, or empty if it is not a number. Valid until the next call.
    std::optional<std::string_view> plainNumber(std::size_t column, std::string_view meaning);
    /// Settles the mark for all columns, where the user has said.
    void setDecimalMark(DecimalMark mark) { m_statedMark = mark; }
    /// Ends the message about an ambiguous number, for a caller that offers setDecimalMark.
    void setDecimalAdvice(std::string advice) { m_decimalAdvice = std::move(advice); }

    /// The file, and the line on which the current row starts.
    Origin origin() const { return {m_lines.origin().source, m_line}; }
    int lineNumber() const { return m_line; }
    [[noreturn]] void refuse(std::string cause) const;
    /// A space stands for any run of blanks.
    char separator() const { return m_separator; }
    /// Of the whole file, once `next` has returned false.
    std::string hash() const { return m_lines.hash(); }

private:
    bool readRow();
    void readQuotedLines(std::string_view first);
    bool advance();
    std::optional<DecimalMark> markShownBy(std::size_t column) const;

    LineReader m_lines;
    char m_separator;
    std::vector<TableRow> m_head;
    std::size_t m_nextInHead = 0;
    std::size_t m_usualWidth = 0;
    std::vector<std::string> m_titles;
    int m_titleLine = 0;
    int m_line = 0;
    std::vector<std::string_view> m_cells;
    std::string m_longRow;
    std::string m_unquoted;
    std::vector<std::unique_ptr<std::string>> m_joined;
    bool m_allowsSurplus = false;

    std::string m_number;
    std::optional<DecimalMark> m_statedMark;
    std::vector<std::optional<DecimalMark>> m_marks; ///< by column, once one has had a mark
    std::string m_decimalAdvice;
};

} // namespace toroscope
