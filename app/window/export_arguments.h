#pragma once

#include "app/common/command.h"
#include "ui/shell/export/export_request.h"

namespace toroscope {

class MainWindow;

/// --export, and the flags that go with it.
class ExportArguments {
public:
    /// They fill in this object.
    void addOptions(std::vector<cli::Option>& all);
    /// Whether lessons are wanted, as web pages or for Moodle, and not a view of a run. Throws
    /// InputError for flags that do not go together.
    bool wantsHandout() const;
    const std::filesystem::path& path() const { return m_request.path; }
    const std::optional<std::filesystem::path>& site() const { return m_site; }
    /// Empty without --export. Throws InputError for flags that do not go together.
    std::optional<ExportRequest> request() const;
    bool namesView() const { return m_namesView; }

private:
    using AddOption =
        std::function<void(const char* name, const char* value, const std::string& help,
                           std::function<void(const std::string&)> take)>;

    FilmStretch& stretch();
    ChartFormat& paper();
    void addPaperOptions(const AddOption& add);

    ExportRequest m_request;
    std::optional<std::filesystem::path> m_site;
    // These hold against a preset's own, whichever flag comes first.
    std::optional<int> m_dpi;
    std::optional<double> m_textPoints;
    bool m_namesView = false;
    bool m_namesResolution = false;
    std::string m_lastFlag;
    std::string m_viewFlag; ///< the last that only a view can have
};

/// Runs the event loop until it is done, with progress on standard error. Throws InputError.
void runExport(MainWindow& window, const ExportRequest& request);

} // namespace toroscope
