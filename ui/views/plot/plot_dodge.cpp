#include "ui/views/plot/plot_dodge.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace toroscope {
namespace {

/// The marks at one x.
struct MarkColumn {
    std::vector<std::pair<int, const PlotPoint*>> marks; ///< each with its look
    std::set<int> looks;

    bool hasBars() const {
        return std::ranges::any_of(marks,
                                   [](const auto& mark) { return mark.second->bar.has_value(); });
    }

    bool hidesAMark(const PlotScale& y, double height) const {
        constexpr double kHiddenWithin = 5;
        for (const auto& [look, point] : marks)
            for (const auto& [otherLook, other] : marks)
                if (look < otherLook &&
                    std::abs(y.shareOf(point->y) - y.shareOf(other->y)) * height < kHiddenWithin)
                    return true;
        return false;
    }
};

std::map<double, MarkColumn> markColumnsOf(const Plot& plot) {
    std::map<double, MarkColumn> columns;
    for (int curve = 0; curve < std::ssize(plot.curves); ++curve) {
        if (!plot.curves[curve].isMarked()) continue;
        for (const PlotPoint& point : plot.curves[curve].points) {
            if (!std::isfinite(point.x)) continue;
            // A gap keeps its place, so that the others do not move when it is filled.
            columns[point.x].looks.insert(plot.lookOf(curve));
            if (std::isfinite(point.y))
                columns[point.x].marks.emplace_back(plot.lookOf(curve), &point);
        }
    }
    return columns;
}

} // namespace

PlotDodge::PlotDodge(const Plot& plot, const PlotScale& x, const PlotScale& y, QSizeF area) {
    for (int curve = 0; curve < std::ssize(plot.curves); ++curve)
        m_looks.push_back(plot.lookOf(curve));
    std::map<double, MarkColumn> columns = markColumnsOf(plot);
    std::erase_if(columns, [&](const auto& column) {
        return !x.canShow(column.first) || std::abs(x.shareOf(column.first) - 0.5) > 0.5 + 1e-6;
    });
    // Exact figures keep their true places unless one would be hidden.
    const bool movesAll =
        !plot.x.categories.empty() || std::ranges::any_of(columns, [](const auto& column) {
            return column.second.looks.size() > 1 && column.second.hasBars();
        });
    const auto placeOf = [&](auto column) { return x.shareOf(column->first) * area.width(); };
    for (auto column = columns.begin(); column != columns.end(); ++column) {
        const auto& [value, marks] = *column;
        const auto count = static_cast<double>(marks.looks.size());
        if (count < 2 || !(movesAll || marks.hidesAMark(y, area.height()))) continue;
        const double place = placeOf(column);
        double room = area.width() / 2;
        if (column != columns.begin()) room = std::min(room, place - placeOf(std::prev(column)));
        if (const auto next = std::next(column); next != columns.end())
            room = std::min(room, placeOf(next) - place);
        // Empty places between two columns show which marks belong together.
        const double pitch = std::min(kFullPitch, room / (count + 1.5));
        const double reach = pitch * (count - 1) / 2;
        for (int rank = 0; const int look : marks.looks)
            m_shifts[{value, look}] = pitch * rank++ - reach;
        m_pitch = std::min(m_pitch, pitch);
        m_overhang =
            std::max(m_overhang, reach + pitch / 2 - std::min(place, area.width() - place));
    }
}

double PlotDodge::shiftOf(int curve, double x) const {
    if (m_shifts.empty() || !std::isfinite(x)) return 0;
    const auto found = m_shifts.find({x, m_looks[curve]});
    return found == m_shifts.end() ? 0 : found->second;
}

bool mayBeDodged(const Plot& plot) {
    return std::ranges::any_of(markColumnsOf(plot),
                               [](const auto& column) { return column.second.looks.size() > 1; });
}

} // namespace toroscope
