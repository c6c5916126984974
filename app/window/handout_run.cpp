#include "app/window/handout_run.h"

#include "app/common/outputs.h"
#include "app/window/arguments.h"
#include "core/base/input_error.h"
#include "core/teaching/lesson/lesson_file.h"
#include "ui/shell/handout/handout_export.h"
#include "ui/shell/window/main_window.h"

#include <iostream>
#include <utility>

namespace toroscope {
namespace {

/// A line for each tenth.
HandoutProgress stepReporter() {
    return [last = 0](int done, int steps) mutable {
        if (std::exchange(last, done * 10 / steps) != done * 10 / steps)
            std::cerr << "step " << done << " of " << steps << '\n';
    };
}

void saveAndName(const cli::OutputFile& file, const std::string& content) {
    file.write(content);
    std::cout << file.path().string() << '\n';
}

void runSiteExport(const std::filesystem::path& folder) {
    cli::Outputs({}).addFolder("--export-site", folder,
                               [](const std::string& name) { return name.ends_with(".html"); });
    cli::Outputs outputs({});
    MainWindow unseen;
    exportSite(builtInLessons(), unseen.exportSource(), stepReporter(),
               [&](const std::string& name, const std::string& page) {
                   saveAndName(outputs.add("--export-site", folder / name), page);
               });
}

} // namespace

void runHandoutExport(const WindowArguments& arguments) {
    if (!arguments.overrides.empty() || arguments.at || arguments.branch || arguments.select ||
        arguments.screenshot || arguments.size)
        throw InputError("a lesson sets its own scenes, so its export takes no setting, time, "
                         "branch, job, screenshot or size");
    if (const auto& folder = arguments.exporting.site()) {
        if (arguments.file)
            throw InputError({"--export-site"},
                             "it exports the built-in lessons, so takes no file");
        return runSiteExport(*folder);
    }
    if (!arguments.file)
        throw InputError({"--export"}, "name a lesson's file, a built-in lesson or an assignment");
    const Handout handout = openHandout(*arguments.file);
    const cli::OutputFile file =
        cli::Outputs(handout.inputs).add("--export", arguments.exporting.path());
    MainWindow unseen;
    saveAndName(file, exportHandout(handout, file.path(), unseen.exportSource(), stepReporter()));
}

} // namespace toroscope
