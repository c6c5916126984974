#pragma once

#include "core/workload/log_collector.h"
#include "core/workload/log_layout.h"

// What the readers of logs with a key for each value have in common.

namespace toroscope {

/// One job's values, by key.
class KeyedJob {
public:
    void set(std::string_view key, std::string_view value) { m_values[std::string(key)] = value; }
    /// From "a=1 b=two words c=3".
    void setPairs(std::string_view text);
    void clear() { m_values.clear(); }

    bool has(std::string_view key) const { return m_values.contains(key); }
    /// Empty if it is absent, or a word such as "Unknown".
    std::string_view text(std::string_view key) const;
    /// Empty likewise. These throw InputError for anything else that is not of their kind.
    std::optional<double> number(std::string_view key) const;
    /// A plain number of `unit` seconds, or "02:00:00". Empty also for Slurm's "not set".
    std::optional<Time> span(std::string_view key, double unit = 1) const;
    /// A date, or seconds from 1970. Empty also for 0.
    std::optional<Time> moment(std::string_view key) const;

private:
    std::map<std::string, std::string, std::less<>> m_values;
};

/// What the size of a job counts. Of the `columns` setting, these logs heed only `size`.
class KeyedSize {
public:
    /// Throws InputError for a size that the format does not have.
    KeyedSize(const ColumnMap& map, LogFormat format);

    /// Those that the user may name: of nodes, then of processors and GPUs. None for other formats.
    static std::vector<std::string> keysOf(LogFormat format);

    std::string_view key() const { return m_keys[m_chosen.value_or(0)]; }
    bool countsNodes() const { return m_chosen.value_or(0) == 0; }
    /// Gives a job of that size its cores and GPUs. A size that the user has chosen is all that
    /// counts.
    void noteSlots(LogDetail& detail, double size, std::string_view cores, double gpus) const;
    LogTraits traitsOf(const Origin& file, LogTraits::Clock clock) const;

private:
    std::vector<std::string> m_keys;
    std::optional<std::size_t> m_chosen;
};

/// Slurm writes the two largest numbers of 32 bits for "not set" and "unlimited".
inline constexpr double kSlurmNoValue = 4'294'967'294;

} // namespace toroscope
