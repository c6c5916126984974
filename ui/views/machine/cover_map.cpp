#include "ui/views/machine/cover_map.h"

#include <QLineF>

#include <algorithm>
#include <cmath>

namespace toroscope {

CoverMap::CoverMap(const Camera& camera, QSizeF viewport)
    : m_camera(camera), m_step(std::max(3.0, viewport.height() / 180)),
      m_columns(static_cast<int>(viewport.width() / m_step) + 1),
      m_rows(static_cast<int>(viewport.height() / m_step) + 1), m_places(m_columns * m_rows) {}

void CoverMap::addFace(const Vec3& centre, const Vec3& u, const Vec3& v, Prominence rank,
                       int region) {
    m_regions = std::max(m_regions, region + 1);
    const QPointF middle = m_camera.project(centre) / m_step;
    const QPointF a = m_camera.project(centre + u) / m_step - middle;
    const QPointF b = m_camera.project(centre + v) / m_step - middle;
    const double area = a.x() * b.y() - a.y() * b.x();
    if (std::abs(area) < 1e-6) return;
    const auto rangeOf = [](double at, double reach, int count) {
        return std::pair(static_cast<int>(std::clamp(at - reach, 0.0, 1.0 * count)),
                         static_cast<int>(std::clamp(at + reach + 1, 0.0, 1.0 * count)));
    };
    const auto [left, right] = rangeOf(middle.x(), std::abs(a.x()) + std::abs(b.x()), m_columns);
    const auto [top, bottom] = rangeOf(middle.y(), std::abs(a.y()) + std::abs(b.y()), m_rows);
    const Vec3 depth(m_camera.nearness(centre), dot(u, m_camera.toward), dot(v, m_camera.toward));
    for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column) {
            const QPointF offset = QPointF(column + 0.5, row + 0.5) - middle;
            const double s = (offset.x() * b.y() - offset.y() * b.x()) / area;
            const double t = (a.x() * offset.y() - a.y() * offset.x()) / area;
            if (std::max(std::abs(s), std::abs(t)) > 1.001) continue;
            const auto nearness = static_cast<float>(dot(depth, {1, s, t}));
            Place& place = m_places[row * m_columns + column];
            if (std::pair(rank, nearness) > std::pair(place.rank, place.nearness))
                place = {nearness, region, rank, place.taken || rank != Prominence::Glass};
        }
    }
}

void CoverMap::reserve(QPointF from, QPointF to) {
    const int steps = 1 + static_cast<int>(std::min(QLineF(from, to).length() / m_step, 2000.0));
    for (int step = 0; step <= steps; ++step)
        if (const int index = indexAt(from + (to - from) * step / steps); index >= 0)
            m_places[index].taken = true;
}

void CoverMap::blot(QPointF middle, double radius) {
    const auto reach = static_cast<int>(std::min(radius / m_step, 40.0));
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
            const int index = indexAt(middle + QPointF(column, row) * m_step);
            if (index < 0) continue;
            m_places[index].region = -1;
            m_places[index].taken = true;
        }
    }
}

bool CoverMap::hides(const Vec3& point) const {
    constexpr double kSlack = 0.2;
    const int index = indexAt(m_camera.project(point));
    return index >= 0 && m_places[index].rank == Prominence::Solid &&
           m_places[index].nearness > m_camera.nearness(point) + kSlack;
}

bool CoverMap::isClearAt(QPointF pixel) const {
    const int index = indexAt(pixel);
    return index < 0 || m_places[index].rank == Prominence::Nothing;
}

double CoverMap::shareTaken(const QRectF& box) const {
    const int across = 1 + static_cast<int>(box.width() / m_step / 3);
    const int down = 1 + static_cast<int>(box.height() / m_step / 2);
    double taken = 0;
    for (int row = 0; row <= down; ++row) {
        for (int column = 0; column <= across; ++column) {
            const int index = indexAt(
                box.topLeft() + QPointF(box.width() * column / across, box.height() * row / down));
            if (index < 0) continue;
            taken += m_places[index].taken                       ? 1
                     : m_places[index].rank == Prominence::Glass ? 0.12
                                                                 : 0;
        }
    }
    return taken / ((across + 1) * (down + 1));
}

std::vector<CoverMap::Spot> CoverMap::spots(int first, int count, int merged) const {
    std::vector<int> groups(m_places.size());
    std::ranges::transform(m_places, groups.begin(), [=](const Place& place) {
        return place.region < first ? -1 : (place.region - first) / merged;
    });
    // Each place's distance to its region's edge, in two sweeps. A step up or down counts double.
    std::vector<float> room(m_places.size(), 1e4F);
    for (const int way : {1, -1}) {
        for (int step = 0; step < std::ssize(groups); ++step) {
            const int index = way > 0 ? step : static_cast<int>(groups.size()) - 1 - step;
            if (groups[index] < 0) continue;
            for (const auto& [offset, cost] : {std::pair(1, 1.0F),
                                               {m_columns, 2.0F},
                                               {m_columns - 1, 2.24F},
                                               {m_columns + 1, 2.24F}}) {
                const int other = index - way * offset;
                const bool same =
                    other >= 0 && other < std::ssize(groups) && groups[other] == groups[index];
                room[index] = std::min(room[index], (same ? room[other] : 0) + cost);
            }
        }
    }
    const auto pixelOf = [this](int index) {
        const auto [row, column] = std::div(index, m_columns);
        return QPointF(column + 0.5, row + 0.5) * m_step;
    };
    std::vector<QPointF> sums(count);
    std::vector<int> areas(count);
    for (int index = 0; index < std::ssize(groups); ++index) {
        if (groups[index] < 0) continue;
        sums[groups[index]] += pixelOf(index);
        ++areas[groups[index]];
    }
    std::vector<Spot> best(count);
    std::vector<double> scores(count, -1e9);
    for (int index = 0; index < std::ssize(groups); ++index) {
        const int group = groups[index];
        if (group < 0) continue;
        // Along a strip many places are as roomy, and the middle one looks best.
        const QPointF off = pixelOf(index) - sums[group] / areas[group];
        const double score = room[index] * m_step - 0.15 * off.manhattanLength();
        if (score <= scores[group]) continue;
        scores[group] = score;
        best[group] = {pixelOf(index), (room[index] - 0.5) * m_step};
    }
    return best;
}

int CoverMap::indexAt(QPointF pixel) const {
    const QPointF at = pixel / m_step;
    if (!(at.x() >= 0 && at.y() >= 0 && at.x() < m_columns && at.y() < m_rows)) return -1;
    return static_cast<int>(at.y()) * m_columns + static_cast<int>(at.x());
}

} // namespace toroscope
