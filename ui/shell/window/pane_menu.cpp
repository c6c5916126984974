#include "ui/shell/window/pane_menu.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/keys/focus_order.h"
#include "ui/widgets/keys/keyboard_navigation.h"

#include <QSplitter>

#include <algorithm>

namespace toroscope {
namespace {

/// Takes the room from the largest other pane, or gives it back, first to one that has collapsed.
bool resizeWithin(QSplitter& splitter, int pane, int pixels) {
    QList<int> sizes = splitter.sizes();
    const auto worth = [&](int index) {
        return std::pair(pixels < 0 && sizes[index] == 0, sizes[index]);
    };
    int other = -1;
    for (int index = 0; index < splitter.count(); ++index)
        if (index != pane && splitter.widget(index)->isVisible() &&
            (other < 0 || worth(index) > worth(other)))
            other = index;
    if (other < 0) return false;
    // A size of 0 would collapse it.
    const int change = pixels > 0 ? std::min(pixels, std::max(sizes[other] - 1, 0))
                                  : std::max(pixels, std::min(1 - sizes[pane], 0));
    sizes[pane] += change;
    sizes[other] -= change;
    splitter.setSizes(sizes);
    emit splitter.splitterMoved(0, pane); // as after a drag
    return true;
}

void resizePaneOf(QWidget* control, Qt::Orientation orientation, int pixels) {
    for (QWidget* pane = control; pane != nullptr; pane = pane->parentWidget()) {
        auto* splitter = qobject_cast<QSplitter*>(pane->parentWidget());
        if (splitter != nullptr && splitter->orientation() == orientation &&
            resizeWithin(*splitter, splitter->indexOf(pane), pixels))
            return;
    }
}

} // namespace

void addPaneMenu(QMenu* parent, QWidget* window, KeyboardNavigation* manners) {
    constexpr int kPaneStep = 40;
    QMenu* menu = parent->addMenu("Panes");
    const auto moving = [=](bool forward) {
        return [=] { manners->moveFocusTo(nextPane(*window, manners->place(), forward), forward); };
    };
    const auto resizing = [=](Qt::Orientation orientation, int pixels) {
        return [=] { resizePaneOf(manners->place(), orientation, pixels); };
    };
    addCommand(menu, "next pane", "Next pane", {"F6"}, moving(true));
    addCommand(menu, "previous pane", "Previous pane", {"Shift+F6"}, moving(false));
    menu->addSeparator();
    addCommand(menu, "pane wider", "Wider", {"Ctrl+Shift+Right"},
               resizing(Qt::Horizontal, kPaneStep));
    addCommand(menu, "pane narrower", "Narrower", {"Ctrl+Shift+Left"},
               resizing(Qt::Horizontal, -kPaneStep));
    addCommand(menu, "pane taller", "Taller", {"Ctrl+Shift+Up"}, resizing(Qt::Vertical, kPaneStep));
    addCommand(menu, "pane shorter", "Shorter", {"Ctrl+Shift+Down"},
               resizing(Qt::Vertical, -kPaneStep));
}

} // namespace toroscope
