#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace toroscope {

/// An append-only list whose copies share all but the last few entries. Full chunks never change,
/// so another thread may read a copy while the original grows.
template <typename T>
class SharedLog {
public:
    std::size_t size() const { return m_full.size() * kChunk + m_tail.size(); }
    bool empty() const { return size() == 0; }
    const T& back() const { return (*this)[size() - 1]; }

    const T& operator[](std::size_t index) const {
        const std::size_t chunk = index / kChunk;
        return (chunk < m_full.size() ? *m_full[chunk] : m_tail)[index % kChunk];
    }

    void append(T entry) {
        m_tail.push_back(std::move(entry));
        if (m_tail.size() < kChunk) return;
        m_full.push_back(std::make_shared<const std::vector<T>>(std::move(m_tail)));
        m_tail = {};
        m_tail.reserve(kChunk);
    }

    /// The first `count` entries, for a run that parts from this one there.
    SharedLog prefix(std::size_t count) const {
        SharedLog start;
        start.m_full.assign(m_full.begin(), m_full.begin() + count / kChunk);
        while (start.size() < count)
            start.append((*this)[start.size()]);
        return start;
    }

    /// How many leading entries satisfy `holds`, which must be true of a prefix only.
    template <typename Predicate>
    std::size_t countWhile(Predicate holds) const {
        std::size_t low = 0;
        std::size_t high = size();
        while (low < high) {
            const std::size_t middle = low + (high - low) / 2;
            if (holds((*this)[middle])) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

private:
    static constexpr std::size_t kChunk = 512;

    std::vector<std::shared_ptr<const std::vector<T>>> m_full;
    std::vector<T> m_tail;
};

} // namespace toroscope
