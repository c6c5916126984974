#include "ui/features/experiment/run_chooser.h"

#include "core/studies/experiment/windows.h"
#include "ui/features/experiment/experiment_model.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/problems.h"

#include <QMenu>

namespace toroscope {
namespace {

QString replicateLabel(const sweep::RunRecord& run, const sweep::Experiment& experiment) {
    QString label = "Seed " + qText(run.seed);
    if (const auto& how = experiment.replication; how.overWindows && !run.logHash.empty())
        label = QString("Window %1 of %2")
                    .arg(sweep::windowOfReplicate(run.replicate, how.count) + 1)
                    .arg(how.count);
    const std::size_t metric = sweep::metricIndex(experiment.metric);
    if (run.failed()) return label + ": failed";
    if (const auto value = run.values[metric])
        label += ": " + qText(sweep::metricText(sweep::metricTable()[metric], *value));
    return run.status == RunStatus::CannotCope ? label + ", cannot cope" : label;
}

} // namespace

void openRunOfPoint(Workspace* workspace, const ExperimentModel* model, std::size_t point,
                    QWidget* parent, QPoint place) {
    const auto open = [workspace, model, point](int replicate) {
        tryOrTell(workspace,
                  [&] { emit workspace->studyWanted(Study(model->scenarioOf(point, replicate))); });
    };
    const auto& runs = model->results().runsOf(point);
    const sweep::Experiment& experiment = model->results().experiment();
    if (runs.empty()) {
        emit workspace->notice("That point has no run yet");
    } else if (experiment.replication.count == 1) {
        open(0);
    } else {
        auto* menu = new QMenu(parent);
        menu->setObjectName("replicates");
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->setStyleSheet("QMenu { menu-scrollable: 1 }");
        menu->addAction(menuText("Open a run of " + qText(experiment.pointName(point))))
            ->setEnabled(false);
        for (const sweep::RunRecordPtr& run : runs)
            menu->addAction(replicateLabel(*run, experiment), parent,
                            [open, replicate = run->replicate] { open(replicate); });
        QObject::connect(model, &ExperimentModel::reshaped, menu, &QMenu::close);
        menu->popup(place);
    }
}

} // namespace toroscope
