#pragma once

#include "core/machine/switched/placing.h"
#include "ui/features/netlab/graph/graph_drawing.h"
#include "ui/views/scene/sketch.h"

#include <QPolygonF>

#include <optional>

namespace toroscope {

/// One frame of a GraphDrawing, ready to be rendered and picked from. The drawing must outlive it,
/// and be centred on the origin.
class GraphScene {
public:
    struct Spot {
        int node;
        QPointF at;
        double radius; ///< pixels
        double nearness;
    };

    /// Unless it is `still`, it leaves out what would make it slow.
    GraphScene(const GraphDrawing& drawing, const Framing& framing, const CameraPose& pose,
               bool still);

    Shot shot() const { return {m_layers, m_viewport, m_reach, m_rough}; }
    QSizeF viewport() const { return m_viewport; }
    /// The nodes in sight.
    const std::vector<Spot>& spots() const { return m_spots; }
    const std::vector<int>& drawnLinks() const { return m_links; }
    /// Whether plain links are left out even at rest.
    bool isTooCrowded() const { return m_tooCrowded; }

    Spot spotOf(int node) const;
    QPolygonF courseOf(int link) const;
    /// The point `share` of the way along a link.
    QPointF pointOn(int link, double share) const;
    std::optional<GraphPart> partAt(QPointF point) const;

private:
    Vec3 placeOn(const DrawnLink& link, double share) const;
    std::vector<Vec3> pathOf(const DrawnLink& link) const;
    QColor hazed(const QColor& colour, const Vec3& at) const;
    void drawLinks(bool still);
    void drawNode(Sketch& sketch, const Spot& spot, bool raised) const;

    const GraphDrawing& m_drawing;
    Camera m_camera;
    QSizeF m_viewport;
    double m_depth; ///< from the origin to the nearest corner
    double m_reach;
    std::array<Sketch, 2> m_layers;
    std::vector<Spot> m_spots;
    std::vector<int> m_links;
    std::vector<bool> m_raised; ///< by node
    bool m_rough = false;
    bool m_tooCrowded = false;
};

} // namespace toroscope
