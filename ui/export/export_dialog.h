#pragma once

#include "ui/export/export_request.h"
#include "ui/model/palette.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QProgressBar;
class QSpinBox;

namespace toroscope {

class Exporter;
class MainWindow;

/// Asks what to export, and shows the progress. It keeps its choices from one time to the next.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    explicit ExportDialog(MainWindow* window);

    /// Opens it for the run on screen.
    void ask();
    void reject() override;

private:
    QWidget* makeForm();
    QWidget* makeLookChoice();
    void suitChoices();
    void setBusy(bool busy);
    void chooseFile();
    /// Throws InputError.
    ExportRequest request() const;

    MainWindow* m_window;
    Exporter* m_exporter;
    QFormLayout* m_form = nullptr;
    QComboBox* m_view;
    QComboBox* m_kind;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QLineEdit* m_from;
    QLineEdit* m_to;
    QSpinBox* m_seconds;
    QSpinBox* m_rate;
    QLabel* m_message;
    QProgressBar* m_progress;
    QPushButton* m_go;
    std::optional<Look> m_usualLook; ///< while the window is in the export's
    QString m_folder;                ///< of the last export
};

} // namespace toroscope
