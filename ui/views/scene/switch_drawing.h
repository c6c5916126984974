#pragma once

#include "ui/views/scene/cable_layout.h"

namespace toroscope {

/// Draws the three switches of one unit, large enough to look into.
class SwitchDrawing {
public:
    /// `paleness` fades everything towards the background. Unless `all`, it leaves out the switches
    /// of an axis that has no links.
    SwitchDrawing(const Subject& subject, const CableLayout& cabling, Sketch& sketch, PartId unit,
                  double paleness, bool all);

    void drawBodies() const;
    /// The six ports of each, the leads to the unit's faces and the internal connections.
    void drawInsides() const;
    /// The first stretch of each link, for a unit shown alone.
    void drawLinkStubs() const;
    /// Each switch's axis, the signs of its faces and where each of its links leads.
    void addLabels(std::vector<SceneLabel>& labels) const;

private:
    struct Site {
        LineId line;
        int position;
    };

    void drawInside(const Site& site) const;
    void drawCurve(LineId line, const Curve& curve, const Pen& pen) const;
    QColor faded(const QColor& colour) const;

    const Subject& m_subject;
    const CableLayout& m_cabling;
    Sketch& m_sketch;
    std::vector<Site> m_sites;
    double m_paleness;
    double m_wireWidth;
};

/// Shows the unit enlarged in a corner of the view, turned as the machine is.
void addLens(Scene& scene, const Subject& subject, const CameraPose& pose, PartId unit);

} // namespace toroscope
