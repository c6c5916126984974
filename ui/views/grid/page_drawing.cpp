#include "ui/views/grid/page_drawing.h"

#include "ui/model/palette.h"
#include "ui/views/grid/grid_scene.h"
#include "ui/views/grid/labels.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

#include <algorithm>

namespace toroscope {
namespace {

/// The first node of each page in each block in sight; none if there are too many to number.
std::vector<PartId> pageCornersInSight(const GridScene& scene, const PageMap& pages) {
    constexpr std::size_t kMost = 420;
    const GridLayout& layout = scene.layout;
    std::vector<PartId> corners;
    const double margin = layout.pitch() * pages.side();
    layout.forEachNodeIn(
        scene.room().adjusted(-margin, -margin, margin, margin), [&](PartId node, const Vec3&) {
            for (int slot = 0; slot < layout.projection().blockAxes(); ++slot)
                if (layout.grid().coordinate(node, layout.projection().order[slot]) % pages.side())
                    return;
            corners.push_back(node);
        });
    return corners.size() > kMost ? std::vector<PartId>() : corners;
}

/// From each page in `first` to `last` to the one after it. A leap is drawn fainter than a step.
void paintPageOrder(QPainter& painter, const GridScene& scene, const PageMap& pages, int first,
                    int last) {
    const GridLayout& layout = scene.layout;
    const double clear = painter.font().pixelSize() * 0.9;
    for (int page = first; page < last; ++page) {
        const PartId from = pages.cornerOf(page);
        const PartId to = pages.cornerOf(page + 1);
        if (!layout.isPresent(from) || !layout.isPresent(to)) continue;
        const QLineF whole(middleOfPage(scene, pages, from), middleOfPage(scene, pages, to));
        if (whole.length() < 2 * clear + 2 ||
            !(scene.room().contains(whole.p1()) || scene.room().contains(whole.p2())))
            continue;
        const bool leaps = whole.length() > layout.pitch() * pages.side() * 1.05;
        const QColor colour = seeThrough(colours().ink, leaps ? 0.3 : 0.85);
        const QLineF line(whole.p1(), whole.pointAt(1 - clear / whole.length()));
        const double head = std::min(whole.length() - 2 * clear, 8.0);
        painter.setPen(
            QPen(colour, (leaps ? 1 : 2) * colours().lineWeight, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(line.p1(), line.pointAt(1 - head * 0.8 / line.length()));
        paintArrowhead(painter, line, colour, head);
    }
}

} // namespace

QPointF middleOfPage(const GridScene& scene, const PageMap& pages, PartId corner) {
    const GridLayout& layout = scene.layout;
    PartId opposite = corner;
    for (int slot = 0; slot < layout.projection().blockAxes(); ++slot)
        opposite += (pages.side() - 1) * layout.directions()[slot].stride;
    return pixelOf(scene.spotOf(corner) + scene.spotOf(opposite)) / 2;
}

bool hasRoomForPages(const GridScene& scene, const PageMap& pages) {
    return scene.layout.pitch() * pages.side() >= 17;
}

void paintPages(QPainter& painter, const GridScene& scene, const GridContent& content,
                LabelRoom& room) {
    constexpr int kBefore = 2;
    constexpr int kAfter = 7;
    const PageMap& pages = *content.pages;
    const GridLayout& layout = scene.layout;
    const auto& step = content.paging;
    const double spacing = layout.pitch() * pages.side();
    if (!hasRoomForPages(scene, pages)) return;
    painter.setFont(
        sizedFont(painter.font(), std::clamp(spacing * 0.32, 9.0, 15 * letteringScale())));

    const bool open = layout.projection().isFlat() || (step && pages.count() <= 32);
    std::vector<PartId> corners = open ? pageCornersInSight(scene, pages) : std::vector<PartId>();
    const auto next = step ? step->next() : std::nullopt;
    if (step && !corners.empty()) {
        paintPageOrder(painter, scene, pages, 0, pages.count() - 1);
    } else if (const auto about = step && step->releases ? step->moved : next) {
        const int first = std::max(pages.pageOf(*about) - kBefore, 0);
        const int last = std::min(pages.pageOf(*about) + kAfter, pages.count() - 1);
        paintPageOrder(painter, scene, pages, first, last);
        for (int page = first; page <= last; ++page)
            if (layout.isPresent(pages.cornerOf(page))) corners.push_back(pages.cornerOf(page));
    }

    const auto isNext = [&](PartId node) {
        return next && pages.pageOf(node) == pages.pageOf(*next);
    };
    std::ranges::stable_partition(corners, isNext);
    for (const PartId corner : corners) {
        const QString number = QString::number(pages.pageOf(corner));
        painter.setFont(sizedFont(painter.font(), painter.font().pixelSize(), isNext(corner)));
        const QRectF box = pillAround(painter, middleOfPage(scene, pages, corner), number);
        // The round ends of two numbers may touch.
        if (!room.claim(box.adjusted(2, 0, -2, 0))) continue;
        const int job = content.jobs[corner];
        const QColor fill = isNext(corner) ? colours().ink
                            : job != 0     ? QColor(content.jobLooks[job - 1].colour)
                                           : colours().paper;
        paintPill(painter, box, number, fill,
                  job != 0 || isNext(corner) ? fill : colours().freeLink);
    }
}

} // namespace toroscope
