#pragma once

#include "ui/views/cluster/cluster_sheet.h"
#include "ui/views/machine/scene.h"

#include <QFont>
#include <vector>

class QPainter;

namespace toroscope {

class ClusterLettering;

/// A job's name on a pill of its colour, where none of its pieces has room for it.
struct JobPill {
    QRectF box;
    QString text;
    QColor colour;
};

struct ClusterSign {
    void (*paint)(QPainter&, QPointF centre, double radius);
    QPointF at;
    double radius;
};

/// One frame of a cluster, ready to be rendered, annotated and picked from.
struct ClusterScene {
    ClusterSheet sheet;
    Scene scene{};
    double reach = 100;   ///< nothing is nearer or farther
    double nameWidth = 0; ///< kept at the left of each node for its name, if there is room
    std::vector<JobPill> pills{};
    std::vector<SceneLabel> uprightLabels{}; ///< read from below
    std::vector<ClusterSign> signs{};
    std::vector<bool> isNamed{};    ///< by paint
    std::vector<LegendRow> notes{}; ///< for the legend, on what only this frame shows

    bool shows(const HostGroup& group) const {
        return sheet.pixelsOf(group.cabinet | group.header).intersects({{}, scene.viewport});
    }
};

/// `room` is the part of the view that the legend leaves.
ClusterScene buildClusterScene(const Subject& subject, const ClusterSheet& sheet, QSizeF viewport,
                               const QRectF& room, const QFont& font);
void paintClusterAnnotations(QPainter& painter, const ClusterScene& frame, const Subject& subject);

// Its parts.

/// Racks, the leaves' nodes, planes and rings.
void drawRacks(ClusterScene& frame, ClusterLettering& lettering);
void drawTori(ClusterScene& frame, const Subject& subject, ClusterLettering& lettering);
void drawSwitches(ClusterScene& frame, const Subject& subject, ClusterLettering& lettering);
/// Keeps callouts off a patch, and lets it hide what is behind it. `margin` widens it, in cells.
void coverPatch(Scene& scene, const NodeFace& face, const FacePatch& patch, int region = -1,
                double margin = 0);
/// The paint's name, with its detail if there is room.
bool writePaintName(ClusterLettering& lettering, const NodePaint& paint, QPointF middle,
                    QSizeF room);

} // namespace toroscope
