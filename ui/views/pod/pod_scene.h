#pragma once

#include "core/machine/pod/pod_machine.h"
#include "ui/views/picture/flights.h"
#include "ui/views/pod/chip_blocks.h"
#include "ui/views/pod/pod_layout.h"
#include "ui/views/scene/legend.h"
#include "ui/views/scene/sketch.h"

#include <QFont>
#include <QPolygonF>

#include <map>

namespace toroscope {

/// How the pod is looked at, and how far each movement has got.
struct PodViewing {
    SceneOptions options;
    CameraPose pose;
    QSizeF viewport;
    QFont font;
    PodFocus focus;
    PodLayout origin;   ///< where the cubes set out from, on their way to the focus
    double arrival = 1; ///< 0 to 1
    std::vector<CubeSwap> swaps;
    double swapped = 1; ///< 0 to 1: how far the job of the latest swap has got to its spare
};

/// The sheet, which is what zooms and pans.
Framing podFraming(QSizeF viewport);
PodLayout podLayoutOf(const PodViewing& viewing, int cubes);

/// Each is drawn over those before it.
enum class PodLayer : std::uint8_t { Sheet, Racked, Out, Over };

struct DrawnCube {
    CubeBody body;
    PodLayer layer = PodLayer::Racked;
    ChipBits solid = 0; ///< these hide the others, and get the click
    ChipBits glass = 0;
};

// Places in what follows are in the widget's pixels.

struct PodLabel {
    QPointF at;
    QString text;
    double size = 0;
    QColor colour;
    bool bold = false;
    double anchor = 0.5; ///< the share of its width that lies before `at`
    double widest = 0;   ///< if above 0, it is narrowed or cut to this
    double angle = 0;    ///< degrees clockwise
    QColor backing{};
};

/// A link, a port or a switch. A `closed` outline is hit inside, and any other near its line.
struct PodTarget {
    PartId part;
    QPolygonF outline;
    bool closed = false;
    std::optional<double> nearness{}; ///< if cubes may hide it
};

struct PodSign {
    enum class Kind { Down, Draining, Blocker };

    Kind kind;
    QPointF at;
    double radius;
    std::optional<PartId> part{}; ///< what a click on it selects
};

/// Words on a card in the column, with a leader to what they are about.
struct PodNote {
    QString title;
    QString text;
    QColor colour;
    std::optional<QPointF> about{};
    std::optional<PartId> part{}; ///< what a click on it selects
    QRectF box{};                 ///< empty if there was no room for it
};

/// One frame of a pod, ready to be rendered, annotated and picked from.
struct PodScene {
    PodScene(const Subject& shown, const PodViewing& how);

    const Subject& subject;
    const PodMachine& machine;
    PodViewing viewing;
    PodRooms rooms;
    PodLayout layout;
    Camera sheet;  ///< square on
    Camera turned; ///< for the cubes, with the sheet's scale and origin
    std::array<Sketch, 4> layers;
    std::vector<DrawnCube> cubes;
    /// By cube: its chips and links that are down.
    std::map<int, std::vector<PartId>> broken;
    std::vector<int> switchesDown;

    QString heading;
    std::vector<PodLabel> labels;
    std::vector<PodTarget> targets;
    std::vector<PodSign> signs;
    std::vector<PodNote> notes;
    std::vector<FlightPath> arrows;
    std::vector<LegendRow> legend;
    QRectF headBox; ///< where the head of the queue is drawn

    const PodFocus& focus() const { return viewing.focus; }
    const Snapshot& snapshot() const { return subject.snapshot(); }
    /// The cubes are near enough to their places for what joins and names them to be drawn.
    bool hasArrived() const { return viewing.arrival > 0.96; }
    Sketch& sketch(PodLayer layer) { return layers[static_cast<std::size_t>(layer)]; }

    /// A point of the sheet, for the sheet's layer. What has more `lift` is drawn over the rest.
    static Vec3 onSheet(QPointF point, double lift = 0) { return {point.x(), -lift, -point.y()}; }
    /// The same for the other layers.
    Vec3 overSheet(QPointF point, double depth = 0) const {
        return turned.right * point.x() - turned.up * point.y() + turned.toward * depth;
    }
    QPointF pixelOf(QPointF point) const { return sheet.project(onSheet(point)); }
    QRectF pixelsOf(const QRectF& box) const {
        return {pixelOf(box.topLeft()), pixelOf(box.bottomRight())};
    }
    QPointF pixelOfCube(int cube) const { return turned.project(cubes[cube].body.centre); }
    /// Lettering grows a little as the sheet is zoomed.
    double lettering(double share = 1) const;

    /// A box of the sheet, with an edge if the pen has a colour.
    void drawPlate(const QRectF& box, const QColor& fill, const Pen& edge = {}, double lift = 0);
    /// A line that can be clicked.
    void addCourse(PartId part, const Camera& camera, std::span<const Vec3> path, bool mayHide);
};

} // namespace toroscope
