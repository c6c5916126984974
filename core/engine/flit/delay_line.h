#pragma once

#include "core/engine/flit/router_model.h"

#include <limits>
#include <vector>

namespace toroscope::flit {

inline constexpr Cycle kNoCycle = std::numeric_limits<Cycle>::max();

/// Things that all take equally long, and so come due in the order in which they were added.
class DelayLine {
public:
    Cycle nextDue() const { return m_first < m_items.size() ? m_items[m_first].due : kNoCycle; }
    void add(Cycle due, std::int32_t item) { m_items.push_back({due, item}); }

    /// `take` must not add to this line.
    template <typename Take>
    void takeDue(Cycle now, const Take& take) {
        const Item* item = m_items.data() + m_first;
        const Item* const end = m_items.data() + m_items.size();
        for (; item != end && item->due <= now; ++item)
            take(item->value);
        m_first = item - m_items.data();
        if (2 * m_first >= m_items.size()) forgetTaken();
    }

    template <typename Test>
    void dropIf(const Test& test) {
        forgetTaken();
        std::erase_if(m_items, [&](const Item& item) { return test(item.value); });
    }

private:
    struct Item {
        Cycle due;
        std::int32_t value;
    };

    void forgetTaken() {
        m_items.erase(m_items.begin(), m_items.begin() + static_cast<std::ptrdiff_t>(m_first));
        m_first = 0;
    }

    std::vector<Item> m_items;
    std::size_t m_first = 0;
};

} // namespace toroscope::flit
