#pragma once

#include "ui/model/marks.h"

#include <QColor>

namespace toroscope {

/// The neutrals of every picture. Nothing here or below is red but failures.
namespace colours {
inline constexpr QColor kBackground{0xFB, 0xFC, 0xFD};
inline constexpr QColor kPaper{0xFF, 0xFF, 0xFF}; ///< cards, and the inside of a switch
inline constexpr QColor kFloor{0xF0, 0xF3, 0xF7};
inline constexpr QColor kRule{0xD5, 0xDA, 0xE2};
inline constexpr QColor kInk{0x1C, 0x23, 0x30}; ///< text, the selection and blockers
inline constexpr QColor kMutedInk{0x5F, 0x6A, 0x7B};
inline constexpr QColor kFreeUnit{0xDD, 0xE2, 0xEA};
inline constexpr QColor kFreeLink{0xA9, 0xB2, 0xC0};
inline constexpr QColor kFreeSpace{0xB4, 0xE4, 0xDC}; ///< free units, when they are the subject
inline constexpr QColor kFailure{0xD1, 0x24, 0x2F};
inline constexpr QColor kCutOff{0x8A, 0x14, 0x1E};
inline constexpr QColor kBottleneck{0x19, 0xD3, 0xDE};
inline constexpr QColor kRoute{0x0A, 0x4F, 0xE0};
} // namespace colours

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
