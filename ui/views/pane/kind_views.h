#pragma once

#include "core/engine/snapshot.h"
#include "ui/views/scene/scene_options.h"

#include <QString>

#include <span>

namespace toroscope {

class Selection;
class StageView;

/// A view that one or more kinds of machine are drawn in.
struct StageEntry {
    const char* name; ///< of its widget
    StageView* (*make)(Selection*);
};

/// A MachineView, which can draw any machine as a block of units.
extern const StageEntry kMachineStage;
/// A GridView.
extern const StageEntry kGridStage;

/// A level of a stage that has its own, as the view bar offers it.
struct LevelButton {
    Level level;
    const char* text;
    const char* tip;
};

/// A row of the window's registry: how a kind of machine is shown. The defaults suit any kind.
struct KindView {
    std::string_view kind; ///< as in MachineKind
    const StageEntry* stage = &kMachineStage;
    /// The line view and its tools, the levels from one job down, slices, and the choice of links.
    bool showsLines = false;
    /// The bar of projections, in place of layers and the flat camera. The Gantt chart can then be
    /// put away, since they may need its room.
    bool showsProjections = false;
    /// Whether Details tells of a selected part before its job, whose story is long.
    bool partComesFirst = false;
    /// What Details adds about a part, as rich text; may be null. A route may end at `secondNode`.
    QString (*partHtml)(const Snapshot&, PartId part, std::optional<PartId> secondNode) = nullptr;
    /// If there are any, the bar has just these levels, and neither Explode nor the flat camera.
    std::span<const LevelButton> ownLevels;
    /// Whether this machine is drawn in depth, and so has layers and can be turned. Null for
    /// always.
    bool (*hasDepth)(const Machine&) = nullptr;
};

std::span<const KindView> kindViews();
/// A kind that has no row gets the defaults.
const KindView& viewOf(const Machine& machine);

} // namespace toroscope
