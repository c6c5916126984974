#include "ui/views/grid/job_tags.h"

#include "ui/views/grid/grid_scene.h"
#include "ui/views/grid/labels.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

/// Some of the job's nodes in front of which the eye meets no other job, the most central first.
std::vector<PartId> nodesToTag(const GridScene& scene, const GridContent& content,
                               const Placement& placement, int body) {
    constexpr int kSamples = 61;
    const std::vector<PartId> all = placement.units();
    const bool showsThrough = content.jobLooks[body - 1].rank > ranks::kBody;
    const int samples = std::min(kSamples, placement.unitCount);
    std::vector<PartId> nodes;
    QPointF middle;
    for (int sample = 0; sample < samples; ++sample) {
        const PartId node = all[all.size() * (2 * sample + 1) / (2 * samples)];
        const QPointF at = pixelOf(scene.spotOf(node));
        if (content.jobs[node] != body || !scene.layout.isPresent(node) ||
            !scene.room().contains(at))
            continue;
        const int front = bodyInFront(scene.layout, content.jobs, node);
        if (front != 0 && front != body && !showsThrough) continue;
        nodes.push_back(node);
        middle += at;
    }
    middle /= std::max<double>(nodes.size(), 1);
    std::ranges::stable_sort(nodes, {}, [&](PartId node) {
        return qRound(QLineF(middle, pixelOf(scene.spotOf(node))).length());
    });
    return nodes;
}

/// In a flat diagram a tag keeps off the nodes and links: it goes where four of the job's nodes
/// meet, or else in the corner of one node's cell. Along a line it goes above.
std::vector<QPointF> placesToTag(const GridScene& scene, const GridContent& content,
                                 const std::vector<PartId>& nodes, QSizeF tag) {
    const GridLayout& layout = scene.layout;
    const bool diagram = scene.linked && layout.projection().isFlat();
    const auto& [a, b, c] = layout.directions();
    std::vector<QPointF> between;
    std::vector<QPointF> beside;
    for (const PartId node : nodes) {
        const QPointF at = pixelOf(scene.spotOf(node));
        if (layout.projection().axes() == 1) {
            beside.push_back(at + pixelOf(b.edge) / 2 - QPointF(0, tag.height() / 2));
            continue;
        }
        const QPointF corner(tag.width() - layout.pitch(), tag.height() - layout.pitch());
        beside.push_back(diagram ? at + corner / 2 + QPointF(2, 2) : at);
        const auto isInside = [&](const GridLayout::Direction& way) {
            return way.side > 1 && node / way.stride % way.side + 1 < way.side;
        };
        if (diagram && isInside(a) && isInside(b) &&
            std::ranges::all_of(std::array{a.stride, b.stride, a.stride + b.stride}, [&](int step) {
                return content.jobs[node + step] == content.jobs[node];
            }))
            between.push_back(at + pixelOf(a.step + b.step) / 2);
    }
    between.insert(between.end(), beside.begin(), beside.end());
    return between;
}

} // namespace

void paintJobTags(QPainter& painter, const GridScene& scene, const Subject& subject,
                  const GridContent& content, LabelRoom& room) {
    constexpr std::size_t kMostTags = 32;
    constexpr std::size_t kMostInFull = 12;
    const auto& running = subject.snapshot().running;
    std::vector<int> order(running.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](int index) { return running[index].placement->unitCount; });
    order.resize(std::min(order.size(), kMostTags));
    const double pitch = scene.layout.pitch();
    painter.setFont(
        sizedFont(painter.font(), std::clamp(pitch / 4, 11.0, 13.0) * letteringScale(), true));
    for (const int index : order) {
        const RunningJob& job = running[index];
        // A tag would hide a job smaller than itself.
        if (job.placement->unitCount * pitch * pitch < 900) continue;
        const QString name = painter.fontMetrics().elidedText(
            (running.size() <= kMostInFull || content.pages ? "Job " : "") +
                jobCaption(subject, job.job),
            Qt::ElideRight, 110);
        const QRectF box = pillAround(painter, {}, name);
        const auto nodes = nodesToTag(scene, content, *job.placement, index + 1);
        for (const QPointF at : placesToTag(scene, content, nodes, box.size())) {
            if (!room.claim(box.translated(at))) continue;
            paintPill(painter, box.translated(at), name, content.jobLooks[index].colour);
            break;
        }
    }
}

} // namespace toroscope
