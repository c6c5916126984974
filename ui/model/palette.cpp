#include "ui/model/palette.h"

#include <algorithm>
#include <array>
#include <atomic>

namespace toroscope {
namespace {

constexpr Colours kLight{
    .background{0xFB, 0xFC, 0xFD},
    .paper{0xFF, 0xFF, 0xFF},
    .floor{0xF0, 0xF3, 0xF7},
    .rule{0xD5, 0xDA, 0xE2},
    .ink{0x1C, 0x23, 0x30},
    .mutedInk{0x5F, 0x6A, 0x7B},
    .accent{0x1F, 0x66, 0xB3},
    .otherRun{0xDD, 0x7E, 0x00},
    .good{0x0B, 0x6E, 0x4F},
    .caution{0x9A, 0x5B, 0x00},
    .freeUnit{0xDD, 0xE2, 0xEA},
    .freeLink{0xA9, 0xB2, 0xC0},
    .freeSpace{0xB4, 0xE4, 0xDC},
    .failure{0xD1, 0x24, 0x2F},
    .cutOff{0x8A, 0x14, 0x1E},
    .bottleneck{0x19, 0xD3, 0xDE},
    .route{0x0A, 0x4F, 0xE0},
    .gridLine{0xE9, 0xEC, 0xF1},
    .waiting{0x8A, 0x94, 0xA6},
    .simulated{0xB5, 0xCF, 0xEC},
    .breakpoint{0x6A, 0x2F, 0xE0},
};

std::atomic<Look> lookInUse = Look::Light;

// They differ in lightness as well as in hue, which keeps them apart for colour-blind eyes.
// Jobs that arrive together tend to lie together, so the least alike are neighbours here.
constexpr std::array<QRgb, kJobColourCount> kJobColours{0x317DD2, 0xEA9B17, 0x27A77F, 0xAFA6FD,
                                                        0xF8E154, 0x483FA0, 0x79CDEA, 0x9C6A2C,
                                                        0xD480B2, 0xA1D179, 0x23626A, 0x8F4B99};

QColor colourAlong(const std::array<QRgb, 5>& stops, double share) {
    const double place = std::clamp(share, 0.0, 1.0) * (std::ssize(stops) - 1);
    const auto stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return mixed(stops[stop], stops[stop + 1], place - stop);
}

} // namespace

const Colours& colours() {
    return kLight;
}

Look presentLook() {
    return lookInUse;
}

void useColoursOf(Look look) {
    lookInUse = look;
}

QColor jobColour(JobId job) {
    return {kJobColours[indexOf(job) % kJobColours.size()]};
}

QColor wireColour(JobId job) {
    const QColor colour = jobColour(job);
    return colour.darker(qGray(colour.rgb()) > 160 ? 145 : 126);
}

QColor ghostColour(Ghost::Kind kind) {
    switch (kind) {
    case Ghost::Kind::Chosen: return {0x0B, 0x7A, 0x3E};
    case Ghost::Kind::Candidate: return {0x6A, 0x2F, 0xE0};
    case Ghost::Kind::Reservation: return {0xB0, 0x74, 0x00};
    case Ghost::Kind::FreeBox: return {0x00, 0x8C, 0x96};
    case Ghost::Kind::Alternative: return {0xC0, 0x2C, 0xB8};
    case Ghost::Kind::Former: return {0x3E, 0x48, 0x59};
    }
    return colours().ink;
}

QColor loadColour(double share) {
    return colourAlong({0xFCF3C4, 0xF9C75A, 0xE08A5E, 0x93409A, 0x2A1260}, share);
}

QColor occupancyColour(double share) {
    return colourAlong({0xEEF5E4, 0xA5DBC0, 0x45B0C4, 0x2C7BBB, 0x26449A}, share);
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto channel = [share](int a, int b) { return a + static_cast<int>((b - a) * share); };
    const QRgb a = from.rgb();
    const QRgb b = to.rgb();
    return {channel(qRed(a), qRed(b)), channel(qGreen(a), qGreen(b)), channel(qBlue(a), qBlue(b))};
}

QColor seeThrough(QColor colour, double opacity) {
    colour.setAlpha(static_cast<int>(colour.alpha() * opacity));
    return colour;
}

QColor textColourOn(const QColor& fill) {
    return qGray(fill.rgb()) > 140 ? colours().ink : colours().paper;
}

} // namespace toroscope
