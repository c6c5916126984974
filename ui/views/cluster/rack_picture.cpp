#include "ui/model/palette.h"
#include "ui/views/cluster/cluster_scene.h"
#include "ui/views/cluster/lettering.h"
#include "ui/views/picture/magnification.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

namespace toroscope {
namespace {

constexpr double kCabinetNearness = -10;
/// The height in pixels of a node that has its name above its job's.
constexpr double kLeastForNameAbove = 42;

class RackPainter {
public:
    RackPainter(ClusterScene& frame, ClusterLettering& lettering)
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
            m_frame.nameWidth = name;
    }

    void drawGroup(const HostGroup& group) {
        if (m_layout.form == ClusterLayout::Form::Racks) drawCabinet(group);
        for (const NodeFace& face : m_sheet.facesOf(
                 group, [this](PartId unit) { return m_looks.paintOf[unit]; }, std::equal_to())) {
            if (m_sheet.showsNodesApart() && !isInSight(face)) continue;
            const std::vector<FacePatch> patches = face.patches();
            drawFace(m_sketch, face, patches, m_looks.paints);
            // With a margin, so that a job in neighbouring racks is one region.
            for (const FacePatch& patch : patches)
                if (m_looks.paints[patch.paint].body == NodePaint::Body::Solid)
                    coverPatch(m_frame.scene, face, patch, patch.paint, 0.25 * face.cellsPerNode);
            nameJobs(face, patches);
        }
        if (m_sheet.pitch() >= m_lettering.leastSize()) nameNodes(group);
    }

    /// Where they are too narrow for a name each, every few have one, as on a ruler.
    void nameGroups() {
        const NameSet& names = m_layout.groupNames;
        const double usual = m_lettering.usualSize();
        for (int row = -1, place = 0; const HostGroup& group : m_layout.groups) {
            place = std::exchange(row, group.row) == group.row ? place + 1 : 0;
            const QRectF box = nameBoxOf(group);
            if (m_lettering.writeName(group.name, names, box, usual * (isRings() ? 1.2 : 1),
                                      colours().ink, true) ||
                isRings() || box.height() < m_lettering.leastSize())
                continue;
            const QString text = names.longest > 12 ? "…" + group.name.right(8) : group.name;
            const double size = std::floor(std::min(m_nameSize, box.height()));
            const double longest = (std::min<double>(names.longest, 12) + 1) * size * 0.6;
            if (place % std::bit_ceil(1 + static_cast<unsigned>(longest / box.width())) != 0)
                continue;
            const double width = m_lettering.widthOf(text, size, false);
            if (box.left() + width + 3 <= m_frame.scene.viewport.width() &&
                m_lettering.write({{box.left() + 3 + width / 2, box.center().y()},
                                   text,
                                   size,
                                   colours().mutedInk,
                                   false}))
                strokePixels(m_sketch,
                             {QPointF(box.left(), box.center().y() - size / 2), box.bottomLeft()},
                             {colours().freeLink, 1}, kCabinetNearness);
        }
    }

    /// Returns whether it is in sight with no room for its text.
    bool drawBracket(const GroupBracket& bracket) {
        const QRectF box = m_sheet.pixelsOf(bracket.box).adjusted(1, 0, -1, 0);
        const QRectF seen = box & QRectF({}, m_frame.scene.viewport);
        if (seen.isEmpty()) return false;
        const double y = box.center().y();
        const double foot = y + std::min(box.height() * 0.5, 7.0);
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
        return gap == 0;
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
        // It would fill the gap between narrow racks.
        if (box.width() < 12) return;
        fillPixels(m_sketch, box, colours().floor, kCabinetNearness);
        strokePixels(m_sketch, box, {colours().freeLink, std::clamp(box.width() / 30, 0.5, 1.2)},
                     kCabinetNearness);
    }

    QSizeF roomOf(const NodeFace& face, const FacePatch& patch) const {
        const QSizeF cell = face.cellSize();
        const double length = (patch.right - patch.left) * cell.width();
        if (face.isRing()) return QSizeF(0.9, 0.9) * std::min(length, cell.height());
        return {length - 3 - m_frame.nameWidth, (patch.bottom - patch.top) * cell.height() - 1};
    }

    /// Clear of the nodes' own names, and of the bold rules between free ones.
    QPointF spotOf(const NodeFace& face, const FacePatch& patch) const {
        if (face.isRing() || m_sheet.showsNodesApart()) return pixelUnder(face.middleOf(patch));
        const bool isUnderName = m_frame.nameWidth == 0 &&
                                 face.cellSize().height() >= kLeastForNameAbove * letteringScale();
        const auto middleOfMiddle = [](int first, int end) {
            return std::floor((first + end - 1) / 2.0) + 0.5;
        };
        const double column = m_frame.nameWidth > 0 ? middleOfMiddle(patch.left, patch.right)
                                                    : (patch.left + patch.right) / 2.0;
        const double row = isUnderName || patch.paint == ClusterLooks::kFree
                               ? middleOfMiddle(patch.top, patch.bottom)
                               : (patch.top + patch.bottom) / 2.0;
        return pixelUnder(face.at(column, row + (isUnderName ? 0.12 : 0))) +
               QPointF(m_frame.nameWidth / 2, 0);
    }

    /// For a job of one or two slots.
    bool writeUpright(const NodeFace& face, const FacePatch& patch) {
        if (!m_sheet.showsNodesApart()) return false;
        const NodePaint& paint = m_looks.paints[patch.paint];
        const bool bold = paint.body == NodePaint::Body::Solid;
        const double size =
            m_lettering.sizeToFit(paint.name, roomOf(face, patch).transposed() - QSizeF(2, 0),
                                  m_lettering.usualSize(), bold);
        if (size > 0)
            m_frame.uprightLabels.push_back(
                {spotOf(face, patch), paint.name, size, paint.ink, bold});
        return size > 0;
    }

    /// Each on the roomiest of its patches, or in a column or a node on each. Free units are
    /// counted.
    void nameJobs(const NodeFace& face, const std::vector<FacePatch>& patches) {
        const auto meritOf = [&](const FacePatch& patch) {
            const QSizeF room = roomOf(face, patch);
            return std::pair(std::min(room.width() / 2.5, room.height()),
                             (patch.right - patch.left) * (patch.bottom - patch.top));
        };
        const bool isColumn = face.columns == 1;
        std::map<std::pair<int, int>, FacePatch> roomiest;
        for (const FacePatch& patch : patches) {
            const QSizeF room = roomOf(face, patch);
            if (std::min(room.width(), room.height()) < m_lettering.leastSize()) continue;
            FacePatch& best = roomiest
                                  .try_emplace({patch.paint, isColumn || m_sheet.showsNodesApart()
                                                                 ? patch.top + patch.left
                                                                 : 0},
                                               patch)
                                  .first->second;
            if (meritOf(patch) > meritOf(best)) best = patch;
        }
        for (const auto& [key, patch] : roomiest) {
            NodePaint paint = m_looks.paints[patch.paint];
            const auto here =
                isColumn ? patch.bottom - patch.top : std::ranges::count(face.paints, patch.paint);
            if (patch.paint == ClusterLooks::kFree && !m_sheet.showsNodesApart() &&
                m_sheet.pitch() >= 6)
                paint.name = QString("%1 free").arg(here);
            // The whole job's size would be taken for that of this piece.
            if (here < paint.units) paint.detail.clear();
            if (writePaintName(m_lettering, paint, spotOf(face, patch), roomOf(face, patch)) ||
                writeUpright(face, patch))
                m_frame.isNamed[patch.paint] = true;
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
        if (m_frame.nameWidth > 0)
            return {node.topLeft(), QSizeF(m_frame.nameWidth, node.height())};
        if (node.height() < (m_sheet.showsNodesApart() ? kLeastForSlotsName : kLeastForNameAbove) *
                                letteringScale())
            return {};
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
    ClusterLettering& m_lettering;
    Sketch& m_sketch;
    double m_nameSize;
};

} // namespace

void drawRacks(ClusterScene& frame, ClusterLettering& lettering) {
    const ClusterLayout& layout = frame.sheet.layout();
    RackPainter painter(frame, lettering);
    // A leaf's name is on its switch.
    if (layout.switches.empty() && layout.groupNames.longest > 0) painter.nameGroups();
    for (const HostGroup& group : layout.groups)
        if (frame.shows(group)) painter.drawGroup(group);
    bool needsKey = false;
    for (const GroupBracket& bracket : layout.brackets)
        needsKey |= painter.drawBracket(bracket);
    if (needsKey) frame.notes.push_back({LegendRow::Key::Note, layout.bracketsMeaning});
}

} // namespace toroscope
