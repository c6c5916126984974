#include "ui/shell/window/save_key.h"

#include "ui/features/lesson/lesson_player.h"
#include "ui/features/puzzle/homework_book.h"
#include "ui/features/puzzle/homework_menu.h"
#include "ui/shell/window/pages.h"

#include <QAction>

namespace toroscope {

void addSaveKey(const Pages* pages, const LessonPlayer* player, const HomeworkMenu& homeworkMenu,
                const FileMenu::Commands& files) {
    const HomeworkBook* book = homeworkMenu.book();
    QAction* scenario = files.save;
    QAction* homework = homeworkMenu.saveCommand();
    QAction* experiment = files.saveExperiment;
    const auto follow = [=] {
        const bool experimenting = pages->page() == Pages::Page::Experiments;
        const bool answering = player->lesson() && !book->student().empty();
        const QAction* wanted = experimenting ? experiment : answering ? homework : scenario;
        experiment->setVisible(experimenting);
        for (QAction* action : {scenario, homework, experiment})
            action->setShortcut(action == wanted ? QKeySequence::Save : QKeySequence());
    };
    QObject::connect(pages, &Pages::turned, pages, follow);
    QObject::connect(player, &LessonPlayer::stepBegun, pages, follow);
    QObject::connect(player, &LessonPlayer::left, pages, follow);
    QObject::connect(book, &HomeworkBook::changed, pages, follow);
    QObject::connect(book, &HomeworkBook::replaced, pages, follow);
    follow();
}

} // namespace toroscope
