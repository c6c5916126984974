#include "app/window/sweep_chart.h"

#include "app/common/outputs.h"
#include "core/studies/experiment/journal_sets.h"
#include "ui/features/experiment/experiment_plot.h"
#include "ui/views/plot/savable_plot.h"

#include <QWidget>

#include <iostream>

namespace toroscope {

void exportSweepChart(const WindowArguments& arguments, const ExportRequest& request) {
    if (!arguments.overrides.empty() || arguments.at || arguments.clock || arguments.branch ||
        arguments.select || arguments.screenshot)
        throw InputError({arguments.file->string()},
                         "a sweep's chart takes no setting, time, branch, job or screenshot");
    const auto journals = sweep::journalsWith(*arguments.file);
    cli::Outputs outputs(journals);
    for (const auto& file : request.files())
        outputs.add("--export", file);
    const QWidget lettering;
    saveChart(savablePlots({meansPlot(sweep::mergeJournals(journals), {}).plot}, lettering.font()),
              *request.paper, request.path, lettering);
    std::cout << request.path.string() << '\n';
}

} // namespace toroscope
