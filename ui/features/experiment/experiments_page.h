#pragma once

#include "ui/widgets/qt_classes.h"
#include "ui/widgets/unsaved_work.h"

#include <QWidget>

#include <filesystem>

namespace toroscope {

class ExperimentForm;
class ExperimentModel;
class Workspace;

/// The Experiments workspace: a sweep's setup on the left, and its results on the right.
class ExperimentsPage : public QWidget, public UnsavedWork {
    Q_OBJECT

public:
    explicit ExperimentsPage(Workspace* workspace);

    ExperimentModel& model() { return *m_model; }
    /// A file that cannot be opened is reported, and changes nothing.
    void open(const std::filesystem::path& path);
    /// Asks for a file, unless the form has a mistake.
    void saveSetup();

    bool isUnsaved() const override;
    WorkDraft draft() const override;
    void afterSaving(const std::function<void()>& proceed) override;
    void recover(const std::filesystem::path& copy, const WorkLabel& label,
                 const Recovered& done) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeSetup();
    void choose(int row);
    void chooseCostRuns();
    void noteEdit();
    void offerLastSetup();
    void openLastSetup();
    void save(const std::function<void()>& then);
    /// With no `path`, the draft has no file.
    void markSaved(const std::filesystem::path& path);
    void showRemarks();

    Workspace* m_workspace;
    ExperimentModel* m_model;
    QComboBox* m_source;
    ExperimentForm* m_form;
    QLabel* m_remarks;
    std::filesystem::path m_path;
    bool m_unsaved = false;
    bool m_scenarioChanged = false; ///< since the draft was taken from it
};

} // namespace toroscope
