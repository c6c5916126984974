#pragma once

#include "ui/views/machine/scene.h"
#include "ui/views/picture/subject.h"

#include <vector>

namespace toroscope {

using Path = std::vector<Vec3>;

/// One link, taken from one switch of its line to another.
struct LinkStep {
    PartId link;
    int from;
    int to;
};

/// The links from one unit of a job to its next.
using Strand = std::vector<LinkStep>;

/// In the job's order along the line. On a torus the last is the wrap-around.
std::vector<Strand> strandsOn(const Machine& machine, const Placement& placement, LineId line);

/// Of a link on a line. For a unit, that unit twice.
std::array<PartId, 2> unitsAtEndsOf(const Machine& machine, PartId part);

/// Rises to `bulge` half way, steeply enough to clear the units between its ends.
Path arcBetween(const Vec3& from, const Vec3& to, const Vec3& bulge, int segments);
/// The point that far along, from 0 to 1, counting each segment alike.
Vec3 pointOn(const Path& path, double share);
/// Above a line that lies along `heading`, or to the right of an upright one.
Vec3 sideOf(const Camera& camera, const Vec3& heading);

/// A link between its units' centres. Only one between neighbours is straight.
Path courseOf(const Scene& scene, const Machine& machine, PartId link);
/// The same for each of a strand's links. Those that head back bend the other way, so that a ring
/// looks like one.
std::vector<Path> coursesOf(const Scene& scene, const Machine& machine, LineId line,
                            const Strand& strand, int segments);

/// Short dashes, whatever the path's own segments are.
void drawDashed(Sketch& sketch, const Path& path, const Pen& pen);

/// Draws a link that can be clicked: in the pen if it works, with an outline if it is selected or
/// in the way, and as red dashes if it is down.
void drawLink(Scene& scene, const Subject& subject, PartId link, const Path& path, const Pen& pen,
              Layer layer = Layer::Body);

/// By its heat if that is shown, or else its holder; thin and grey if it has none.
Pen linkPen(const Subject& subject, PartId link, double width);

/// The first few dozen of the links, moved by `offset`, over all else. Returns their middles.
std::vector<QPointF> drawLinksInTheWay(Scene& scene, const Subject& subject,
                                       std::span<const PartId> links, double width,
                                       const Vec3& offset = {});

} // namespace toroscope
