#include "tests/monkey/window_moves.h"

#include "tests/monkey/alarms.h"
#include "tests/monkey/hands.h"
#include "tests/monkey/sandbox.h"
#include "tests/monkey/widget_moves.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>
#include <QShortcut>

namespace toroscope::test {
namespace {

using MenuPath = QList<QPointer<QAction>>;

/// Opens each menu on the way, since one may fill or disable its items only then.
void followMenuPath(QWidget& top, const MenuPath& path) {
    for (const QPointer<QAction>& action : path) {
        if (!action || !action->isEnabled()) return;
        auto* bar = qobject_cast<QMenuBar*>(&top);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        if (bar != nullptr && action == path.front()) {
            bar->setActiveAction(action);
        } else if (menu != nullptr && menu->actions().contains(action)) {
            menu->setActiveAction(action);
            if (action->menu() == nullptr) return pressKeys(*menu, Qt::Key_Return);
        }
    }
}

void addMenuMoves(Moves& moves, QWidget& top, const QWidget& menu, const MenuPath& above,
                  const QString& title) {
    const QList<QAction*> actions = menu.actions();
    for (QAction* action : actions) {
        if (action->isSeparator() || !action->isVisible() || !action->isEnabled()) continue;
        const MenuPath path = above + MenuPath{action};
        const QString name = title + " > " + action->iconText();
        if (action->menu() != nullptr && !action->menu()->isEmpty()) {
            addMenuMoves(moves, top, *action->menu(), path, name);
        } else {
            // A long list, such as the examples, should not crowd out the rest.
            moves.push_back({name, &top, [&top, path](Random&) { followMenuPath(top, path); },
                             1.0 / static_cast<double>(actions.size() + 10)});
        }
    }
}

QStringList patternsOf(const QFileDialog& dialog) {
    static const QRegularExpression kPattern(R"(\*[.\w]*)");
    QStringList patterns;
    for (const QRegularExpressionMatch& match : kPattern.globalMatch(dialog.selectedNameFilter()))
        patterns << match.captured();
    return patterns;
}

} // namespace

Moves menuMoves(QWidget& menu) {
    Moves moves;
    addMenuMoves(moves, menu, menu, {}, "menu");
    return moves;
}

Moves keyMoves(QWidget& window) {
    QList<QKeySequence> all;
    for (const Qt::Key key :
         {Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Home, Qt::Key_End,
          Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Tab, Qt::Key_Backtab, Qt::Key_Return,
          Qt::Key_Space, Qt::Key_Escape, Qt::Key_Delete, Qt::Key_Plus, Qt::Key_Minus, Qt::Key_Menu})
        all << key << key;
    for (const QAction* action : window.findChildren<QAction*>())
        if (action->isEnabled()) all << action->shortcuts();
    for (const QShortcut* shortcut : window.findChildren<QShortcut*>())
        all << shortcut->keys();
    Moves moves;
    for (const QKeySequence& keys : all) {
        const auto press = [window = QPointer(&window), keys](Random& random) {
            // A file dialog must get no keys, so a run of them ends when any dialog opens.
            const QWidget* modal = QApplication::activeModalWidget();
            for (int times = random.chance(0.2) ? 4 : 1;
                 times > 0 && window && QApplication::activeModalWidget() == modal; --times)
                pressKeys(*window, keys[0]);
        };
        moves.push_back({"key " + keys.toString(), &window, press});
    }
    return moves;
}

Moves frameMoves(QWidget& window, const Sandbox& sandbox) {
    const auto resize = [&window](Random& random) {
        const QPoint corner = pointIn({200, 150, 1300, 750}, random);
        window.resize(corner.x(), corner.y());
    };
    const auto drop = [&window, &sandbox](Random& random) {
        const double kind = random.uniform();
        const QStringList paths =
            kind < 0.25  ? sandbox.filesToOpenTogether(random)
            : kind < 0.4 ? QStringList{sandbox.fileToOpen(random, {"*.conf", "*.yaml"})}
                         : QStringList{sandbox.fileToOpen(random)};
        tell("    " + paths.join(", "));
        Mouse(window).dropFiles(pointIn(window.rect(), random), paths);
    };
    Moves moves{{"resize", &window, resize}};
    if (window.acceptDrops()) moves.push_back({"drop", &window, drop, 1.5});
    return moves;
}

Move closingMove(QWidget& window) {
    return {"close " + nameOf(window), &window, [&window](Random&) { window.close(); }};
}

Move fileMove(QFileDialog& dialog, const Sandbox& sandbox) {
    return {"name a file for " + nameOf(dialog), &dialog, [&dialog, &sandbox](Random& random) {
                const bool namesTwo =
                    dialog.fileMode() == QFileDialog::ExistingFiles && random.chance(0.25);
                const QString path =
                    namesTwo ? '"' + sandbox.filesToOpenTogether(random).join(R"(" ")") + '"'
                    : dialog.acceptMode() == QFileDialog::AcceptSave
                        ? sandbox.fileToSave(random)
                        : sandbox.fileToOpen(random, patternsOf(dialog));
                tell("    " + path);
                auto& entry = *dialog.findChild<QLineEdit*>("fileNameEdit");
                entry.setFocus();
                entry.setText(path);
                pressKeys(dialog, Qt::Key_Return);
            }};
}

} // namespace toroscope::test
