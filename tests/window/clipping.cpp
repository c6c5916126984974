#include "tests/window/clipping.h"

#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QStyleOptionComboBox>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>

#include <optional>

namespace toroscope::test {
namespace {

struct Lettering {
    QString text;
    QSize needed;
};

Lettering letteringOfChoice(const QComboBox& box) {
    QStyleOptionComboBox option;
    option.initFrom(&box);
    const QRect field = box.style()->subControlRect(QStyle::CC_ComboBox, &option,
                                                    QStyle::SC_ComboBoxEditField, &box);
    return {box.currentText(),
            {box.width() - field.width() + box.fontMetrics().horizontalAdvance(box.currentText()),
             box.fontMetrics().height()}};
}

std::optional<Lettering> letteringOf(const QWidget& widget) {
    if (const auto* label = qobject_cast<const QLabel*>(&widget)) {
        if (!label->wordWrap()) return Lettering{label->text(), label->minimumSizeHint()};
        return Lettering{label->text(), {0, label->heightForWidth(label->width())}};
    }
    // A push button's hint has a generous least width.
    if (const auto* button = qobject_cast<const QPushButton*>(&widget))
        return Lettering{button->text(),
                         button->fontMetrics().size(Qt::TextShowMnemonic, button->text()) +
                             QSize(4, 0)};
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget))
        return Lettering{button->text(), button->fontMetrics()
                                             .size(Qt::TextShowMnemonic, button->text())
                                             .boundedTo(button->sizeHint())};
    if (const auto* box = qobject_cast<const QComboBox*>(&widget)) return letteringOfChoice(*box);
    if (const auto* tabs = qobject_cast<const QTabBar*>(&widget))
        return Lettering{tabs->tabText(0), tabs->sizeHint()};
    return std::nullopt;
}

/// What can be scrolled to is not cut.
bool isCutByAParent(const QWidget& widget) {
    QRect place = widget.rect();
    for (const QWidget* child = &widget; !child->isWindow(); child = child->parentWidget()) {
        const QWidget* parent = child->parentWidget();
        place.translate(child->pos());
        if (const auto* area = qobject_cast<const QAbstractScrollArea*>(parent->parentWidget());
            area != nullptr && area->viewport() == parent)
            return place.right() > parent->width() && !area->horizontalScrollBar()->isVisible();
        if (!parent->rect().contains(place)) return true;
    }
    return false;
}

/// Only words of letters count, since a path or an id has to break somewhere.
QStringList brokenWordsIn(const QTextBrowser& panel) {
    QStringList broken;
    for (QTextBlock block = panel.document()->begin(); block.isValid(); block = block.next())
        for (int line = 1; line < block.layout()->lineCount(); ++line) {
            const int at = block.layout()->lineAt(line).textStart();
            const QString text = block.text();
            if (at < text.size() && text[at - 1].isLetter() && text[at].isLetter())
                broken << text.left(at).right(12) + '|' + text.mid(at, 12);
        }
    return broken;
}

QString extentText(QSize size) {
    return QString("%1x%2").arg(size.width()).arg(size.height());
}

} // namespace

std::vector<std::string> clippingIn(const QWidget& window, QSize room) {
    std::vector<std::string> faults;
    if (const QSize least = window.minimumSize(); least.boundedTo(room) != least)
        faults.push_back(("the window needs " + extentText(least)).toStdString());
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        // A splitter puts a closed pane out of sight without hiding it.
        if (!widget->isVisible() || widget->window() != &window ||
            widget->visibleRegion().isEmpty())
            continue;
        if (const auto* panel = qobject_cast<const QTextBrowser*>(widget))
            for (const QString& word : brokenWordsIn(*panel))
                faults.push_back(("'" + panel->objectName() + "' breaks " + word).toStdString());
        const auto lettering = letteringOf(*widget);
        if (!lettering || lettering->text.isEmpty()) continue;
        const QString name = QString("%1 '%2' (%3)")
                                 .arg(widget->metaObject()->className(), widget->objectName(),
                                      lettering->text.left(40));
        if (lettering->needed.boundedTo(widget->size()) != lettering->needed) {
            faults.push_back((name + " has " + extentText(widget->size()) + " and needs " +
                              extentText(lettering->needed))
                                 .toStdString());
        } else if (isCutByAParent(*widget)) {
            faults.push_back((name + " runs over an edge").toStdString());
        }
    }
    return faults;
}

} // namespace toroscope::test
