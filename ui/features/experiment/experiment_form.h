#pragma once

#include "core/studies/experiment/experiment.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <vector>

namespace toroscope {

class ExperimentModel;
class VariationEditor;

/// Edits the model's draft: its log, what varies, and how often each point is run.
class ExperimentForm : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentForm(ExperimentModel* model);

    /// Why what is typed is no experiment; empty if it is one.
    const QString& mistake() const { return m_mistake; }
    /// Keeps all that is typed, but starts from another scenario.
    void rebase(const Scenario& base);

signals:
    void checked();
    /// The user has changed the draft.
    void edited();

private:
    void addLogRow(QBoxLayout* layout);
    void addRepeatRows(QBoxLayout* layout);
    void load();
    void addEditor(const sweep::Variation& variation);
    void addAnother();
    void setWorkload(const std::string& workload);
    void commit();
    void apply();
    void describe();

    ExperimentModel* m_model;
    sweep::Experiment m_start; ///< all that the controls do not hold
    QString m_mistake;
    bool m_loading = false;
    QLabel* m_description;
    QLabel* m_fixed;
    QLabel* m_log = nullptr;
    QLabel* m_advice = nullptr;
    QPushButton* m_synthetic = nullptr;
    QVBoxLayout* m_editorRows;
    std::vector<VariationEditor*> m_editors;
    QSpinBox* m_count = nullptr;
    QComboBox* m_over = nullptr;
    QCheckBox* m_stopEarly = nullptr;
    QDoubleSpinBox* m_within = nullptr;
};

/// Throws InputError if it has too many points.
void requireFitForWindow(const sweep::Experiment& experiment);

} // namespace toroscope
