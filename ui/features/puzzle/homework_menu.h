#pragma once

#include "ui/widgets/qt_classes.h"
#include "ui/widgets/unsaved_work.h"

#include <QObject>
#include <QPointer>

#include <functional>

namespace toroscope {

class HomeworkBook;
class LessonMenu;
class PuzzleDialog;
struct PuzzleLevel;
class Workspace;

/// The puzzle, and the commands for a student's homework file.
class HomeworkMenu : public QObject, public UnsavedWork {
    Q_OBJECT

public:
    HomeworkMenu(Workspace* workspace, LessonMenu* lessons, QWidget* window);

    HomeworkBook* book() const { return m_book; }
    QAction* puzzleCommand() const { return m_puzzle; }
    QAction* saveCommand() const { return m_save; }

    void openOwnPuzzle(const PuzzleLevel& level);

    bool isUnsaved() const override;
    WorkDraft draft() const override;
    void afterSaving(const std::function<void()>& proceed) override;
    void recover(const std::filesystem::path& copy, const WorkLabel& label,
                 const Recovered& done) override;

private:
    void followLessons(LessonMenu* lessons);
    void openPuzzle();
    void start();
    void askName(const std::function<void(const std::string&)>& named);
    void open();
    void save(const std::function<void()>& then);
    void askToSave(bool unsaved, const std::function<void()>& proceed);

    Workspace* m_workspace;
    QWidget* m_window;
    HomeworkBook* m_book;
    QAction* m_puzzle = nullptr;
    QAction* m_save = nullptr;
    QPointer<PuzzleDialog> m_dialog;
};

} // namespace toroscope
