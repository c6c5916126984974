#include "app/window/export_arguments.h"

#include "app/common/host.h"
#include "core/base/text.h"
#include "core/scenario/values.h"
#include "ui/shell/export/exporter.h"
#include "ui/shell/export/film_writer.h"
#include "ui/shell/handout/handout_export.h"
#include "ui/shell/window/main_window.h"

#include <QApplication>

#include <iostream>

namespace toroscope {
namespace {

void readResolution(const std::string& text, ExportRequest& request) {
    const auto sides = splitAtAny(text, "xX");
    if (sides.size() != 2) throw InputError(inQuotes(text) + " is not a size such as 3840x2160");
    constexpr SettingRange kSides{ExportRequest::kLeastSide, ExportRequest::kMostSide};
    request.width = static_cast<int>(integerFrom("the width", sides[0], kSides));
    request.height = static_cast<int>(integerFrom("the height", sides[1], kSides));
}

} // namespace

FilmStretch& ExportArguments::stretch() {
    return m_request.stretch ? *m_request.stretch : m_request.stretch.emplace();
}

ChartFormat& ExportArguments::paper() {
    return m_request.paper ? *m_request.paper : m_request.paper.emplace();
}

void ExportArguments::addPaperOptions(const AddOption& add) {
    add("--paper", "SIZE",
        "Draw a chart, or a sweep's journal, for print: one-column, two-column, slide, or a size "
        "in mm, cm, in or px, as 85x60mm. A .pdf and the next five flags imply one-column.",
        [this](const std::string& text) { paper().page = chartPageFrom(text); });
    add("--dpi", "N", "Pixels to the inch. Default: 600, or 300 for a slide.",
        [this](const std::string& text) {
            paper();
            m_dpi = static_cast<int>(
                integerFrom("the resolution", text, {ChartPage::kLeastDpi, ChartPage::kMostDpi}));
        });
    add("--text-size", "POINTS", "Default: 8, or 14 for a slide.", [this](const std::string& text) {
        paper();
        m_textPoints = parseNumber(text);
        if (!(m_textPoints >= ChartPage::kLeastTextPoints &&
              m_textPoints <= ChartPage::kMostTextPoints))
            throw InputError(inQuotes(text) + " is not a number of points from " +
                             std::to_string(ChartPage::kLeastTextPoints) + " to " +
                             std::to_string(ChartPage::kMostTextPoints));
    });
    add("--time-in", "UNIT", "seconds, minutes, hours or days. Default: the chart's own.",
        [this](const std::string& text) {
            paper().units.time = kTimeUnits[indexOfName("unit", text, kTimeUnits, &TimeUnit::name)];
        });
    add("--shares-as", "FORM", "percent or fraction. Default: percent.",
        [this](const std::string& text) {
            constexpr std::array<std::string_view, 2> kForms{"percent", "fraction"};
            paper().units.sharesAsFractions = indexOfName("form", text, kForms) == 1;
        });
    add("--caption", "PLACE", "beside (in OUT.caption.txt), inside or none. Default: beside.",
        [this](const std::string& text) {
            paper().caption =
                static_cast<CaptionPlace>(indexOfName("place", text, kCaptionPlaceNames));
        });
}

void ExportArguments::addOptions(std::vector<cli::Option>& all) {
    const auto add = [&](const char* name, const char* value, const std::string& help,
                         const auto& take) {
        all.push_back({name, value, help, "Export", [this, name, take](const std::string& text) {
                           m_lastFlag = name;
                           if (!m_lastFlag.starts_with("--export")) m_viewFlag = name;
                           take(text);
                       }});
    };
    std::string views;
    for (const ExportViewEntry& entry : kExportViews)
        views += (views.empty() ? "" : ", ") + std::string(entry.name);
    add("--export", "OUT",
        "Save a view as .png, .svg, .pdf, .mp4, .webm or .gif; or a lesson, a built-in lesson's id "
        "or an "
        "assignment as a web page (.html) or Moodle questions (.xml). Then exit.",
        [this](const std::string& text) {
            if (text.empty()) throw InputError("the file name is empty");
            m_request.path = text;
        });
    add("--export-site", "FOLDER",
        "Save every built-in lesson as a web page, with an index, and exit.",
        [this](const std::string& text) { m_site = text; });
    add("--view", "NAME", "One of " + views + ". Default: machine.",
        [this](const std::string& text) {
            m_request.view = exportViewNamed(text);
            m_namesView = true;
        });
    add("--resolution", "WxH", "In pixels. Default: 1920x1080.", [this](const std::string& text) {
        readResolution(text, m_request);
        m_namesResolution = true;
    });
    add("--film-from", "SECONDS", "Where a film starts. Default: the start of the run.",
        [this](const std::string& text) { stretch().from = secondsFrom("the time", text); });
    add("--film-to", "SECONDS", "Where a film ends. Default: the end of the run.",
        [this](const std::string& text) { stretch().to = secondsFrom("the time", text); });
    add("--film-allocation", "", "Film the steps of the allocation at that moment, on a grid.",
        [this](const std::string& /*text*/) { stretch().ofAllocation = true; });
    add("--frames", "N", "How many frames a film has. Default: 100.",
        [this](const std::string& text) {
            stretch().frames =
                static_cast<int>(integerFrom("the count", text, {2, FilmStretch::kMostFrames}));
        });
    add("--fps", "N", "Frames a second. Default: 10.", [this](const std::string& text) {
        stretch().framesASecond =
            static_cast<int>(integerFrom("the rate", text, {1, FilmStretch::kMostFramesASecond}));
    });
    addPaperOptions(add);
}

bool ExportArguments::wantsHandout() const {
    if (!m_site && !isHandoutFile(m_request.path)) return false;
    if (m_site && !m_request.path.empty())
        throw InputError({"--export-site"}, "cannot be given with --export");
    if (!m_viewFlag.empty()) throw InputError({m_viewFlag}, "is only for a picture or a film");
    return true;
}

std::optional<ExportRequest> ExportArguments::request() const {
    if (m_lastFlag.empty()) return std::nullopt;
    if (m_request.path.empty()) throw InputError({m_lastFlag}, "needs --export");
    ExportRequest request = m_request;
    if (!request.paper && lowerCase(request.path.extension().string()) == ".pdf")
        request.paper.emplace();
    if (request.paper) {
        if (m_namesResolution)
            throw InputError({"--resolution"}, "is for a slide; for print, give --paper and --dpi");
        ChartPage& page = request.paper->page;
        page.dpi = m_dpi.value_or(page.dpi);
        page.textPoints = m_textPoints.value_or(page.textPoints);
    }
    request.check();
    return request;
}

void runExport(MainWindow& window, const ExportRequest& request) {
    if (request.isVideo() && !hasFfmpeg())
        std::cerr << "warning: ffmpeg is not installed, so the film will be numbered PNGs\n";
    Exporter exporter(window.exportSource());
    std::optional<QString> cause;
    QObject::connect(&exporter, &Exporter::failed, [&](const QString& text) { cause = text; });
    QObject::connect(&exporter, &Exporter::finished,
                     [](const QString& path) { std::cout << path.toStdString() << '\n'; });
    QObject::connect(&exporter, &Exporter::progressed, [](int done, int frames) {
        const bool rewrites = cli::errorsGoToTerminal();
        // A log gets a line for each tenth.
        if (rewrites || (done > 0 && done * 10 / frames != (done - 1) * 10 / frames))
            std::cerr << "frame " << done << " of " << frames
                      << (rewrites && done < frames ? '\r' : '\n');
    });

    // Ctrl+C must not leave the unfinished film behind.
    const cli::Interruption interruption;
    exporter.start(request);
    while (exporter.isRunning() && window.isVisible() && !cli::Interruption::happened())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    if (exporter.isRunning()) cause = "the window was closed before the export was done";
    exporter.cancel();
    if (cli::Interruption::happened()) cli::Interruption::obey();
    if (cause) throw InputError(cause->toStdString());
}

} // namespace toroscope
