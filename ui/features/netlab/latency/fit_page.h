#pragma once

#include "ui/widgets/qt_classes.h"

#include <QTemporaryDir>
#include <QWidget>

#include <filesystem>
#include <optional>

namespace toroscope {

class Background;
class PlotView;
struct FitResult;

/// Fits α and β to a file of ping-pong measurements, asking whatever its titles leave unsaid.
class FitPage : public QWidget {
public:
    FitPage();

    /// Forgets what was said about the last file.
    void open(const std::filesystem::path& file);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QLayout* makeButtons();
    QWidget* makeForm();
    void openSample();
    void refresh();
    void showResult(const FitResult& result);

    std::filesystem::path m_file;
    std::optional<QTemporaryDir> m_sampleFolder;
    Background* m_background;
    QComboBox* m_sizeColumn = nullptr;
    QComboBox* m_sizeUnit = nullptr;
    QComboBox* m_timeColumn = nullptr;
    QComboBox* m_timeUnit = nullptr;
    QComboBox* m_trip = nullptr;
    QComboBox* m_weighting = nullptr;
    QLineEdit* m_mostBytes = nullptr;
    QWidget* m_form;
    QLabel* m_problem;
    QTextBrowser* m_text;
    PlotView* m_plot;
};

} // namespace toroscope
