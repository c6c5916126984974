#pragma once

#include "core/analysis/explain/breakpoint.h"
#include "core/base/input_error.h"
#include "core/base/time.h"

#include <array>
#include <map>
#include <optional>
#include <variant>
#include <vector>

namespace toroscope {

/// How the window showed a run. Nothing here changes the run.
struct SavedView {
    /// Names something in the run, so it can be checked only once that is prepared. Empty for none.
    struct Name {
        std::string text;
        Origin origin{};

        bool operator==(const Name& other) const { return text == other.text; }
    };
    enum class Preset { Isometric, Front, Right, Top, Flat };
    /// Azimuth, elevation, zoom, and the x, y and z of the point looked at.
    using Pose = std::array<double, 6>;
    enum class Level { Jobs, Layers, Job, Line, Unit };
    enum class Unfold { No, Flat, Rolled };
    enum class Links { All, Held, Selected };
    enum class Panel { Details, Decision, Breakpoints, Failures, Compare, Blame };
    enum class Projection { Nested, Slice, Collapsed, Rotating };

    /// A row of the Breakpoints panel.
    struct Stop {
        Breakpoint breakpoint;
        bool ticked = true;
        Origin origin{};

        bool operator==(const Stop& other) const {
            return breakpoint == other.breakpoint && ticked == other.ticked;
        }
    };
    /// See lab_scene.h.
    using Lab = std::map<std::string, Name, std::less<>>;

    /// How many steps of the instant shown have happened; by default, all.
    std::optional<std::size_t> step;
    Name job;
    Name part;
    Name secondNode;
    Name line;

    std::variant<Preset, Pose> camera = Preset::Isometric;
    Level level = Level::Jobs;
    Unfold unfold = Unfold::No;
    double explode = 0;
    Name slice;
    bool isolate = false;
    bool ringOrder = false;
    bool freeSpace = false;
    bool weakSpots = false;
    std::optional<Links> links; ///< by default the selected job's, or all for the flat camera

    bool sideBySide = true;    ///< if a branch is beside the one shown
    std::optional<bool> gantt; ///< by default, only below a grid that leaves room for it
    std::optional<std::pair<Time, Time>> ganttTimes; ///< the first and last in view
    /// The top and bottom of the view, counted in rows; by default, all.
    std::optional<std::pair<double, double>> ganttRows;
    bool fragmentationChart = false;
    Panel panel = Panel::Details;
    std::optional<Time> horizon; ///< of a comparison
    std::vector<Stop> breakpoints;

    // For grids. What is empty is chosen to suit the machine.
    std::optional<Projection> projection;
    Name axes;
    bool flatBlocks = false;
    bool linkLoad = false;
    /// Opens the allocation of the job that has just started, after that many of its steps.
    std::optional<std::size_t> allocationStep;
    Name sliceNode;
    bool perspective = true;
    Name turnPlane;
    bool spin = false;
    std::vector<double> rotation; ///< a square matrix, row by row

    Lab lab; ///< with any key, the network lab is shown in place of the machine

    bool operator==(const SavedView&) const = default;
};

} // namespace toroscope
