#pragma once

#include "ui/model/worker/messages.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class Workspace;
struct WindowParts;

/// Presenter mode: the whole screen and larger text for the machine. PageDown and PageUp turn the
/// pages of a widget that is presented, or with none, step from one decision to the next.
class Presenter : public QObject {
    Q_OBJECT

public:
    /// The window's central widget must have a box layout, which gets a caption.
    Presenter(Workspace* workspace, QMainWindow* window, const WindowParts& parts, QMenu* menu);
    ~Presenter() override;

    QAction* command() const { return m_presenting; }
    /// The widget must live as long as the window.
    void setPresented(QWidget* widget, bool presented);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void enter();
    void leave();
    void arrange();
    void fitType();
    bool takeKey(QEvent& event);
    void turnPage(Direction direction);
    void writeCaption();

    Workspace* m_workspace;
    QMainWindow* m_window;
    const WindowParts& m_parts;
    QAction* m_presenting;
    QAction* m_charts;
    QLabel* m_caption;
    QList<QWidget*> m_presented;
    QWidget* m_hiddenDock = nullptr;
    Qt::WindowStates m_usualState;
    bool m_isOn = false; ///< also once the action has gone with its menu
};

} // namespace toroscope
