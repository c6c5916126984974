#pragma once

#include "ui/model/workspace.h"

#include <QMainWindow>

namespace toroscope {

class Banner;
class FileMenu;
class KeyManners;
class LayoutMemory;
class Pages;

/// Lays the parts of the window out round one Workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return m_workspace; }
    /// Recalls the last layout, and keeps this one and the files that are opened.
    void rememberUser();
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
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeLeftSide(QMenu* viewMenu);
    QWidget* makePanels(const QList<QAction*>& failureTools);
    QWidget* makeBottom(QMenu* runMenu, QMenu* viewMenu);
    void addPages(QWidget* machine, const QList<QMenu*>& machineMenus);
    void followSession();

    Workspace m_workspace;
    Banner* m_banner;
    FileMenu* m_files;
    KeyManners* m_keys = nullptr;
    Pages* m_pages = nullptr;
    LayoutMemory* m_layoutMemory = nullptr;
    bool m_mayClose = false;
};

} // namespace toroscope
