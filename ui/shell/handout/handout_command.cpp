#include "ui/shell/handout/handout_command.h"

#include "core/base/cancelled.h"
#include "core/base/files.h"
#include "ui/features/lesson/lesson_menu.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/shell/export/export_source.h"
#include "ui/shell/handout/handout_export.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/problems.h"

#include <QProgressDialog>
#include <QTimer>

namespace toroscope {
namespace {

void saveHandout(const Handout& handout, const std::filesystem::path& path,
                 const ExportSource& source, const UnseenWindowMaker& makeWindow) {
    if (isAnyOf(path, handout.inputs)) throw WriteError(path, "the lesson is read from it");
    checkWritable(path);
    QProgressDialog dialog("Drawing every step…", "Cancel", 0, 0, &source.window);
    dialog.setObjectName("handout progress");
    dialog.setWindowTitle("Export");
    dialog.setWindowModality(Qt::ApplicationModal);
    dialog.setAutoReset(false);
    dialog.show();
    try {
        writeAtomically(path, exportHandout(handout, path, *makeWindow(), [&](int done, int steps) {
                            if (dialog.wasCanceled()) throw Cancelled();
                            dialog.setMaximum(steps);
                            dialog.setValue(done);
                        }));
    } catch (const Cancelled&) {
        return;
    }
    emit source.workspace.notice("Saved " + pathText(path));
}

void offerHandout(const Handout& handout, bool forMoodle, const ExportSource& source,
                  const UnseenWindowMaker& makeWindow) {
    const QString name =
        qText(handout.assignment.empty() ? handout.tasks.front().name() : handout.assignment);
    const auto save = [handout, &source, makeWindow](const QString& path) {
        // The export runs the event loop, which the file chooser must have left by then.
        QTimer::singleShot(0, &source.window, [=, &source] {
            tryOrTell(&source.workspace,
                      [&] { saveHandout(handout, pathOf(path), source, makeWindow); });
        });
    };
    if (forMoodle) {
        chooseFileToSave(&source.window, "Export the questions for Moodle", name + ".xml",
                         "Moodle XML (*.xml)", save);
    } else {
        chooseFileToSave(&source.window, "Export as a web page", name + ".html",
                         "Web pages (*.html)", save);
    }
}

} // namespace

QAction* addHandoutCommand(const ExportSource& source, const LessonMenu& lessons,
                           const UnseenWindowMaker& makeWindow) {
    const auto begin = [&source, &lessons, makeWindow](bool forMoodle) {
        const auto offer = [=, &source](const std::function<Handout()>& read) {
            tryOrTell(&source.workspace,
                      [&] { offerHandout(read(), forMoodle, source, makeWindow); });
        };
        if (const LessonPtr lesson = lessons.player().lesson())
            return offer([&] { return handoutOf(*lesson); });
        chooseFileToOpen(&source.window, "Choose a lesson or an assignment to export",
                         "Lessons and assignments (*.toml)", [offer](const QString& path) {
                             offer([&] { return openHandout(pathOf(path)); });
                         });
    };
    QMenu* menu = lessons.menu()->addMenu("E&xport");
    menu->setObjectName("export handout");
    menu->setToolTipsVisible(true);
    addCommand(
        menu, "export web page", "As a &web page…", {}, [begin] { begin(false); },
        "Save the open lesson, or a lesson or an assignment that you choose, as one page that "
        "works on any laptop or phone");
    addCommand(
        menu, "export moodle", "As &Moodle questions…", {}, [begin] { begin(true); },
        "Save the questions of the open lesson, or of a file that you choose, as Moodle XML");
    return menu->menuAction();
}

} // namespace toroscope
