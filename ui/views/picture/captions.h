#pragma once

#include "ui/views/picture/subject.h"

#include <QString>

namespace toroscope {

/// "1 unit", "4,096 units"
QString unitsCaption(int count);
/// The same, but "nodes" on a grid.
QString unitsCaption(const Machine& machine, int count);
/// "4×2×2 torus", or the number of units on a machine without shapes.
QString shapeCaption(const Machine& machine, const Placement& placement);
/// The name that the user gave the job, on one line.
QString jobCaption(const Subject& subject, JobId job);
/// "Unit 3,0,7" or "Link x:0,7:2-4"
QString partCaption(const Machine& machine, PartId part);
/// The part's name, then a line for each thing that holds it or wants it.
QString hoverCaption(const Subject& subject, PartId part);

} // namespace toroscope
