#pragma once

#include "core/machine/pod/slice.h"
#include "core/workload/workload.h"
#include "ui/views/pod/cube_swaps.h"
#include "ui/views/scene/camera.h"

#include <QRectF>

// Where everything is on the pod's sheet, in the pixels of a view that is not zoomed. The sheet
// always faces the eye, and each cube turns where it stands, so that no cube hides another.

namespace toroscope {

/// Which of its pictures the view shows.
struct PodFocus {
    enum class Shows { Racks, Layers, Torus, Cube, Switch };

    Shows shows = Shows::Racks;
    JobId job{};                    ///< of a torus
    pod::Slice slice{};             ///< likewise
    std::optional<CubeSwap> swap{}; ///< likewise
    int cube = 0;                   ///< the one that is opened
    int ocs = 0;

    bool showsRacks() const { return shows == Shows::Racks || shows == Shows::Layers; }
    /// Whether every cube has the same place in both.
    bool standsLike(const PodFocus& other) const;
};

struct PodRooms {
    double textSize = 0;
    QRectF column; ///< above the legend; empty in a narrow view
    QRectF stage;
    QRectF strip;   ///< for the switches
    QRectF locator; ///< for the racks, while some cubes have the stage

    PodRooms(QSizeF viewport, bool legend, PodFocus::Shows shows);
};

struct CubeStand {
    QPointF at;
    double chip = 1;  ///< a chip's side
    double depth = 0; ///< towards the eye
    double spread = 0;
    bool out = false; ///< of its rack
};

struct PodLayout {
    std::vector<CubeStand> cubes;
    QRectF racks; ///< round them all; empty if they are not shown
    int columns = 1;
    double flatness = 0;

    int rows() const { return static_cast<int>((cubes.size() + columns - 1) / columns); }
    QRectF rackOf(int cube) const;
};

/// From the middle of one cube of a torus to the next, in chips.
inline constexpr double kTorusPitch = 8.2;

/// How the cubes of a slice are stacked. One that is too tall to be read is cut along z into
/// towers, which stand side by side.
class CubeStack {
public:
    /// `box` is in cubes, and `pitch` in chips.
    CubeStack(const Sides& box, double pitch, const Camera& turned);

    int towers() const { return m_towers; }
    int height() const { return (m_box[2] + m_towers - 1) / m_towers; }
    /// From the middle of it all, in chips.
    Vec3 offsetOf(const pod::Point& position) const;
    /// The side of a chip at which it fills the room, if each cube reaches so far each way.
    double chipToFit(QSizeF room, const Vec3& reach) const;

private:
    Vec3 halfOfTower() const {
        return Vec3(m_box[0] - 1, m_box[1] - 1, height() - 1) * (m_pitch / 2);
    }
    double towerPitch() const { return spanOf(halfOfTower(), m_turned.right) + m_pitch * 1.65; }

    Sides m_box;
    double m_pitch;
    Camera m_turned;
    int m_towers = 1;
};

/// The cubes of a switch's picture stand round it.
struct SwitchRing {
    QPointF centre;
    double radius = 0; ///< to the ports
    double cubeSize = 0;
    int cubes = 0;

    SwitchRing(const PodRooms& rooms, int cubeCount);
    /// Of length 1, from the centre. `place` counts cubes clockwise from the top.
    QPointF towards(double place) const;
    double pitch() const;
};

/// `turned` is the camera that the cubes are seen with.
PodLayout podLayoutOf(const PodFocus& focus, int cubes, QSizeF viewport, bool legend,
                      const Camera& turned);
PodLayout podLayoutBetween(const PodLayout& from, PodLayout to, double share);

} // namespace toroscope
