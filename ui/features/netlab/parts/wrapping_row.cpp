#include "ui/features/netlab/parts/wrapping_row.h"

#include "ui/features/netlab/parts/sheet.h"

#include <algorithm>
#include <utility>

namespace toroscope {
namespace {

constexpr int kRowGap = 6;

} // namespace

WrappingRow::WrappingRow() {
    setContentsMargins({});
}

WrappingRow::~WrappingRow() {
    // A layout that is deleted looks for itself in its parent.
    for (const QLayoutItem* item : std::exchange(m_items, {}))
        delete item;
}

void WrappingRow::addLabelled(const QString& label, QWidget* control) {
    auto* pair = sheet::labelledRow({{label, control}});
    pair->setSpacing(kRowGap);
    addChildLayout(pair);
    addItem(pair);
}

QLayoutItem* WrappingRow::itemAt(int index) const {
    return index >= 0 && index < count() ? m_items[index] : nullptr;
}

QLayoutItem* WrappingRow::takeAt(int index) {
    QLayoutItem* item = itemAt(index);
    std::erase(m_items, item);
    return item;
}

QSize WrappingRow::sizeHint() const {
    QSize all(-kRowGap, 0);
    for (const QLayoutItem* item : m_items)
        all = {all.width() + kRowGap + item->sizeHint().width(),
               std::max(all.height(), item->sizeHint().height())};
    return all;
}

QSize WrappingRow::minimumSize() const {
    QSize largest(0, 0);
    for (const QLayoutItem* item : m_items)
        largest = largest.expandedTo(item->minimumSize());
    return largest;
}

int WrappingRow::heightForWidth(int width) const {
    return m_items.empty() ? 0 : placesWithin(width).back().bottom() + 1;
}

void WrappingRow::setGeometry(const QRect& area) {
    QLayout::setGeometry(area);
    for (std::size_t index = 0; const QRect& place : placesWithin(area.width()))
        m_items[index++]->setGeometry(place.translated(area.topLeft()));
}

std::vector<QRect> WrappingRow::placesWithin(int width) const {
    const auto least = [this](std::size_t at) { return m_items[at]->minimumSize().width(); };
    const auto more = [&](std::size_t at) { return m_items[at]->sizeHint().width() - least(at); };
    const int height = sizeHint().height();
    std::vector<QRect> places;
    for (int top = 0; places.size() < m_items.size(); top += height + kRowGap) {
        const std::size_t first = places.size();
        std::size_t end = first + 1;
        int slack = width - least(first);
        int wanted = more(first);
        for (; end < m_items.size() && slack >= kRowGap + least(end); ++end) {
            slack -= kRowGap + least(end);
            wanted += more(end);
        }
        const int given = std::max(std::min(slack, wanted), 0);
        for (int left = 0; places.size() < end; left = places.back().right() + 1 + kRowGap) {
            const std::size_t at = places.size();
            if (at == std::max(first, m_firstOnRight)) left += std::max(slack - given, 0);
            places.emplace_back(left, top, least(at) + more(at) * given / std::max(wanted, 1),
                                height);
        }
    }
    return places;
}

} // namespace toroscope
