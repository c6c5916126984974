#include "ui/shell/window/help_menu.h"

#include "ui/features/help/about_box.h"
#include "ui/features/help/key_sheet.h"
#include "ui/features/help/manual_viewer.h"
#include "ui/widgets/actions.h"

#include <QCoreApplication>
#include <QMainWindow>
#include <QMenuBar>
#include <QPointer>

namespace toroscope {

void addHelpMenu(QMainWindow* window) {
    QMenu* menu = window->menuBar()->addMenu("&Help");
    addCommand(menu, "keys", "Keys and mouse", {"F1"}, [window] { showKeySheet(window); });
    addCommand(menu, "manual", "Manual", {}, [window, open = QPointer<QWidget>()]() mutable {
        if (open.isNull()) {
            open = showManual(window, manualFolderFor(QCoreApplication::applicationDirPath()));
        } else {
            open->raise();
            open->activateWindow();
        }
    });
    addCommand(menu, "about", "About Toroscope", {}, [window] { showAboutBox(window); });
}

} // namespace toroscope
