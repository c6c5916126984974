#include "ui/shell/export/export_request.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "ui/views/plot/chart_file.h"

#include <algorithm>
#include <vector>

namespace toroscope {

std::vector<std::filesystem::path> ExportRequest::files() const {
    if (paper && paper->caption == CaptionPlace::Beside) return {path, captionPathOf(path)};
    return {path};
}

ExportFormat ExportRequest::format() const {
    const std::string extension = lowerCase(path.extension().string());
    for (std::size_t index = 0; index < kExportFormatNames.size(); ++index)
        if (extension == '.' + std::string(kExportFormatNames[index]))
            return static_cast<ExportFormat>(index);
    throw InputError({path.string()}, "the name must end in .png, .svg, .pdf, .mp4, .webm or .gif");
}

void ExportRequest::check() const {
    if (paper) {
        if (stretch) throw InputError({path.string()}, "a chart for a paper cannot be a film");
        return paper->page.check();
    }
    if (format() == ExportFormat::Svg && stretch)
        throw InputError({path.string()}, "an SVG shows one moment, not a stretch of the run");
    if (format() == ExportFormat::Svg && !entryOf(view).isChart)
        throw InputError({path.string()}, "only charts can be SVG; export the " +
                                              std::string(entryOf(view).name) + " view as PNG");
    if (stretch && stretch->ofAllocation && (stretch->from || stretch->to))
        throw InputError(
            "a film of an allocation shows one moment, so it has no first and last time");
    if (stretch && stretch->ofAllocation && view != ExportView::Machine &&
        view != ExportView::Window)
        throw InputError("only the machine view and the window view show an allocation");
    if (stretch && stretch->from && stretch->to && *stretch->from >= *stretch->to)
        throw InputError("the film must end later than it starts");
}

ExportView exportViewNamed(std::string_view name) {
    const auto found = std::ranges::find(kExportViews, name, &ExportViewEntry::name);
    if (found != kExportViews.end()) return found->view;
    std::vector<std::string_view> names(kExportViews.size());
    std::ranges::transform(kExportViews, names.begin(), &ExportViewEntry::name);
    throw InputError(unknownName("view", name, names));
}

} // namespace toroscope
