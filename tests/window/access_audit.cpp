#include "tests/window/access_audit.h"

#include "ui/widgets/keys/focus_order.h"
#include "ui/widgets/keys/mnemonics.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QProgressBar>
#include <QRegularExpression>
#include <QShortcut>
#include <QSlider>
#include <QTabBar>
#include <QTableWidget>
#include <QTest>

#include <algorithm>
#include <array>
#include <map>
#include <typeinfo>

namespace toroscope::test {
namespace {

template <typename... Kinds>
bool isOneOf(const QObject* object) {
    return (... || (qobject_cast<const Kinds*>(object) != nullptr));
}

std::string whereIs(const QWidget& widget) {
    QString path = widget.metaObject()->className();
    for (const QWidget* each = &widget; each != nullptr; each = each->parentWidget())
        if (!each->objectName().isEmpty()) path += " < " + each->objectName();
    return path.toStdString() + " (" + typeid(widget).name() + ')';
}

bool isControl(const QWidget& widget) {
    const bool partOfOne = widget.focusProxy() != nullptr || isOneOf<QHeaderView>(&widget) ||
                           isOneOf<QLineEdit, QTabBar, QComboBox>(widget.parent()) ||
                           widget.inherits("QTableCornerButton");
    return !partOfOne && ((widget.focusPolicy() & Qt::TabFocus) != 0 ||
                          isOneOf<QAbstractButton, QAbstractScrollArea, QAbstractSpinBox, QComboBox,
                                  QLineEdit, QSlider, QTabBar>(&widget));
}

/// One of our own classes, which holds nothing and so must paint.
bool isPicture(const QWidget& widget) {
    const QMetaObject* qtBase = widget.metaObject();
    while (QByteArray(qtBase->className()).startsWith("toroscope"))
        qtBase = qtBase->superClass();
    return qtBase == &QWidget::staticMetaObject && widget.findChild<QWidget*>() == nullptr &&
           QByteArray(typeid(widget).name()).contains("toroscope") &&
           !widget.testAttribute(Qt::WA_TransparentForMouseEvents);
}

QString spokenNameOf(QWidget& widget) {
    QAccessibleInterface* face = QAccessible::queryAccessibleInterface(&widget);
    for (const auto& [label, relation] : face->relations(QAccessible::Label))
        if (isOneOf<QLabel>(label->object())) return label->text(QAccessible::Name);
    // On Linux, Qt gives a combo box's value as its name.
    if (isOneOf<QComboBox>(&widget)) return widget.accessibleName();
    if (const auto* bar = qobject_cast<QTabBar*>(&widget); bar != nullptr && bar->count() > 0)
        return face->child(bar->currentIndex())->text(QAccessible::Name);
    return face->text(QAccessible::Name);
}

/// Arrow keys move within a group, a mnemonic needs no focus, and cells may be controls.
bool hasAnotherWayIn(const QWidget& widget) {
    if (const auto* table = qobject_cast<const QTableWidget*>(&widget))
        return table->cellWidget(0, 0) != nullptr;
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    return button != nullptr &&
           (!button->shortcut().isEmpty() ||
            ((button->autoExclusive() || button->group() != nullptr) && !button->isChecked()));
}

using KeyOwners = std::map<QString, QStringList>;

void auditMenu(const QWidget& menu, KeyOwners& owners, std::set<std::string>& faults) {
    QStringList texts;
    for (const QAction* action : menu.actions()) {
        if (action->isSeparator() || !action->isVisible()) continue;
        texts << action->text();
        owners[action->shortcut().toString()] << action->text();
        if (action->menu() != nullptr && action->isEnabled())
            auditMenu(*action->menu(), owners, faults);
    }
    std::set<QKeySequence> letters{QKeySequence()};
    for (const QString& text : isOneOf<QMenu>(&menu) ? withMnemonics(texts) : texts) {
        if (!letters.insert(QKeySequence::mnemonic(text)).second)
            faults.insert("no mnemonic of its own: " + text.toStdString());
        if (isOneOf<QMenuBar>(&menu)) owners[QKeySequence::mnemonic(text).toString()] << text;
    }
}

void auditKeys(const QList<QWidget*>& widgets, std::set<std::string>& faults) {
    KeyOwners owners;
    for (const QWidget* widget : widgets) {
        const QString where = QString::fromStdString(whereIs(*widget));
        if (isOneOf<QMenuBar>(widget)) auditMenu(*widget, owners, faults);
        if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
            owners[button->shortcut().toString()] << where;
        if (const auto* label = qobject_cast<const QLabel*>(widget); label && label->buddy())
            owners[QKeySequence::mnemonic(label->text()).toString()] << where;
        for (const auto* shortcut : widget->findChildren<QShortcut*>(Qt::FindDirectChildrenOnly))
            if (shortcut->context() != Qt::WidgetShortcut)
                owners[shortcut->key().toString()] << where;
    }
    for (const auto& [keys, who] : owners)
        if (!keys.isEmpty() && who.size() > 1)
            faults.insert((keys + " is given to " + who.join(" and ")).toStdString());
}

} // namespace

std::vector<QWidget*> tabRound(Qt::KeyboardModifiers modifiers) {
    constexpr int kMostPresses = 400;
    std::vector<QWidget*> visited;
    for (int press = 0; press < kMostPresses; ++press) {
        // On a busy machine, the display may still be handing the focus to a new dialog.
        if (!QTest::qWaitFor([] { return QApplication::activeWindow() != nullptr; })) break;
        QWidget* from = QApplication::focusWidget();
        QTest::keyClick(from != nullptr ? from : QApplication::activeWindow(), Qt::Key_Tab,
                        modifiers);
        QWidget* to = QApplication::focusWidget();
        if (!visited.empty() && to == visited.back()) continue; // going through its links
        if (std::ranges::count(visited, to) > 0) break;
        visited.push_back(to);
    }
    return visited;
}

std::set<std::string> accessFaultsOf(QWidget& window) {
    static const QRegularExpression kWord(R"(\p{L}\p{L})");
    QList<QWidget*> widgets = window.findChildren<QWidget*>();
    widgets.removeIf([&](QWidget* each) { return each->window() != &window || !isInSight(*each); });
    std::set<std::string> faults;
    auditKeys(widgets, faults);
    // A trap shows as the controls beyond it.
    const std::array rounds{tabRound(), tabRound(Qt::ShiftModifier)};
    for (QWidget* widget : widgets) {
        const bool control = isControl(*widget);
        if ((control || isPicture(*widget) || isOneOf<QProgressBar>(widget)) &&
            !spokenNameOf(*widget).contains(kWord))
            faults.insert("no name: " + whereIs(*widget));
        if (isPicture(*widget) &&
            QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Description).isEmpty())
            faults.insert("no description: " + whereIs(*widget));
        if (!control || !widget->isEnabled() || hasAnotherWayIn(*widget)) continue;
        for (const auto& round : rounds)
            if (std::ranges::count(round, widget) == 0)
                faults.insert("Tab misses: " + whereIs(*widget));
    }
    return faults;
}

} // namespace toroscope::test
