#pragma once

#include "ui/model/palette.h"
#include "ui/shell/export/export_request.h"
#include "ui/shell/export/export_source.h"
#include "ui/widgets/qt_classes.h"

#include <QDialog>

namespace toroscope {

class Exporter;

/// Asks what to export, and shows the progress. It keeps its choices from one time to the next.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    explicit ExportDialog(const ExportSource& source);

    /// Opens it for the run on screen, or for the whole window if that shows no machine.
    void ask(bool showsMachine);
    void reject() override;

private:
    QWidget* makeForm();
    QWidget* makeLookChoice();
    void suitChoices();
    bool filmsAllocation() const;
    void setBusy(bool busy);
    void chooseFile();
    void askForPaper();
    void finish(const QString& path);
    /// With no extension.
    QString suggestedPath() const;
    /// Throws InputError.
    ExportRequest request() const;

    const ExportSource& m_source;
    Exporter* m_exporter;
    QFormLayout* m_form = nullptr;
    QComboBox* m_view;
    QComboBox* m_kind;
    QComboBox* m_subject;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QLineEdit* m_from;
    QLineEdit* m_to;
    QSpinBox* m_seconds;
    QSpinBox* m_rate;
    QLabel* m_message;
    QProgressBar* m_progress;
    QPushButton* m_go;
    QPushButton* m_forPaper;
    std::optional<Look> m_usualLook; ///< while the window is in the export's
    QString m_folder;                ///< of the last export
};

} // namespace toroscope
