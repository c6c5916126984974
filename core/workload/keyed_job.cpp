#include "core/workload/keyed_job.h"

#include "core/base/text.h"
#include "core/workload/slot_columns.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace toroscope {

void KeyedJob::setPairs(std::string_view text) {
    std::string* value = nullptr;
    for (const std::string_view word : splitAtAny(text, " \t")) {
        const std::size_t equals = word.find('=');
        if (equals != std::string_view::npos) {
            value = &m_values[std::string(word.substr(0, equals))];
            *value = word.substr(equals + 1);
        } else if (value != nullptr) {
            value->append(" ").append(word);
        }
    }
}

std::string_view KeyedJob::text(std::string_view key) const {
    const auto found = m_values.find(key);
    if (found == m_values.end() || meansNoValue(found->second)) return {};
    return found->second;
}

std::optional<double> KeyedJob::number(std::string_view key) const {
    const std::string_view written = text(key);
    const auto value = parseNumber(written);
    if (!value && !written.empty())
        throw InputError(fmt::format("{} {} is not a number", key, inQuotes(written)));
    return value;
}

std::optional<Time> KeyedJob::span(std::string_view key, double unit) const {
    if (const auto time = parseSpan(text(key), 60)) return time;
    const auto value = number(key);
    if (!value || *value < 0 || *value >= kSlurmNoValue) return std::nullopt;
    return fromSeconds(std::min(*value * unit, kMaxSeconds));
}

std::optional<Time> KeyedJob::moment(std::string_view key) const {
    const std::string_view written = text(key);
    if (written.empty() || written.starts_with("1969-12-31")) return std::nullopt;
    const auto date = parseDate(written, DayOrder::MonthFirst);
    if (!date && !parseNumber(written))
        throw InputError(fmt::format("{} {} is not a date such as 2024-03-15T14:30:00, or a "
                                     "number of seconds",
                                     key, inQuotes(written)));
    const auto time = date ? date->sinceEpoch : span(key);
    return time >= Time(std::chrono::days(1)) ? time : std::nullopt;
}

std::vector<std::string> KeyedSize::keysOf(LogFormat format) {
    switch (format) {
    case LogFormat::SacctJson: return {"node", "cpu", "gres/gpu"};
    case LogFormat::Jobcomp: return {"NodeCnt", "ProcCnt"};
    case LogFormat::Pbs:
        return {"Resource_List.nodect", "Resource_List.ncpus", "Resource_List.ngpus"};
    default: return {};
    }
}

KeyedSize::KeyedSize(const ColumnMap& map, LogFormat format) : m_keys(keysOf(format)) {
    const auto named = map.columns.find(LogField::Size);
    if (named == map.columns.end()) return;
    const auto found = std::ranges::find(m_keys, titleKey(named->second), titleKey);
    if (found == m_keys.end())
        throw InputError(fmt::format("columns has size={}, but the size in this log is one of: {}",
                                     printable(named->second), fmt::join(m_keys, ", ")));
    m_chosen = found - m_keys.begin();
}

void KeyedSize::noteSlots(LogDetail& detail, double size, std::string_view cores,
                          double gpus) const {
    if (!m_chosen) {
        detail.cores = slotCountOf(parseNumber(cores).value_or(0));
        detail.gpus = slotCountOf(gpus);
    } else if (!countsNodes()) {
        (*m_chosen == 1 ? detail.cores : detail.gpus) = slotCountOf(size);
    }
}

LogTraits KeyedSize::traitsOf(const Origin& file, LogTraits::Clock clock) const {
    LogTraits traits{
        .file = file, .clock = clock, .isAccounting = true, .countsNodes = countsNodes()};
    if (!m_chosen)
        traits.sharingAdvice = fmt::format("choose size={} to make each of those a unit, or "
                                           "size={} to give each job whole nodes{}",
                                           fmt::join(m_keys.begin() + 1, m_keys.end(), " or size="),
                                           m_keys.front(), kWhereToMapColumns);
    return traits;
}

} // namespace toroscope
