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
    /// Empty without --export. Throws InputError for flags that do not go together.
    std::optional<ExportRequest> request() const;

private:
    FilmStretch& stretch();

    ExportRequest m_request;
    std::string m_lastFlag;
};

/// Runs the event loop until it is done, with progress on standard error. Throws InputError.
void runExport(MainWindow& window, const ExportRequest& request);

} // namespace toroscope
