#pragma once

#include "ui/views/scene/cable_layout.h"
#include "ui/views/scene/depth_cue.h"
#include "ui/views/scene/looks.h"
#include "ui/views/scene/occlusion.h"

namespace toroscope {

/// Draws links, and from afar the switches between them as dots.
class LinkDrawing {
public:
    LinkDrawing(Scene& scene, const Subject& subject, const CableLayout& cabling,
                const DepthCue& cue, bool moving);

    /// `cover` is that of the body layer.
    void drawMachine(const Looks& looks, const Occlusion& cover);
    void drawGhost(const Ghost& ghost, double wireWidth);

private:
    void drawLine(LineId line, const Looks& looks, const Occlusion& cover);
    void drawLink(LineId line, int link, LinkLook look);
    void drawBrokenLink(LineId line, int link, const LinkLook& look);
    void drawDot(LineId line, int position, const LinkLook& look);
    bool isInSight(LineId line, int link) const;
    bool isBuried(LineId line, int link, const Occlusion& cover) const;
    double opacityAt(LineId line, int position, Layer layer) const;
    bool isOnSurface(LineId line) const;
    int segmentsOf(const Curve& curve) const;

    Scene& m_scene;
    const Subject& m_subject;
    const Machine& m_machine;
    const CableLayout& m_cabling;
    const DepthCue& m_cue;
    bool m_moving;
};

} // namespace toroscope
