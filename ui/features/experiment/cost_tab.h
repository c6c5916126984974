#pragma once

#include "core/studies/cost/cable_study.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <functional>
#include <optional>
#include <vector>

namespace toroscope {

class ExperimentModel;
class PlotView;
class Workspace;

/// Is the multi-torus worth its cables? Prices the model's results anew at every keystroke.
class CostTab : public QWidget {
public:
    /// `setUp` puts an experiment that can be priced in the model.
    CostTab(Workspace* workspace, ExperimentModel* model, std::function<void()> setUp);

private:
    QLayout* makePriceRow();
    /// Marks each entry that cannot be read, and throws InputError for the first.
    cost::Prices typedPrices();
    void refresh();

    Workspace* m_workspace;
    ExperimentModel* m_model;
    std::vector<QLineEdit*> m_entries; ///< in the order of kPriceFields
    QLabel* m_examples;
    QLabel* m_verdict;
    QPushButton* m_setUp;
    QPushButton* m_export = nullptr;
    PlotView* m_chart;
    std::optional<cost::CableStudy> m_study;
};

} // namespace toroscope
