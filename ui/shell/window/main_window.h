#pragma once

#include "ui/model/workspace.h"
#include "ui/shell/window/window_parts.h"
#include "ui/widgets/file_chooser.h"

#include <QMainWindow>

#include <memory>
#include <vector>

namespace toroscope {

class AssignmentMenu;
class Banner;
class ExportDialog;
class FileMenu;
class HomeworkMenu;
class KeyboardNavigation;
class LayoutMemory;
class Recovery;
class UnsavedWork;
struct ExportSource;

/// Lays the parts of the window out round one Workspace.
class MainWindow : public QMainWindow, public GuardedFiles {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return m_workspace; }
    LessonMenu& lessons() const { return *m_parts.lessons; }
    AssignmentMenu& assignments() const { return *m_assignments; }
    const ExportSource& exportSource() const { return *m_exportSource; }
    /// In the order of their kinds. A workspace that has not been shown yet has none.
    const std::vector<UnsavedWork*>& work() const { return m_work; }
    void openExperiment(const QString& path);
    /// From now on, copies of unsaved work are kept against a crash.
    Recovery& keepCopiesIn(const QString& folder);
    /// Recalls the last layout, and keeps this one and the files that are opened.
    void rememberUser();
    /// Too low for both the panels and the charts.
    bool isLow() const { return height() < 600; }
    /// Whether the worker, the panels and the charts have all caught up with what was asked.
    bool isSettled() const;
    /// Ends every glide, and brings every picture to its best.
    void finishPictures();
    /// The window with every picture at its best.
    QImage picture();

signals:
    /// For good: nothing is left to ask about.
    void closed();

protected:
    bool focusNextPrevChild(bool next) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPages(QWidget* machine, const QList<QMenu*>& machineMenus);
    void addHomework();
    void followSession();
    void addExport();
    /// Guards its files, asks about it on closing, and keeps its copies.
    void adopt(UnsavedWork* work);

    Workspace m_workspace;
    Banner* m_banner;
    FileMenu* m_files;
    HomeworkMenu* m_homework = nullptr;
    AssignmentMenu* m_assignments = nullptr;
    KeyboardNavigation* m_keys = nullptr;
    WindowParts m_parts;
    std::vector<UnsavedWork*> m_work;
    std::unique_ptr<ExportSource> m_exportSource;
    ExportDialog* m_exportDialog = nullptr;
    Recovery* m_recovery = nullptr;
    LayoutMemory* m_layoutMemory = nullptr;
    bool m_mayClose = false;
    bool m_wasLow = false;
};

} // namespace toroscope
