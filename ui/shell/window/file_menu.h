#pragma once

#include "ui/widgets/qt_classes.h"

#include <QObject>

#include <functional>

namespace toroscope {

class Workspace;

/// Opening, saving, recent files and the examples.
class FileMenu : public QObject {
    Q_OBJECT

public:
    static constexpr auto kFirstSample = ":/samples/01-torus-or-multi-torus.toml";

    struct Commands {
        QMenu* menu = nullptr;
        QAction* importJobs = nullptr;
        QAction* save = nullptr;
        QAction* saveExperiment = nullptr;
        QList<QAction*> writingTheRun;
    };

    FileMenu(Workspace* workspace, QMenuBar* bar, QWidget* window);

    const Commands& commands() const { return m_commands; }

    void keepRecentFiles();
    /// A log and a topology file go together, also when one of them is open already.
    void open(const QString& path);
    /// One file; or a topology file and a log or a scenario, in either order.
    void openAll(const QStringList& paths);
    /// Goes ahead at once if nothing is unsaved, and otherwise if the user saves or discards it.
    void afterSaving(const std::function<void()>& proceed);
    /// The same, but an example with only its settings changed is not worth asking about.
    void beforeOpening(const std::function<void()>& proceed);

signals:
    /// The file that was opened or dropped is a lesson.
    void lessonChosen(const QString& path);
    void assignmentChosen(const QString& path);
    void experimentChosen(const QString& path);
    void experimentSaveWanted();
    void exportWanted();

private:
    void addExamples(QMenu* menu);
    void fillRecent(QMenu* menu);
    void remember();
    void chooseFiles();
    void importJobs(const QString& path);
    void openTogether(const QStringList& paths, const std::string& columns = {});
    void save(const std::function<void()>& then);
    void saveAs(const std::function<void()>& then);
    void write(const QString& path, const std::function<void()>& then);

    Workspace* m_workspace;
    QWidget* m_window;
    Commands m_commands;
};

} // namespace toroscope
