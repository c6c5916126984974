#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/views/cluster/cluster_scene.h"
#include "ui/views/cluster/lettering.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace toroscope {
namespace {

/// Cuts each corner, but keeps the ends.
std::vector<Vec3> roundedOff(const std::vector<Vec3>& path, double radius) {
    constexpr int kSteps = 5;
    std::vector<Vec3> round{path.front()};
    for (std::size_t index = 1; index + 1 < path.size(); ++index) {
        const Vec3& corner = path[index];
        const auto towards = [&](const Vec3& other) {
            const double length = std::sqrt(dot(other - corner, other - corner));
            return between(corner, other, std::min(radius / length, 0.49));
        };
        const Vec3 from = towards(path[index - 1]);
        const Vec3 to = towards(path[index + 1]);
        for (int step = 0; step <= kSteps; ++step) {
            const double share = 1.0 * step / kSteps;
            round.push_back(
                between(between(from, corner, share), between(corner, to, share), share));
        }
    }
    round.push_back(path.back());
    return round;
}

class TorusPainter {
public:
    TorusPainter(ClusterScene& frame, const HostGroup& torus)
        : m_frame(frame), m_sheet(frame.sheet), m_looks(m_sheet.looks()), m_torus(torus),
          m_place(m_sheet.frameOf(torus)), m_sides(torus.sides[0], torus.sides[1], torus.sides[2]),
          m_sketch(frame.scene.sketch()) {}

    /// The floor, and the edges that are not in front.
    void drawCage() {
        const Camera& turn = m_sheet.turn();
        const Vec3 x = Vec3::along(0, m_sides[0]);
        const Vec3 y = Vec3::along(1, m_sides[1]);
        if (turn.toward[2] > 0)
            m_sketch.quad({m_place.at({}), m_place.at(x), m_place.at(x + y), m_place.at(y)},
                          colours().floor.rgb());
        for (int axis = 0; axis < 3; ++axis) {
            const int first = (axis + 1) % 3;
            const int second = (axis + 2) % 3;
            for (int edge = 0; edge < 4; ++edge) {
                const bool isHigh = edge % 2 == 1;
                const bool isAlsoHigh = edge / 2 == 1;
                if (isHigh == (turn.facing(first) > 0) && isAlsoHigh == (turn.facing(second) > 0))
                    continue;
                const Vec3 from = Vec3::along(first, isHigh ? m_sides[first] : 0) +
                                  Vec3::along(second, isAlsoHigh ? m_sides[second] : 0);
                m_sketch.line(m_place.at(from), m_place.at(from + Vec3::along(axis, m_sides[axis])),
                              {colours().freeLink, 0.8});
            }
        }
    }

    void drawFreeNodes() {
        const int perHost = m_sheet.machine().unitsPerHost();
        const double half = std::clamp(m_sheet.pitch() * 0.055, 0.6, 8.0);
        const QColor colour = mixed(colours().freeUnit, colours().freeLink, 0.6);
        for (int cell = 0; cell < std::ssize(m_torus.hosts); ++cell) {
            const int host = m_torus.hosts[cell];
            if (host == NodeTorus::kNoHost ||
                bodyOf(m_looks.unitInPlaceOf((host + 1) * perHost - 1)) != NodePaint::Body::Empty)
                continue;
            const Vec3 centre = m_place.at(middleOfCell(cell));
            // Close together, those in front of a job would speckle it.
            if (m_sheet.pitch() >= 16 || m_frame.scene.cover.isClearAt(pixelUnder(centre)))
                m_sketch.quad(centre, {half, 0, 0}, {0, 0, half}, colour);
        }
    }

    /// `paintOfRegion` gains the paint of each region that this adds to the cover map.
    void drawBodies(NodePaint::Body body, std::vector<int>& paintOfRegion) {
        const auto paintOf = [&](PartId unit) {
            return bodyOf(unit) == body ? m_looks.paintOf[unit] : NodeFace::kBare;
        };
        for (const NodeFace& face :
             m_sheet.facesOf(m_torus, paintOf, [](int, int) { return true; })) {
            const std::vector<FacePatch> patches = face.patches();
            drawFace(m_sketch, face, patches, m_looks.paints);
            if (body != NodePaint::Body::Solid) continue;
            for (const FacePatch& patch : patches) {
                coverPatch(m_frame.scene, face, patch, static_cast<int>(paintOfRegion.size()));
                paintOfRegion.push_back(patch.paint);
            }
        }
    }

    /// For each axis, the cable that closes one row along the torus's outline.
    void drawWrapRounds(ClusterLettering& lettering) {
        const Camera& turn = m_sheet.turn();
        for (int axis = 0; axis < 3; ++axis) {
            if (m_torus.sides[axis] < 2 || std::abs(turn.toward[axis]) > 0.97) continue;
            // Three edges of the outline that share no corner.
            Vec3 out;
            out[(axis + 1) % 3] = turn.facing((axis + 1) % 3);
            out[(axis + 2) % 3] = -turn.facing((axis + 2) % 3);
            Vec3 row;
            Vec3 lane;
            for (int other = 0; other < 3; ++other) {
                row[other] = m_sides[other] / 2 + out[other] * (m_sides[other] / 2 - 0.12);
                lane[other] = row[other] + out[other] * clearanceOf(m_torus) * 0.8;
            }
            drawLoop(axis, row, lane,
                     {axisColour(axis), std::clamp(m_sheet.pitch() / 14, 1.0, 2.6)});
            if (m_sheet.pitch() * clearanceOf(m_torus) < 7) continue;
            const QPointF at = pixelUnder(m_place.at(lane));
            QPointF away = outwardFrom(pixelUnder(m_place.steps[axis]));
            if (QPointF::dotProduct(away, at - pixelUnder(m_place.at(row))) < 0) away = -away;
            lettering.write({at + away * (lettering.usualSize() * 0.8), QString(axisName(axis)),
                             lettering.usualSize(), axisColour(axis)});
        }
    }

    /// Joins the pieces of each job that wraps. Returns how many it drew.
    int drawWrappingJobs() {
        constexpr std::size_t kMostLoops = 6;
        const Xyz strides{1, m_torus.sides[0], m_torus.sides[0] * m_torus.sides[1]};
        std::map<std::pair<int, int>, int> rows; // by paint and axis: the highest such row
        for (int cell = 0; cell < std::ssize(m_torus.hosts); ++cell) {
            const int paint = paintOfCell(cell);
            if (paint < ClusterLooks::kFirstJob ||
                m_looks.paints[paint].body != NodePaint::Body::Solid)
                continue;
            for (int axis = 0; axis < 3; ++axis) {
                const int side = m_torus.sides[axis];
                if (positionInGroup(m_torus, cell)[axis] > 0 ||
                    paintOfCell(cell + (side - 1) * strides[axis]) != paint)
                    continue;
                for (int step = 1; step < side; ++step)
                    if (paintOfCell(cell + step * strides[axis]) != paint)
                        rows[{paint, axis}] = cell;
            }
        }
        if (rows.size() > kMostLoops) return 0;
        for (const auto& [key, cell] : rows) {
            const auto [paint, axis] = key;
            const int aside = axis == 2 ? 0 : 2;
            const Vec3 row = middleOfCell(cell);
            Vec3 lane = row;
            lane[aside] =
                m_sides[aside] / 2 +
                m_sheet.turn().facing(aside) * (m_sides[aside] / 2 + clearanceOf(m_torus) * 0.6);
            drawLoop(axis, row, lane,
                     {wireColour(m_looks.paints[paint].fill),
                      std::clamp(m_sheet.pitch() / 7, 2.0, 6.0)});
        }
        return static_cast<int>(rows.size());
    }

    void name(ClusterLettering& lettering) {
        // Just above the torus, which may be much smaller than its tile.
        QRectF box = m_sheet.pixelsOf(m_torus.header);
        box.setHeight(std::min(box.height(), lettering.usualSize() * 2));
        box.moveBottom(m_sheet.pixelOf(m_torus.box.center()).y() -
                       (spanOf(m_sides * 0.5, m_sheet.turn().up) / 2 + clearanceOf(m_torus)) *
                           m_sheet.pitch());
        const QString whole =
            m_torus.name + " · " +
            QString::fromStdString(dimsText({m_torus.sides.begin(), m_torus.sides.end()}, "×"));
        const double most = lettering.usualSize() * 1.15;
        if (const double size = lettering.sizeToFit(whole, box.size() * 0.85, most, true); size > 0)
            lettering.write({box.center(), whole, size, colours().ink});
        else
            lettering.writeName(m_torus.name, m_sheet.layout().groupNames, box, most, colours().ink,
                                true);
    }

    /// On the top of each node that can be seen, once they are large.
    void nameNodes(ClusterLettering& lettering) {
        const double pitch = m_sheet.pitch();
        if (pitch < lettering.usualSize() * 6) return;
        for (int cell = 0; cell < std::ssize(m_torus.hosts); ++cell) {
            const int paint = paintOfCell(cell);
            if (paint == NodeFace::kBare || m_looks.paints[paint].body == NodePaint::Body::Glass)
                continue;
            const bool isSolid = m_looks.paints[paint].body == NodePaint::Body::Solid;
            const Vec3 at = m_place.at(
                middleOfCell(cell) +
                (isSolid ? Vec3(0, m_sheet.turn().facing(1) * 0.5, 0.25) : Vec3(0, 0, 0.2)));
            if (m_frame.scene.cover.hides(at - Vec3(0, pitch * 0.15, 0))) continue;
            QRectF box(0, 0, pitch * 0.75, pitch * 0.3);
            box.moveCenter(pixelUnder(at));
            lettering.writeName(
                QString::fromUtf8(m_sheet.machine().siteNameOf(m_torus.hosts[cell])),
                m_sheet.layout().hostNames, box, lettering.usualSize() * 0.88,
                m_looks.paints[paint].ink, false);
        }
    }

private:
    NodePaint::Body bodyOf(PartId unit) const { return m_looks.paints[m_looks.paintOf[unit]].body; }

    int paintOfCell(int cell) const {
        const int host = m_torus.hosts[cell];
        if (host == NodeTorus::kNoHost) return NodeFace::kBare;
        const PartId first = host * m_sheet.machine().unitsPerHost();
        return m_looks.paintOf[m_looks.unitInPlaceOf(first)];
    }

    Vec3 middleOfCell(int cell) const {
        const Xyz at = positionInGroup(m_torus, cell);
        return {at[0] + 0.5, at[1] + 0.5, at[2] + 0.5};
    }

    /// Out of one end of the row, back along the lane, and in at the other end.
    void drawLoop(int axis, const Vec3& row, const Vec3& lane, const Pen& pen) {
        const double beyond = clearanceOf(m_torus) * 0.6;
        const auto at = [&](Vec3 point, double along) {
            point[axis] = along;
            return m_place.at(point);
        };
        const double end = m_sides[axis];
        const std::vector<Vec3> path =
            roundedOff({at(row, end), at(row, end + beyond), at(lane, end + beyond),
                        at(lane, -beyond), at(row, -beyond), at(row, 0)},
                       beyond * m_sheet.pitch());
        m_sketch.tube(path, pen);
        for (const Vec3& plug : {path.front(), path.back()})
            m_sketch.ball(plug, {pen.colour, pen.width * 2.2});
    }

    ClusterScene& m_frame;
    const ClusterSheet& m_sheet;
    const ClusterLooks& m_looks;
    const HostGroup& m_torus;
    TorusFrame m_place;
    Vec3 m_sides;
    Sketch& m_sketch;
};

/// Each on the face that shows most of itself. Returns how many jobs cannot be seen at all.
int nameSolidJobs(ClusterScene& frame, const std::vector<int>& paintOfRegion,
                  ClusterLettering& lettering) {
    const std::vector<NodePaint>& paints = frame.sheet.looks().paints;
    const auto spots = frame.scene.cover.spots(0, static_cast<int>(paintOfRegion.size()), 1);
    std::vector<CoverMap::Spot> best(paints.size());
    for (std::size_t region = 0; region < spots.size(); ++region)
        if (spots[region].halfWidth > best[paintOfRegion[region]].halfWidth)
            best[paintOfRegion[region]] = spots[region];
    int hidden = 0;
    for (std::size_t paint = ClusterLooks::kFirstJob; paint < paints.size(); ++paint) {
        const auto [at, half] = best[paint];
        frame.isNamed[paint] =
            writePaintName(lettering, paints[paint], at, {half * 2.1, half * 1.3});
        if (half == 0 && paints[paint].body == NodePaint::Body::Solid) ++hidden;
    }
    return hidden;
}

} // namespace

void drawTori(ClusterScene& frame, const Subject& subject, ClusterLettering& lettering) {
    const ClusterSheet& sheet = frame.sheet;
    std::vector<TorusPainter> painters;
    for (const HostGroup& torus : sheet.layout().groups) {
        if (!frame.shows(torus)) continue;
        painters.emplace_back(frame, torus);
        frame.reach = std::max(frame.reach,
                               sheet.pitch() * (torus.sides[0] + torus.sides[1] + torus.sides[2]));
    }
    std::vector<int> paintOfRegion;
    int wrapping = 0;
    for (TorusPainter& painter : painters) {
        painter.name(lettering);
        painter.drawCage();
        painter.drawBodies(NodePaint::Body::Solid, paintOfRegion);
        painter.drawFreeNodes();
        painter.drawWrapRounds(lettering);
        wrapping += painter.drawWrappingJobs();
        // Glass shows only what was drawn before it.
        painter.drawBodies(NodePaint::Body::Glass, paintOfRegion);
    }
    const int hidden = nameSolidJobs(frame, paintOfRegion, lettering);
    for (TorusPainter& painter : painters)
        painter.nameNodes(lettering);

    frame.notes.push_back(
        {LegendRow::Key::Line, "Every row wraps round, as these do", axisColour(0)});
    if (wrapping > 0)
        frame.notes.push_back({LegendRow::Key::Note, "A thick loop joins a job that wraps"});
    if (hidden > 0 && !subject.hasHeat() && painters.size() == sheet.layout().groups.size())
        frame.notes.push_back({LegendRow::Key::Note, QString("%1 hidden: see Layers").arg(hidden)});
}

} // namespace toroscope
