#pragma once

#include "ui/model/marks.h"

#include <QColor>

namespace toroscope {

enum class Look { Light, Dark, Projector };

/// What one look paints with. Nothing here or below is red but failures.
struct Colours {
    QColor background;
    QColor paper; ///< cards, and the inside of a switch
    QColor floor;
    QColor rule;
    QColor ink; ///< text, the selection and blockers
    QColor mutedInk;
    QColor accent; ///< links, what is chosen, and the run that is shown
    QColor otherRun;
    QColor good;
    QColor caution;
    QColor freeUnit;
    QColor freeLink;
    QColor freeSpace; ///< free units, when they are the subject
    QColor failure;
    QColor cutOff;
    QColor bottleneck;
    QColor route;
    QColor gridLine;
    QColor waiting; ///< the time that the selected job spent waiting
    QColor simulated;
    QColor breakpoint;
};

/// Those of the present look. Any thread may ask.
const Colours& colours();
Look presentLook();
/// Changes what `colours` answers, and redraws nothing.
void useColoursOf(Look look);

/// Jobs this many apart share a colour.
inline constexpr int kJobColourCount = 12;

QColor jobColour(JobId job);
/// A deeper shade of the job's colour, which shows as a thin line on white and on its own units.
QColor wireColour(JobId job);
QColor ghostColour(Ghost::Kind kind);
/// Scales from 0 to 1. Both darken all the way, which needs no colour vision.
QColor loadColour(double share);
QColor occupancyColour(double share);

/// `from`, moved `share` of the way to `to`.
QColor mixed(const QColor& from, const QColor& to, double share);
/// `colour`, with its opacity multiplied by `opacity`.
QColor seeThrough(QColor colour, double opacity);
/// Ink or white, whichever reads better on `fill`.
QColor textColourOn(const QColor& fill);

} // namespace toroscope
