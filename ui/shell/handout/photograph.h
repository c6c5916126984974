#pragma once

#include "core/machine/parts.h"

#include <QJsonObject>
#include <span>
#include <vector>

class QImage;
class QWidget;

namespace toroscope {

struct Album;
struct Snapshot;

struct Sitting {
    static constexpr double kSharp = 2;

    double ratio = kSharp; ///< pixels for each of the widget's own; whole, if rows are dropped
    /// The rows to keep, or null for all. If it is empty, it gets those that are not blank.
    std::vector<int>* rows = nullptr;
    /// For a film: where its first frame is kept. The frames are then a `patch` to lay over that.
    QImage* first = nullptr;
    /// Units or links to find in the picture.
    std::span<const PartId> targets;
    const Snapshot* run = nullptr; ///< for the alt text
};

/// Draws a widget at about a phone's width, and returns its block, as in album.h.
///
/// With targets, the block has `spots`, an [x, y] or null for each, and a `map` of square cells of
/// side `cell`: row by row, pairs of a target's index (or −1) and how many cells show it.
QJsonObject photograph(QWidget& widget, const Sitting& sitting, Album& album);

} // namespace toroscope
