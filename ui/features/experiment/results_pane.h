#pragma once

#include "ui/features/experiment/experiment_plot.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <functional>

namespace toroscope {

class ExperimentModel;
class PlotView;
class Workspace;

/// What an experiment has found so far: as curves, as a table, and in pairs.
class ResultsPane : public QWidget {
public:
    /// `setUpCostRuns` puts an experiment that can be priced in the model.
    ResultsPane(Workspace* workspace, ExperimentModel* model, std::function<void()> setUpCostRuns);

private:
    struct Chart {
        PlotView* view = nullptr;
        std::vector<std::vector<std::size_t>> points;
    };

    QWidget* makeViewBar();
    PlotView* makeChart(Chart& chart, const QString& name);
    QWidget* makeTable();
    QWidget* makePairs();
    void fillChoosers();
    void fillHolders();
    void draw();
    void exportCsv(const QString& suggestion,
                   std::string (*text)(const sweep::Results&, const std::filesystem::path&));

    Workspace* m_workspace;
    ExperimentModel* m_model;
    QComboBox* m_metric = nullptr;
    QComboBox* m_against = nullptr;
    QComboBox* m_baseline = nullptr;
    QCheckBox* m_logX = nullptr;
    QCheckBox* m_logY = nullptr;
    QPushButton* m_export = nullptr;
    QLabel* m_verdict = nullptr;
    QHBoxLayout* m_holders = nullptr;
    Chart m_means;
    Chart m_differences;
    HeldLevels m_held;
    QString m_heldFor; ///< the variations and the axis that m_held was chosen for
};

} // namespace toroscope
