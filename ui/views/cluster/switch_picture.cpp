#include "core/machine/group_text.h"
#include "core/machine/slurm/cluster_machine.h"
#include "core/machine/slurm/switch_tree.h"
#include "ui/model/palette.h"
#include "ui/views/cluster/cluster_scene.h"
#include "ui/views/cluster/lettering.h"
#include "ui/views/cluster/tree_layout.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/signs.h"

#include <algorithm>

namespace toroscope {
namespace {

class SwitchPainter {
public:
    SwitchPainter(ClusterScene& frame, const Subject& subject, ClusterLettering& lettering)
        : m_frame(frame), m_sheet(frame.sheet), m_subject(subject), m_lettering(lettering),
          m_machine(asCluster(subject.machine())), m_switches(m_machine.cluster().switches),
          m_spanned(m_sheet.looks().spanned), m_sketch(frame.scene.sketch()) {
        if (const RunningJob* job = subject.selectedJob())
            m_jobColour = jobColour(subject.snapshot(), job->job);
        if (const auto part = subject.selectedPart(); part && !m_machine.isUnit(*part))
            m_selected = m_machine.switchOfPart(*part);
    }

    void drawCables() {
        constexpr std::size_t kMostCables = 1500;
        std::size_t all = 0;
        std::size_t lit = 0;
        for (std::size_t index = 0; index < m_switches.size(); ++index) {
            all += m_switches[index].parents.size();
            if (m_spanned[index]) lit += m_switches[index].parents.size();
        }
        const auto widthOf = [](std::size_t cables) {
            return cables > 400 ? 0.5 : cables > 60 ? 0.9 : 1.5;
        };
        bool leftSomeOut = false;
        for (int parent = 0; parent < std::ssize(m_switches); ++parent) {
            for (std::size_t place = 0; const int child : m_switches[parent].children) {
                const std::vector<int>& parents = m_switches[child].parents;
                // Of too many, each switch keeps one upwards, and the spines take turns.
                const bool isKept = parents[place++ % parents.size()] == parent;
                const bool isBroken = isDown(parent) || isDown(child);
                if (parent == m_selected || child == m_selected)
                    drawCable(parent, child, {isBroken ? colours().failure : colours().ink, 1.8},
                              -16);
                else if (isBroken)
                    drawCable(parent, child, {colours().failure, widthOf(all)}, -30);
                else if (m_spanned[parent] && m_spanned[child] && (isKept || lit <= kMostCables))
                    drawCable(parent, child, {wireColour(m_jobColour), widthOf(lit) * 2.2}, -24);
                else if (isKept || all <= kMostCables)
                    drawCable(parent, child, {colours().freeLink, widthOf(all)}, -36);
                else
                    leftSomeOut = true;
            }
        }
        if (leftSomeOut)
            m_frame.notes.push_back(
                {LegendRow::Key::Note, "Select a switch to see all its cables"});
    }

    void drawSwitch(int index) {
        const QRectF box = boxOf(index);
        if (!box.intersects({{}, m_frame.scene.viewport})) return;
        const QColor fill = fillOf(index);
        const double least = std::min(box.width(), box.height());
        fillPixels(m_sketch, box, fill, 4);
        if (least >= 8)
            strokePixels(m_sketch, box, {litColour(fill, -0.5), std::min(least / 12, 1.2)}, 4);
        m_frame.scene.cover.addFace(abovePixel(box.center()), {box.width() / 2, 0, 0},
                                    {0, 0, box.height() / 2}, Prominence::Solid, -1);
        QRectF room = box.adjusted(1.5, 0.5, -1.5, -0.5);
        if (isDown(index)) {
            const double radius = std::clamp(least * 0.55, 6.0, 10.0);
            const bool isWide = box.width() > radius * 5;
            m_frame.signs.push_back({paintFailureSign,
                                     isWide ? QPointF(box.left(), box.center().y()) : box.center(),
                                     radius});
            room.setLeft(isWide ? room.left() + radius : room.right());
        }
        const TreeSwitch& each = m_switches[index];
        if (room.height() >= m_lettering.leastSize())
            m_lettering.writeName(QString::fromStdString(each.name),
                                  m_sheet.layout().switchNames[each.level], room,
                                  m_lettering.usualSize(), textColourOn(fill), box.width() > 70);
    }

    /// More than a few are left to their signs.
    void callOutFailures() {
        constexpr std::size_t kMostCallouts = 3;
        std::vector<int> down;
        for (int index = 0; index < std::ssize(m_switches); ++index)
            if (isDown(index)) down.push_back(index);
        if (down.size() > kMostCallouts) return;
        for (const int index : down) {
            const QRectF box = boxOf(index);
            if (!box.intersects({{}, m_frame.scene.viewport})) continue;
            const PartId part = m_machine.partOfSwitch(index);
            const auto lost = std::ranges::count_if(
                hostsUnderSwitch(m_machine.cluster(), index).ids(),
                [&](int host) { return m_subject.isCutOff(host * m_machine.unitsPerHost()); });
            m_frame.scene.callouts.push_back(
                {partCaption(m_machine, part) + " is down\n" +
                     (lost == 0 ? "No node is cut off"
                                : QString::fromStdString(countedAs(lost, "node")) + " cut off"),
                 colours().failure,
                 {{box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()}},
                 part});
        }
    }

private:
    bool isDown(int index) const { return m_subject.isDown(m_machine.partOfSwitch(index)); }
    QRectF boxOf(int index) const { return m_sheet.pixelsOf(m_sheet.layout().switches[index].box); }

    QColor fillOf(int index) const {
        if (isDown(index)) return colours().failure;
        if (m_subject.hasHeat()) return heatColour(m_subject.heatOf(m_machine.partOfSwitch(index)));
        if (m_spanned[index]) return m_jobColour;
        return m_jobColour.isValid() ? colours().freeUnit : colours().blocker;
    }

    void drawCable(int parent, int child, const Pen& pen, double nearness) {
        const std::vector<SwitchPlace>& places = m_sheet.layout().switches;
        QPolygonF course = courseOfCable(places[parent], places[child]);
        for (QPointF& point : course)
            point = m_sheet.pixelOf(point);
        strokePixels(m_sketch, course, pen, nearness);
        // Among many, no callout could keep clear of them anyway.
        for (qsizetype end = 1; m_switches.size() < 100 && end < course.size(); ++end)
            m_frame.scene.cover.reserve(course[end - 1], course[end]);
    }

    ClusterScene& m_frame;
    const ClusterSheet& m_sheet;
    const Subject& m_subject;
    ClusterLettering& m_lettering;
    const ClusterMachine& m_machine;
    const std::vector<TreeSwitch>& m_switches;
    const std::vector<bool>& m_spanned;
    Sketch& m_sketch;
    QColor m_jobColour; ///< of the selected job, if it runs
    int m_selected = -1;
};

} // namespace

void drawSwitches(ClusterScene& frame, const Subject& subject, ClusterLettering& lettering) {
    const auto count = static_cast<int>(frame.sheet.layout().switches.size());
    if (count == 0) return;
    SwitchPainter painter(frame, subject, lettering);
    painter.drawCables();
    for (int index = 0; index < count; ++index)
        painter.drawSwitch(index);
    painter.callOutFailures();
    if (const auto beside =
            std::ranges::count(frame.sheet.layout().switches, true, &SwitchPlace::isBesideRows);
        beside > 40)
        frame.notes.push_back(
            {LegendRow::Key::Note,
             "At the left: " + QString::fromStdString(countedAs(beside, "switch")) +
                 " that join the rows"});
    if (subject.hasHeat()) return;
    frame.notes.push_back(
        subject.selectedJob()
            ? LegendRow{LegendRow::Key::Note, "Switches in its colour join its nodes"}
            : LegendRow{LegendRow::Key::Unit, "Switch", colours().blocker});
}

} // namespace toroscope
