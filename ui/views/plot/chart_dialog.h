#pragma once

#include "ui/views/plot/chart_file.h"
#include "ui/widgets/qt_classes.h"

#include <QDialog>

namespace toroscope {

/// Asks for a chart's size and units, shows how it will look, and saves it. Every chart of a window
/// starts from the choices that the last was saved with. It deletes itself when closed.
class ChartDialog : public QDialog {
    Q_OBJECT

public:
    /// `suggestion` is a file's name or path, with no extension.
    ChartDialog(SavableChart chart, QString suggestion, QWidget* parent);

signals:
    void saved(const QString& path);

private:
    QLayout* makeSizeRow();
    QLayout* makeForm();
    QLayout* makeCaption();
    void showPage(const ChartPage& page);
    ChartFormat format() const;
    void refresh();
    void chooseFile();
    void saveAs(const QString& path);

    SavableChart m_chart;
    QString m_suggestion;
    LengthUnit m_shownUnit{}; ///< of the width and the height
    QComboBox* m_preset;
    QDoubleSpinBox* m_width;
    QDoubleSpinBox* m_height;
    QComboBox* m_unit;
    QSpinBox* m_dpi;
    QDoubleSpinBox* m_textPoints;
    QComboBox* m_time;
    QComboBox* m_shares;
    QComboBox* m_captionPlace;
    QCheckBox* m_onWhite;
    QComboBox* m_kind;
    QLabel* m_proof;
    QLabel* m_message;
    QPushButton* m_save = nullptr;
};

} // namespace toroscope
