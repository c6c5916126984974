#pragma once

#include "core/base/time.h"
#include "ui/views/plot/chart_format.h"

#include <array>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace toroscope {

enum class ExportView {
    Machine,
    Both,
    Line,
    Gantt,
    Charts,
    Utilization,
    Queue,
    Fragmentation,
    Capacity,
    Window,
};

struct ExportViewEntry {
    ExportView view;
    std::string_view name; ///< on the command line
    const char* title;
    bool isChart; ///< and so can be an SVG, or be saved for a paper
};

inline constexpr std::array<ExportViewEntry, 10> kExportViews{{
    {ExportView::Machine, "machine", "The machine", false},
    {ExportView::Both, "both", "Both machines side by side", false},
    {ExportView::Line, "line", "The line view", false},
    {ExportView::Gantt, "gantt", "The Gantt chart", true},
    {ExportView::Charts, "charts", "The row of charts", true},
    {ExportView::Utilization, "utilization", "Chart: utilization", true},
    {ExportView::Queue, "queue", "Chart: the queue", true},
    {ExportView::Fragmentation, "fragmentation", "Chart: fragmentation", true},
    {ExportView::Capacity, "capacity", "Chart: where the machine went", true},
    {ExportView::Window, "window", "The whole window", false},
}};

inline const ExportViewEntry& entryOf(ExportView view) {
    return kExportViews[static_cast<std::size_t>(view)];
}

/// Also the extension of a file, in the order of ExportFormat.
inline constexpr std::array<std::string_view, 5> kExportFormatNames{"png", "svg", "mp4", "webm",
                                                                    "gif"};
enum class ExportFormat { Png, Svg, Mp4, Webm, Gif };

/// The part of a run that a film shows.
struct FilmStretch {
    static constexpr int kMostFrames = 9999;
    static constexpr int kMostFramesASecond = 60;

    std::optional<Time> from; ///< by default, the start of the run
    std::optional<Time> to;   ///< by default, its end
    int frames = 100;
    int framesASecond = 10;
    /// The clock stands still, and the film steps through the start or release that is on screen.
    bool ofAllocation = false;
};

struct ExportRequest {
    static constexpr int kLeastSide = 200;
    static constexpr int kMostSide = 8192;

    std::filesystem::path path; ///< its extension is the format
    ExportView view = ExportView::Machine;
    int width = 1920;
    int height = 1080;
    /// With one, a PNG becomes numbered PNGs. A video without one is of the whole run.
    std::optional<FilmStretch> stretch;
    /// With one, a chart is drawn for print, as PNG, SVG or PDF, and the pixels above do not count.
    std::optional<ChartFormat> paper;

    /// With a caption's, if it has one.
    std::vector<std::filesystem::path> files() const;
    // These throw InputError.
    ExportFormat format() const;
    bool isFilm() const { return stretch || isVideo(); }
    bool isVideo() const { return !paper && format() > ExportFormat::Svg; }
    /// As much as can be told without the run.
    void check() const;
};

/// Throws InputError.
ExportView exportViewNamed(std::string_view name);

} // namespace toroscope
