#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace toroscope::flit {

/// An array in which most entries are `Entry{}`. A copy keeps only the others until it is opened,
/// so that a checkpoint's size follows the traffic and not the machine.
template <typename Entry>
class SparseTable {
public:
    explicit SparseTable(std::size_t size) : m_size(size) {}
    SparseTable(const SparseTable& other) : m_size(other.m_size), m_packed(other.m_packed) {
        for (std::size_t index = 0; index < other.m_entries.size(); ++index)
            if (!(other.m_entries[index] == Entry{}))
                m_packed.emplace_back(static_cast<std::int32_t>(index), other.m_entries[index]);
    }
    SparseTable(SparseTable&&) noexcept = default;
    SparseTable& operator=(const SparseTable& other) { return *this = SparseTable(other); }
    SparseTable& operator=(SparseTable&&) noexcept = default;
    ~SparseTable() = default;

    bool isOpen() const { return !m_entries.empty(); }
    void open() {
        if (isOpen()) return;
        m_entries.resize(m_size);
        for (const auto& [index, entry] : std::exchange(m_packed, {}))
            m_entries[index] = entry;
    }

    /// Only once it is open.
    Entry& operator[](std::size_t index) { return m_entries[index]; }
    const Entry& operator[](std::size_t index) const { return m_entries[index]; }

    std::size_t bytes() const {
        return m_entries.size() * sizeof(Entry) + m_packed.capacity() * sizeof(m_packed[0]);
    }

private:
    std::size_t m_size;
    std::vector<Entry> m_entries;
    std::vector<std::pair<std::int32_t, Entry>> m_packed;
};

} // namespace toroscope::flit
