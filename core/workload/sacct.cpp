#include "core/workload/sacct.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

bool couldBeSacctField(LogField field, std::string_view cell) {
    using enum LogField;
    const bool unknown = !cell.empty() && meansNoValue(cell);
    switch (field) {
    case Submit:
    case Start:
    case End: return unknown || parseDate(cell, DayOrder::DayFirst) || parseInteger(cell) > 1e8;
    case Estimate: return meansNoValue(cell) || parseSpan(cell, 60) || parseInteger(cell);
    case Run: return unknown || parseSpan(cell, 60) || parseInteger(cell);
    case Size:
        return sacctCount(cell) || parseInteger(cell) || cell.find('=') != std::string_view::npos;
    case Id:
        return cell.find_first_of("0123456789") == 0 && cell.find(' ') == std::string_view::npos;
    default: return true;
    }
}

/// Whether couldBeSacctField can tell it from other text.
bool isSacctFigure(LogField field) {
    return !couldBeSacctField(field, "some words");
}

bool couldBeHosts(std::string_view cell) {
    return !cell.empty() && cell.find('=') == std::string_view::npos && !parseNumber(cell) &&
           cell.find_last_of("0123456789]") == cell.size() - 1;
}

} // namespace

bool isSacctTable(std::span<const std::string> titles, char separator) {
    if (titles.empty()) return separator == '|';
    const auto has = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(titles, [&](const std::string& title) {
            return std::ranges::count(names, lowerCase(title)) > 0;
        });
    };
    const bool hasId = has({"jobid", "jobidraw"});
    const bool hasOwnTitle = has({"nnodes", "allocnodes", "reqnodes", "nodelist", "alloccpus",
                                  "elapsedraw", "timelimitraw", "alloctres"});
    if (separator == '|') return hasOwnTitle || (hasId && has({"elapsed", "jobname", "ncpus"}));
    return hasId && hasOwnTitle;
}

bool isSacctStep(std::string_view id) {
    return id.find_first_of("0123456789") == 0 && id.find('.') != std::string_view::npos;
}

std::optional<double> sacctCount(std::string_view cell) {
    if (cell.ends_with('K') || cell.ends_with('M')) {
        const auto count = parseNumber(cell.substr(0, cell.size() - 1));
        if (!count || *count > 1e9) return std::nullopt;
        return std::round(*count * (cell.ends_with('K') ? 1024 : 1024 * 1024));
    }
    const std::size_t dash = cell.find('-');
    if (dash == std::string_view::npos || !parseInteger(cell.substr(dash + 1))) return std::nullopt;
    return parseNumber(cell.substr(0, dash));
}

double resourceCount(std::string_view list, std::string_view resource) {
    double ofTypes = 0;
    for (const std::string_view entry : splitAtAny(list, ",")) {
        const std::size_t equals = entry.find('=');
        if (equals == std::string_view::npos || !entry.starts_with(resource)) continue;
        const std::string_view written = entry.substr(equals + 1);
        const double count = parseNumber(written).value_or(sacctCount(written).value_or(0));
        if (equals == resource.size()) return count;
        if (entry.substr(resource.size()).starts_with(':')) ofTypes += count;
    }
    return ofTypes;
}

SacctRowMender::SacctRowMender(const LogLayout& layout) : m_layout(layout) {
    constexpr std::array<std::string_view, 11> kFreeText{
        "jobname", "comment", "admincomment", "systemcomment", "constraints", "submitline",
        "workdir", "extra",   "stdin",        "stdout",        "stderr"};
    for (std::size_t column = 0; column < layout.width; ++column) {
        const std::string key = layout.titles.empty() ? "" : titleKey(layout.titles[column]);
        const bool isText =
            column == layout.column(LogField::Name) || std::ranges::count(kFreeText, key) > 0;
        if (isText) m_freeText.push_back(column);
        if (isText || key == "nodelist" || key == "partition" || key == "flags" ||
            key.find("tres") != std::string::npos)
            m_textAndLists.push_back(column);
    }
}

bool SacctRowMender::mend(TableReader& table) {
    if (m_mayGoOn && !startsRow(table)) return false;
    // Nothing is read of a step, so its lines need no joining.
    const bool isStep = m_layout.column(LogField::Id) == 0U && isSacctStep(table.cell(0));
    m_mayGoOn = isStep ? !m_freeText.empty() : isFreeText(m_layout.width - 1);
    if (isStep) return true;
    if (table.cellCount() < m_layout.width) joinBrokenLines(table);
    if (table.separator() == ',') joinBrackets(table);
    joinFreeText(table);
    return true;
}

bool SacctRowMender::isFreeText(std::size_t column) const {
    return std::ranges::binary_search(m_freeText, column);
}

bool SacctRowMender::startsRow(const TableReader& table) const {
    const std::size_t text = m_freeText.empty() ? m_layout.width : m_freeText.front();
    const bool hasFigures = std::ranges::any_of(m_layout.columns, [&](auto each) {
        return each.second < text && isSacctFigure(each.first);
    });
    if (table.cellCount() >= m_layout.width) {
        const std::string_view submit = table.cell(*m_layout.column(LogField::Submit));
        if (!hasFigures || couldBeSacctField(LogField::Submit, submit)) return true;
    }
    return hasFigures && fits(table, 0, std::min(text, table.cellCount()), 0) &&
           (m_layout.column(LogField::Id) == 0U || table.cellCount() > text);
}

void SacctRowMender::joinBrokenLines(TableReader& table) const {
    constexpr int kMostLines = 200;
    const Origin origin = table.origin();
    const std::size_t cellsAtFirst = table.cellCount();
    TableRow row{origin.line, {""}};
    for (int lines = 1;; ++lines) {
        row.cells.back() += (lines > 1 ? "\n" : "") + std::string(table.cell(0));
        for (std::size_t column = 1; column < table.cellCount(); ++column)
            row.cells.emplace_back(table.cell(column));
        if (row.cells.size() >= m_layout.width) break;
        if (m_freeText.empty() || row.cells.size() <= m_freeText.front() || lines == kMostLines ||
            !table.next() || (table.cellCount() >= m_layout.width && startsRow(table)))
            throw InputError(origin,
                             fmt::format("the row has {} cells in place of {}: it is cut short",
                                         cellsAtFirst, m_layout.width));
    }
    table.replaceRow(row);
}

/// As in "n[01-04,11-14]".
void SacctRowMender::joinBrackets(TableReader& table) const {
    const auto isOpen = [](std::string_view cell) {
        const std::size_t last = cell.find_last_of("[]");
        return last != std::string_view::npos && cell[last] == '[';
    };
    const auto isRange = [](std::string_view cell) {
        return cell.find_first_of("0123456789") == 0;
    };
    for (std::size_t column = 0; column < m_layout.width; ++column) {
        if (!isOpen(table.cell(column))) continue;
        for (std::size_t extra = 1; m_layout.width + extra <= table.cellCount(); ++extra) {
            const std::string_view cell = table.cell(column + extra);
            if (!isRange(cell)) break;
            if (cell.find(']') == std::string_view::npos || isOpen(cell)) continue;
            table.joinCells(column, extra);
            break;
        }
    }
}

void SacctRowMender::joinFreeText(TableReader& table) const {
    const bool hasCommas = table.separator() == ',';
    const std::vector<std::size_t>& texts = hasCommas ? m_textAndLists : m_freeText;
    const auto refuse = [&] {
        table.refuse(fmt::format(
            "the row has {} cells in place of {}, and it is not clear which of "
            "them hold a \"{}\"; {}",
            table.cellCount(), m_layout.width, table.separator(),
            hasCommas ? "run sacct without --delimiter" : "put JobName last in sacct's --format"));
    };
    for (std::size_t index = 0; table.cellCount() > m_layout.width; ++index) {
        if (index == texts.size()) refuse();
        const std::size_t column = texts[index];
        const std::size_t surplus = table.cellCount() - m_layout.width;
        const bool isLast = index + 1 == texts.size();
        const std::size_t nextText = isLast ? m_layout.width : texts[index + 1];
        std::vector<std::size_t> shifts;
        for (std::size_t shift = isLast ? surplus : 0; shift <= surplus; ++shift)
            if (fits(table, column + 1, nextText, shift)) shifts.push_back(shift);
        if (column == m_layout.column(LogField::Nodes) && !isLast) {
            // Hosts end in a number or a range, as no entry of a list of resources does.
            std::size_t hosts = 0;
            while (hosts < surplus && couldBeHosts(table.cell(column + hosts + 1)))
                ++hosts;
            if (shifts.size() > 1 && std::ranges::count(shifts, hosts) > 0 && !isFreeText(nextText))
                shifts = {hosts};
        }
        const bool onlyTextAtStake = std::ranges::none_of(m_layout.columns, [&](const auto& each) {
            const auto& [field, at] = each;
            return at >= column && at <= nextText && field != LogField::Name &&
                   !logFieldEntry(field).isMinor();
        });
        if (shifts.empty() || (shifts.size() > 1 && !onlyTextAtStake)) refuse();
        // There the separators go to the name, if the figures after it allow.
        const bool takesAll = column == m_layout.column(LogField::Name) &&
                              fits(table, column + 1, m_layout.width, shifts.back());
        table.joinCells(column, takesAll ? shifts.back() : shifts.front());
    }
}

bool SacctRowMender::fits(const TableReader& table, std::size_t from, std::size_t to,
                          std::size_t shift) const {
    return std::ranges::all_of(m_layout.columns, [&](const auto& each) {
        const auto& [field, column] = each;
        return column < from || column >= to ||
               couldBeSacctField(field, table.cell(column + shift));
    });
}

} // namespace toroscope
