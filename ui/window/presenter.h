#pragma once

#include "ui/worker/messages.h"

#include <QWidget>

class QAction;
class QLabel;
class QMainWindow;
class QMenu;
class QSplitter;

namespace toroscope {

class Pages;
class Workspace;

/// Presenter mode: the whole screen and larger text for the machine, and for any widget whose
/// property "presented" is true. PageDown and PageUp turn that one's pages, or with none, step
/// from one decision to the next.
class Presenter : public QObject {
    Q_OBJECT

public:
    /// The window's central widget must have a box layout, which gets a caption.
    Presenter(Workspace* workspace, QMainWindow* window, QMenu* menu);
    ~Presenter() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void enter();
    void leave();
    void arrange();
    void fitType();
    QList<QWidget*> presentedWidgets() const;
    bool takeKey(QEvent& event);
    void turnPage(Direction direction);
    void writeCaption();

    Workspace* m_workspace;
    QMainWindow* m_window;
    Pages* m_pages;
    QAction* m_presenting;
    QAction* m_charts;
    QLabel* m_caption;
    std::vector<std::pair<QSplitter*, QByteArray>> m_usualSplits;
    QList<QWidget*> m_hiddenDocks;
    Qt::WindowStates m_usualState;
};

} // namespace toroscope
