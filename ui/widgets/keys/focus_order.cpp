#include "ui/widgets/keys/focus_order.h"

#include <QLayout>
#include <QMainWindow>
#include <QSplitter>

#include <algorithm>

namespace toroscope {
namespace {

void collectLaidOut(const QLayout& layout, QList<QWidget*>& widgets) {
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        if (item->widget() != nullptr) widgets << item->widget();
        if (item->layout() != nullptr) collectLaidOut(*item->layout(), widgets);
    }
}

/// As its layout lists them, and any others in reading order.
QList<QWidget*> childrenInOrder(const QWidget& parent) {
    QList<QWidget*> ordered;
    if (parent.layout() != nullptr && qobject_cast<const QMainWindow*>(&parent) == nullptr)
        collectLaidOut(*parent.layout(), ordered);
    QList<QWidget*> others;
    for (QObject* each : parent.children())
        if (auto* child = qobject_cast<QWidget*>(each);
            child != nullptr && !child->isWindow() && !ordered.contains(child))
            others << child;
    std::ranges::stable_sort(
        others, {}, [](const QWidget* child) { return std::pair(child->y(), child->x()); });
    return ordered + others;
}

bool takesTab(const QWidget& widget) {
    return (widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr &&
           widget.isEnabled() && isInSight(widget);
}

void collectControls(const QWidget& parent, const QWidget* from, QList<QWidget*>& controls) {
    for (QWidget* child : childrenInOrder(parent)) {
        if (child == from || takesTab(*child)) controls << child;
        if (child->isVisible() || child->isAncestorOf(from))
            collectControls(*child, from, controls);
    }
}

/// All but `from`, starting beside it and going round.
QList<QWidget*> controlsAfter(const QWidget& window, const QWidget* from, bool forward) {
    QList<QWidget*> controls;
    collectControls(window, from, controls);
    if (!forward) std::ranges::reverse(controls);
    if (const auto place = std::ranges::find(controls, from); place != controls.end()) {
        std::ranges::rotate(controls, place);
        controls.removeFirst();
    }
    return controls;
}

const QWidget* paneHolding(const QWidget* widget) {
    while (widget != nullptr && !widget->isWindow() && !widget->parentWidget()->isWindow() &&
           qobject_cast<QSplitter*>(widget->parentWidget()) == nullptr)
        widget = widget->parentWidget();
    return widget;
}

} // namespace

bool isInSight(const QWidget& widget) {
    for (const QWidget* each = &widget; each != nullptr; each = each->parentWidget()) {
        if (each->size().isEmpty()) return false;
        if (each->isWindow()) break;
    }
    return widget.isVisible();
}

QWidget* nextControl(QWidget& window, const QWidget* from, bool forward) {
    return controlsAfter(window, from, forward).value(0);
}

QWidget* nextPane(QWidget& window, const QWidget* from, bool forward) {
    QList<QWidget*> controls = controlsAfter(window, from, forward);
    controls.removeIf([&](QWidget* each) { return paneHolding(each) == paneHolding(from); });
    if (controls.empty()) return nullptr;
    const QWidget* pane = paneHolding(controls.front());
    return *std::ranges::max_element(controls, {}, [pane](const QWidget* each) {
        return paneHolding(each) == pane ? each->width() * each->height() : 0;
    });
}

} // namespace toroscope
