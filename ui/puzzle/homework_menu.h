#pragma once

#include <QObject>

#include <functional>

class QMenu;

namespace toroscope {

class HomeworkBook;
class Workspace;

/// The puzzle, and the commands for a student's homework file.
class HomeworkMenu : public QObject {
    Q_OBJECT

public:
    HomeworkMenu(Workspace* workspace, QMenu* menu, QWidget* window);

    bool hasUnsavedHomework() const;
    /// Goes ahead at once if no homework is unsaved, and otherwise if the user saves or discards
    /// it.
    void afterSaving(const std::function<void()>& proceed);

private:
    void openPuzzle();
    void start();
    void askName(const std::function<void(const std::string&)>& named);
    void open();
    void save(const std::function<void()>& then);
    void askToSave(const std::function<void()>& proceed);
    bool attempt(const std::function<void()>& work);

    Workspace* m_workspace;
    QWidget* m_window;
    HomeworkBook* m_book;
};

} // namespace toroscope
