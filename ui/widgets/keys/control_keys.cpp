#include "ui/widgets/keys/control_keys.h"

#include "ui/model/qt_text.h"

#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTableView>
#include <QToolBar>
#include <QToolButton>
#include <QTreeView>

namespace toroscope {
namespace {

/// Null unless a click on a column's title sorts the control.
QHeaderView* sortingHeaderOf(const QWidget& control) {
    QHeaderView* header = nullptr;
    if (const auto* table = qobject_cast<const QTableView*>(&control))
        header = table->horizontalHeader();
    if (const auto* tree = qobject_cast<const QTreeView*>(&control)) header = tree->header();
    return header != nullptr && header->isSortIndicatorShown() ? header : nullptr;
}

void offerSortOrders(QHeaderView* header) {
    auto* menu = new QMenu(header);
    menu->setObjectName("sort menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int column = 0; column < header->count(); ++column) {
        const QString title = header->model()->headerData(column, Qt::Horizontal).toString();
        if (title.isEmpty() || header->isSectionHidden(column)) continue;
        const bool sorted = header->sortIndicatorSection() == column;
        const bool reverses = sorted && header->sortIndicatorOrder() == Qt::AscendingOrder;
        QAction* item = menu->addAction(menuText(title), header, [=] {
            header->setSortIndicator(column, reverses ? Qt::DescendingOrder : Qt::AscendingOrder);
        });
        item->setCheckable(true);
        item->setChecked(sorted);
    }
    menu->popup(header->mapToGlobal(header->rect().bottomLeft()));
}

/// What a pointer would be over: a list's current item, or else the middle.
std::pair<QWidget*, QPoint> spotOfFocus(QWidget& control) {
    const auto* list = qobject_cast<QAbstractItemView*>(&control);
    if (list == nullptr) return {&control, control.rect().center()};
    const QRect item = list->visualRect(list->currentIndex()) & list->viewport()->rect();
    return {list->viewport(), item.isEmpty() ? QPoint(-1, -1) : item.center()};
}

} // namespace

void suitToTab(QWidget& control) {
    if (auto* list = qobject_cast<QAbstractItemView*>(&control)) list->setTabKeyNavigation(false);
    if (auto* text = qobject_cast<QPlainTextEdit*>(&control)) text->setTabChangesFocus(true);
    // With its first button as its proxy, Tab skips the others.
    if (qobject_cast<QDialogButtonBox*>(&control) != nullptr) control.setFocusProxy(nullptr);
    auto* button = qobject_cast<QToolButton*>(&control);
    if (button == nullptr || qobject_cast<QToolBar*>(button->parent()) == nullptr) return;
    button->setFocusPolicy(Qt::TabFocus);
    if (button->objectName() == "qt_toolbar_ext_button") button->setAccessibleName("More controls");
}

bool controlWantsKey(const QWidget& control, const QKeyEvent& key) {
    if ((key.modifiers() & ~(Qt::KeypadModifier | Qt::ShiftModifier)) != Qt::NoModifier)
        return false;
    const bool isButton = qobject_cast<const QAbstractButton*>(&control) != nullptr;
    const auto* list = qobject_cast<const QAbstractItemView*>(&control);
    switch (key.key()) {
    case Qt::Key_Space:
        return isButton || list != nullptr || qobject_cast<const QComboBox*>(&control) != nullptr;
    case Qt::Key_Left:
    case Qt::Key_Right:
    case Qt::Key_Home: return !isButton && (control.focusPolicy() & Qt::TabFocus) != 0;
    default:
        return list != nullptr && key.key() < Qt::Key_Escape &&
               list->editTriggers().testFlag(QAbstractItemView::AnyKeyPressed) &&
               list->currentIndex().flags().testFlag(Qt::ItemIsEditable);
    }
}

bool actOnControl(QWidget& control, const QKeyEvent& key) {
    const QKeyCombination keys = key.keyCombination();
    if (keys == QKeyCombination(Qt::Key_Menu) || keys == (Qt::SHIFT | Qt::Key_F10)) {
        const auto [target, point] = spotOfFocus(control);
        QContextMenuEvent asking(QContextMenuEvent::Keyboard, point, target->mapToGlobal(point));
        QApplication::sendEvent(&control, &asking);
        return true;
    }
    if (keys == (Qt::SHIFT | Qt::Key_F1)) {
        const auto [target, point] = spotOfFocus(control);
        QHelpEvent asking(QEvent::ToolTip, point, target->mapToGlobal(point));
        QApplication::sendEvent(target, &asking);
        return true;
    }
    QHeaderView* header = keys == QKeyCombination(Qt::Key_O) ? sortingHeaderOf(control) : nullptr;
    if (header != nullptr) offerSortOrders(header);
    return header != nullptr;
}

} // namespace toroscope
