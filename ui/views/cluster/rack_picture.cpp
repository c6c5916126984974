#include "ui/model/palette.h"
#include "ui/views/cluster/cluster_scene.h"
#include "ui/views/cluster/lettering.h"
#include "ui/views/picture/magnification.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace toroscope {
namespace {

constexpr double kCabinetNearness = -10;

class RackPainter {
public:
    RackPainter(ClusterScene& frame, Lettering& lettering)
        : m_frame(frame), m_sheet(frame.sheet), m_layout(m_sheet.layout()),
          m_looks(m_sheet.looks()), m_lettering(lettering), m_sketch(frame.scene.sketch()),
          m_nameSize(lettering.usualSize() * 0.88) {
        if (m_layout.form != ClusterLayout::Form::Racks || m_sheet.showsNodesApart()) return;
        const QSizeF node = m_sheet.boxOfNode(m_layout.groups.front(), 0).size();
        const double name = lettering.widthOf(m_layout.hostNames.first.leftJustified(
                                                  m_layout.hostNames.longest, '0'),
                                              m_nameSize, false) +
                            10;
        if (node.height() >= m_nameSize * 1.15 && node.width() >= name + m_nameSize * 4.5)
            m_nameWidth = name;
    }

    void drawGroup(const HostGroup& group) {
        if (m_layout.form == ClusterLayout::Form::Racks) drawCabinet(group);
        for (const NodeFace& face : m_sheet.facesOf(
                 group, [this](PartId unit) { return m_looks.paintOf[unit]; }, std::equal_to())) {
            if (m_sheet.showsNodesApart() && !isInSight(face)) continue;
            const std::vector<FacePatch> patches = face.patches();
            drawFace(m_sketch, face, patches, m_looks.paints);
            for (const FacePatch& patch : patches)
                if (m_looks.paints[patch.paint].body == NodePaint::Body::Solid)
                    coverPatch(m_frame.scene, face, patch);
            nameJobs(face, patches);
        }
        if (m_sheet.pitch() >= m_lettering.leastSize()) nameNodes(group);
    }

    /// Where they are too narrow for a name each, every few have one, as on a ruler.
    void nameGroups() {
        const NameSet& names = m_layout.groupNames;
        const double usual = m_lettering.usualSize();
        double clearFrom = 0;
        for (int row = -1; const HostGroup& group : m_layout.groups) {
            if (std::exchange(row, group.row) != row) clearFrom = -1e9;
            const QRectF box = nameBoxOf(group);
            if (m_lettering.writeName(group.name, names, box, usual * (isRings() ? 1.2 : 1),
                                      colours().ink, true) ||
                isRings() || box.height() < m_lettering.leastSize() || box.left() < clearFrom)
                continue;
            const QString text = names.longest > 12 ? "…" + group.name.right(8) : group.name;
            const double size = std::floor(std::min(m_nameSize, box.height()));
            const double width = m_lettering.widthOf(text, size, false);
            clearFrom = box.left() + width + size * 1.6;
            const double left = m_sheet.pixelsOf(group.header).left();
            if (left + width + 3 > m_frame.scene.viewport.width()) continue;
            if (m_lettering.write({{left + 3 + width / 2, box.center().y()},
                                   text,
                                   size,
                                   colours().mutedInk,
                                   false}))
                strokePixels(m_sketch, {QPointF(left, box.top() + 2), QPointF(left, box.bottom())},
                             {colours().mutedInk, 1}, kCabinetNearness);
        }
    }

    void drawBracket(const GroupBracket& bracket) {
        const QRectF box = m_sheet.pixelsOf(bracket.box);
        const QRectF seen = box & QRectF({}, m_frame.scene.viewport);
        if (seen.isEmpty()) return;
        const double y = box.center().y();
        const double foot = y + std::min(box.height() * 0.4, 7.0);
        const double size = m_lettering.sizeToFit(bracket.text, seen.size() - QSizeF(12, 1),
                                                  m_lettering.usualSize() * 0.95, false);
        double gap = 0;
        if (size > 0 &&
            m_lettering.write({{seen.center().x(), y}, bracket.text, size, colours().ink, false}))
            gap = m_lettering.widthOf(bracket.text, size, false) / 2 + 4;
        const Pen pen{colours().mutedInk, std::clamp(box.height() / 8, 0.5, 1.2)};
        strokePixels(m_sketch,
                     {QPointF(box.left(), bracket.beginsHere ? foot : y), QPointF(box.left(), y),
                      QPointF(seen.center().x() - gap, y)},
                     pen, kCabinetNearness);
        strokePixels(m_sketch,
                     {QPointF(box.right(), bracket.endsHere ? foot : y), QPointF(box.right(), y),
                      QPointF(seen.center().x() + gap, y)},
                     pen, kCabinetNearness);
    }

private:
    bool isRings() const { return m_layout.form == ClusterLayout::Form::Rings; }

    bool isInSight(const NodeFace& face) const {
        return QRectF(pixelUnder(face.origin), pixelUnder(face.at(face.columns, face.rows)))
            .intersects({{}, m_frame.scene.viewport});
    }

    QRectF nameBoxOf(const HostGroup& group) const {
        if (!isRings()) return m_sheet.pixelsOf(group.header);
        const NodeFace ring = m_sheet.frontOf(group);
        QRectF box(0, 0, ring.innerRadius * 1.8, ring.innerRadius * 1.2);
        box.moveCenter(pixelUnder(ring.origin));
        return box;
    }

    void drawCabinet(const HostGroup& rack) {
        const QRectF box = m_sheet.pixelsOf(rack.cabinet);
        fillPixels(m_sketch, box, colours().floor, kCabinetNearness);
        strokePixels(m_sketch, box, {colours().freeLink, std::clamp(box.width() / 30, 0.5, 1.2)},
                     kCabinetNearness);
    }

    /// Each on the roomiest of its patches. Free units are counted instead.
    void nameJobs(const NodeFace& face, const std::vector<FacePatch>& patches) {
        const QSizeF cell = face.cellSize();
        const auto roomOf = [&](const FacePatch& patch) {
            const double length = (patch.right - patch.left) * cell.width();
            if (face.isRing())
                return QSizeF(std::min(length, cell.height()), std::min(length, cell.height())) *
                       0.9;
            return QSizeF(length - 3 - (patch.right - patch.left == 1 ? m_nameWidth : 0),
                          (patch.bottom - patch.top) * cell.height() - 1);
        };
        const auto meritOf = [&](const FacePatch& patch) {
            const QSizeF room = roomOf(patch);
            return std::pair(std::min(room.width() / 2.5, room.height()),
                             (patch.right - patch.left) * (patch.bottom - patch.top));
        };
        std::map<int, FacePatch> roomiest;
        for (const FacePatch& patch : patches) {
            if (std::min(roomOf(patch).width(), roomOf(patch).height()) < m_lettering.leastSize())
                continue;
            FacePatch& best = roomiest.try_emplace(patch.paint, patch).first->second;
            if (meritOf(patch) > meritOf(best)) best = patch;
        }
        for (const auto& [index, patch] : roomiest) {
            NodePaint paint = m_looks.paints[index];
            if (index == ClusterLooks::kFree && !m_sheet.showsNodesApart())
                paint.name = QString("%1 free").arg(std::ranges::count(face.paints, index));
            QPointF middle = pixelUnder(face.middleOf(patch));
            if (patch.right - patch.left == 1 || (patch.right - patch.left) % 2 == 1)
                middle.rx() += m_nameWidth / 2;
            if (writePaintName(m_lettering, paint, middle, roomOf(patch)))
                m_frame.isNamed[index] = true;
        }
    }

    /// Empty if a node has no room for its name as well as its job's.
    QRectF nameBoxOfNode(const HostGroup& group, int cell) const {
        const double line = 13 * letteringScale();
        if (isRings()) {
            const NodeFace ring = m_sheet.frontOf(group);
            const double length = ring.cellSize().width() * ring.cellsPerNode;
            QRectF box(0, 0, std::min(length * 0.5, ring.innerRadius * 0.5), line);
            const double inward = (box.width() * 0.3 + line * 0.5) / ring.cellSize().height();
            box.moveCenter(pixelUnder(ring.at((cell + 0.5) * ring.cellsPerNode, 1 + inward)));
            return box;
        }
        const QRectF node = m_sheet.boxOfNode(group, cell);
        if (m_nameWidth > 0) return {node.topLeft(), QSizeF(m_nameWidth, node.height())};
        if (node.height() < (m_sheet.showsNodesApart() ? 30 : 42) * letteringScale()) return {};
        return {node.left() + 2, node.top() + 2, node.width() - 4, line};
    }

    void nameNodes(const HostGroup& group) {
        const Machine& machine = m_sheet.machine();
        for (int cell = 0; cell < std::ssize(group.hosts); ++cell) {
            const int host = group.hosts[cell];
            const QRectF box = nameBoxOfNode(group, cell);
            if (host == NodeTorus::kNoHost || !box.intersects({{}, m_frame.scene.viewport}))
                continue;
            const PartId first = host * machine.unitsPerHost();
            const QColor ink = m_looks.paints[m_looks.paintOf[first]].ink;
            const bool isOnPaint = ink.isValid() && !isRings() && !m_sheet.showsNodesApart();
            m_lettering.writeName(QString::fromUtf8(machine.siteNameOf(host)), m_layout.hostNames,
                                  box, m_nameSize,
                                  isOnPaint ? seeThrough(ink, 0.8) : colours().mutedInk, false);
        }
    }

    ClusterScene& m_frame;
    const ClusterSheet& m_sheet;
    const ClusterLayout& m_layout;
    const ClusterLooks& m_looks;
    Lettering& m_lettering;
    Sketch& m_sketch;
    double m_nameSize;
    double m_nameWidth = 0; ///< kept at the left of each node for its name, if there is room
};

} // namespace

void drawRacks(ClusterScene& frame, Lettering& lettering) {
    const ClusterLayout& layout = frame.sheet.layout();
    RackPainter painter(frame, lettering);
    // A leaf's name is on its switch.
    if (layout.switches.empty() && layout.groupNames.longest > 0) painter.nameGroups();
    for (const HostGroup& group : layout.groups)
        if (frame.shows(group)) painter.drawGroup(group);
    for (const GroupBracket& bracket : layout.brackets)
        painter.drawBracket(bracket);
}

} // namespace toroscope
