#include "ui/window/help_menu.h"

#include "ui/panels/html.h"
#include "ui/window/actions.h"

#include <QBoxLayout>
#include <QDialog>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QTextBrowser>

namespace toroscope {
namespace {

void collectKeys(const QMenu& menu, std::vector<QStringList>& rows) {
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr) collectKeys(*action->menu(), rows);
        if (action->shortcut().isEmpty()) continue;
        rows.push_back({action->iconText().section(':', 0, 0).toHtmlEscaped(),
                        "<b>" + action->shortcut().toString(QKeySequence::NativeText) + "</b>"});
    }
}

QString keysHtml(const QMenuBar& bar) {
    QString text = html::heading("In the 3D view") +
                   html::table({{"Orbit", "<b>drag, or arrow keys</b>"},
                                {"Pan", "<b>Shift and drag</b>"},
                                {"Zoom", "<b>scroll, or + and −</b>"},
                                {"Select a unit or a link", "<b>click</b>"},
                                {"Fly to a unit, or back out", "<b>double-click</b>"},
                                {"Explain, kill, fail or repair", "<b>right-click</b>"}});
    for (const QAction* title : bar.actions()) {
        std::vector<QStringList> rows;
        collectKeys(*title->menu(), rows);
        if (!rows.empty()) text += html::heading(title->iconText()) + html::table(rows);
    }
    return text;
}

void showKeys(QMainWindow* window) {
    auto* sheet = new QDialog(window);
    sheet->setObjectName("key sheet");
    sheet->setWindowTitle("Keys and mouse");
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    auto* text = new QTextBrowser;
    text->setHtml(keysHtml(*window->menuBar()));
    (new QVBoxLayout(sheet))->addWidget(text);
    sheet->resize(440, 620);
    sheet->open();
}

void showAbout(QWidget* window) {
    auto* about = new QMessageBox(
        QMessageBox::NoIcon, "About Toroscope",
        "<h3>Toroscope " TOROSCOPE_VERSION "</h3>"
        "<p>Explores how jobs are placed on mesh and torus supercomputers.</p>"
        "<p>The source is under the MIT licence. This program links Qt Charts, and so is "
        "distributed under the GNU GPL, version 3.</p>",
        QMessageBox::Close, window);
    about->setAttribute(Qt::WA_DeleteOnClose);
    about->open();
}

} // namespace

void addHelpMenu(QMainWindow* window) {
    QMenu* menu = window->menuBar()->addMenu("&Help");
    addCommand(menu, "keys", "Keys and mouse", {"F1"}, [window] { showKeys(window); });
    addCommand(menu, "about", "About Toroscope", {}, [window] { showAbout(window); });
}

} // namespace toroscope
