#include "ui/widgets/keys/keyboard_navigation.h"

#include "ui/widgets/keys/control_keys.h"
#include "ui/widgets/keys/focus_order.h"
#include "ui/widgets/keys/focus_ring.h"
#include "ui/widgets/keys/mnemonics.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollArea>

namespace toroscope {

KeyboardNavigation::KeyboardNavigation(QWidget* window) : QObject(window), m_window(window) {
    qApp->installEventFilter(this);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) {
        if (now != nullptr && now->window() == m_window) m_lastFocus = now;
        placeRing();
    });
}

KeyboardNavigation::~KeyboardNavigation() {
    delete m_ring;
}

QWidget* KeyboardNavigation::place() const {
    return m_window->focusWidget() != nullptr ? m_window->focusWidget() : m_lastFocus.data();
}

void KeyboardNavigation::moveFocusTo(QWidget* control, bool forward) {
    if (control == nullptr) return;
    control->setFocus(forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    for (QWidget* holder = control->parentWidget(); holder != nullptr;
         holder = holder->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(holder)) area->ensureWidgetVisible(control);
    setKeysLead(true);
}

bool KeyboardNavigation::isOurs(const QWidget* widget) const {
    while (widget != nullptr && widget != m_window)
        widget = widget->parentWidget();
    return widget != nullptr;
}

bool KeyboardNavigation::eventFilter(QObject* watched, QEvent* event) {
    if (!watched->isWidgetType()) return false;
    auto* widget = static_cast<QWidget*>(watched);
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        // A KeyPointer's clicks are not the mouse's.
        if (!event->spontaneous()) break;
        m_typedLast = false;
        setKeysLead(false);
        break;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
        return isOurs(widget) && takeKey(*widget, *static_cast<QKeyEvent*>(event));
    case QEvent::ContextMenu:
        // Systems differ in which keys they send this for, so `actOnControl` sends it instead.
        return event->spontaneous() && isOurs(widget) &&
               static_cast<QContextMenuEvent*>(event)->reason() == QContextMenuEvent::Keyboard;
    case QEvent::Show:
        suitToTab(*widget);
        if (auto* menu = qobject_cast<QMenu*>(widget); menu != nullptr && m_typedLast)
            lendMnemonics(*menu);
        break;
    case QEvent::Move:
    case QEvent::Resize:
        if (m_keysLead && widget->isAncestorOf(QApplication::focusWidget())) placeRing();
        break;
    default: break;
    }
    return false;
}

bool KeyboardNavigation::takeKey(QWidget& control, QKeyEvent& key) {
    m_typedLast = true;
    if (key.key() == Qt::Key_Tab || key.key() == Qt::Key_Backtab) setKeysLead(true);
    if (!control.hasFocus() || control.window()->windowType() == Qt::Popup) return false;
    const bool wanted = m_keysLead && controlWantsKey(control, key);
    if (key.type() == QEvent::ShortcutOverride) {
        if (wanted) key.accept();
        return wanted;
    }
    if (auto* list = qobject_cast<QAbstractItemView*>(&control);
        list != nullptr && wanted && key.key() == Qt::Key_Space && list->currentIndex().isValid())
        emit list->clicked(list->currentIndex());
    return actOnControl(control, key);
}

void KeyboardNavigation::setKeysLead(bool lead) {
    if (std::exchange(m_keysLead, lead) != lead) placeRing();
}

void KeyboardNavigation::placeRing() {
    QWidget* control = QApplication::focusWidget();
    const bool ringed = m_keysLead && isOurs(control) && !control->isWindow() &&
                        control->window()->windowType() != Qt::Popup && isInSight(*control);
    if (m_ring != nullptr && (!ringed || m_ring->parentWidget() != control->window())) {
        m_ring->hide();
        std::exchange(m_ring, nullptr)->deleteLater();
    }
    if (!ringed) return;
    if (m_ring == nullptr) m_ring = new FocusRing(control->window());
    static_cast<FocusRing*>(m_ring.data())->surround(*control);
}

} // namespace toroscope
