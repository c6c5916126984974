#pragma once

#include <QObject>

namespace toroscope {

class Background;
class Workspace;

/// Saves the shown run's workload as SWF, off the GUI thread.
class SwfExport : public QObject {
public:
    SwfExport(Workspace* workspace, QWidget* window);

    /// Asks for the file's name.
    void begin();

private:
    void write(const QString& name);

    Workspace* m_workspace;
    QWidget* m_window;
    Background* m_background;
};

} // namespace toroscope
