#include "tests/monkey/widget_moves.h"

#include "tests/monkey/alarms.h"
#include "tests/monkey/hands.h"
#include "tests/monkey/sandbox.h"
#include "tests/monkey/texts.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSlider>
#include <QApplication>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSpinBox>
#include <QSplitterHandle>
#include <QTabBar>
#include <QTextBlock>
#include <QTextEdit>

#include <algorithm>
#include <array>
#include <optional>
#include <typeinfo>

namespace toroscope::test {
namespace {

QPoint visiblePointOf(const QWidget& widget, Random& random) {
    const QRect seen = widget.visibleRegion().boundingRect();
    return seen.isEmpty() ? QPoint() : pointIn(seen, random);
}

Qt::KeyboardModifiers anyModifier(Random& random) {
    if (random.chance(0.75)) return {};
    return random.chance(0.5) ? Qt::ShiftModifier : Qt::ControlModifier;
}

void useButton(QAbstractButton& button, Random& random) {
    // A check box may be far wider than its text, and takes no clicks out there.
    const QPoint point(std::min(10, button.width() / 2), button.height() / 2);
    const Mouse mouse(button);
    random.chance(0.15) ? mouse.doubleClick(point) : mouse.click(point);
}

void useTabs(QTabBar& bar, Random& random) {
    if (bar.count() == 0) return;
    const int tab = random.between(0, bar.count() - 1);
    tell("    " + bar.tabText(tab));
    Mouse(bar).click(bar.tabRect(tab).center());
}

void useComboBox(QComboBox& box, Random& random) {
    if (box.count() == 0) return;
    const int row = random.between(0, box.count() - 1);
    tell("    " + box.itemText(row));
    box.setFocus();
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(row, 0));
    if (random.chance(0.95)) pressKeys(*box.view(), Qt::Key_Return);
}

void typeInto(QWidget& entry, const QString& text, Random& random) {
    tell("    \"" + text + '"');
    const QPointer<QWidget> window = entry.window();
    entry.setFocus();
    enterText(entry, text);
    if (window && random.chance(0.9))
        pressKeys(*window, random.chance(0.7) ? Qt::Key_Return : Qt::Key_Tab);
}

void useEntry(QLineEdit& entry, Random& random) {
    const QString example = entry.text().isEmpty() ? entry.placeholderText() : entry.text();
    typeInto(entry, textToType(example, random), random);
}

void useSpinBox(QAbstractSpinBox& box, Random& random) {
    constexpr int kModest = 200;
    const int most = box.property("maximum").toInt();
    if (random.chance(0.3)) {
        Mouse(box).turnWheel(box.rect().center(), random.between(-3, 3));
    } else if (random.chance(0.4)) {
        // A wide range ends in work that is merely enormous.
        const bool isTop = most <= kModest && random.chance(0.5);
        typeInto(box, box.property(isTop ? "maximum" : "minimum").toString(), random);
    } else {
        typeInto(box, QString::number(random.between(0, random.chance(0.7) ? 9 : kModest)), random);
    }
}

void useByDragging(QWidget& widget, Random& random) {
    const QPoint from = visiblePointOf(widget, random);
    Mouse(widget).drag(from, from + pointIn({-400, -400, 800, 800}, random));
}

void usePicture(QWidget& picture, Random& random) {
    // What is drawn is mostly near the middle.
    const QPoint first = visiblePointOf(picture, random);
    const QPoint point = random.chance(0.7) ? (first + visiblePointOf(picture, random)) / 2 : first;
    const Mouse mouse(picture, anyModifier(random));
    const QString gesture =
        oneOf(QStringList{"click", "click", "click", "right click", "right click", "double click",
                          "drag", "wheel", "tip"},
              random);
    tell(QString("    %1 at %2, %3").arg(gesture).arg(point.x()).arg(point.y()));
    const QPoint elsewhere = pointIn(picture.rect().adjusted(-40, -40, 40, 40), random);
    mouse.hover(point);
    if (gesture == "click") mouse.click(point);
    if (gesture == "right click") mouse.click(point, Qt::RightButton);
    if (gesture == "double click") mouse.doubleClick(point);
    if (gesture == "drag")
        mouse.drag(point, elsewhere, random.chance(0.8) ? Qt::LeftButton : Qt::MiddleButton);
    if (gesture == "wheel") mouse.turnWheel(point, random.between(-8, 8));
    if (gesture == "tip") mouse.askForTip(point);
}

void useCells(QAbstractItemView& view, Random& random) {
    QPoint point = visiblePointOf(*view.viewport(), random);
    // A short table leaves most of its view empty.
    while (point.y() > 0 && !view.indexAt(point).isValid() && random.chance(0.9))
        point.ry() /= 2;
    const Mouse mouse(*view.viewport(), anyModifier(random));
    const int gesture = random.between(0, 9);
    if (gesture < 5) return mouse.click(point);
    if (gesture < 7) return mouse.doubleClick(point);
    if (gesture < 8) return mouse.click(point, Qt::RightButton);
    if (gesture < 9) return mouse.askForTip(point);
    mouse.turnWheel(point, random.between(-30, 30));
}

void useLinks(QTextEdit& text, Random& random) {
    std::vector<int> links;
    for (QTextBlock block = text.document()->begin(); block.isValid(); block = block.next())
        for (const QTextLayout::FormatRange& range : block.textFormats())
            if (range.format.isAnchor()) links.push_back(block.position() + range.start);
    if (links.empty()) return;
    QTextCursor cursor(text.document());
    cursor.setPosition(oneOf(links, random));
    text.setTextCursor(cursor);
    Mouse(*text.viewport()).click(text.cursorRect().center() + QPoint(3, 0));
}

QStringList linksIn(const QLabel& label) {
    static const QRegularExpression kLink(R"(<a [^>]*href=["']([^"']*))");
    QStringList links;
    if (label.textFormat() != Qt::PlainText)
        for (const QRegularExpressionMatch& link : kLink.globalMatch(label.text()))
            links << link.captured(1);
    return links;
}

// A label does not say where its links are.
void useLabel(QLabel& label, Random& random) {
    if (const QStringList links = linksIn(label); !links.empty())
        emit label.linkActivated(oneOf(links, random));
}

template <typename Editor>
void useEditor(Editor& editor, Random& random) {
    typeInto(editor, textToType(editor.toPlainText(), random), random);
}

/// A class of ours that does more than hold others.
bool isPicture(const QWidget& widget) {
    return QLatin1String(typeid(widget).name()).contains(QLatin1String("toroscope")) &&
           (widget.hasMouseTracking() ||
            widget.findChild<QWidget*>({}, Qt::FindDirectChildrenOnly) == nullptr);
}

template <typename Widget>
Move moveOn(Widget* widget, void (*use)(Widget&, Random&), double weight = 1) {
    return {nameOf(*widget), widget, [widget, use](Random& random) { use(*widget, random); },
            weight};
}

std::optional<Move> moveFor(QWidget* widget) {
    if (auto* button = qobject_cast<QAbstractButton*>(widget)) return moveOn(button, useButton);
    if (auto* bar = qobject_cast<QTabBar*>(widget))
        return moveOn(bar, useTabs, bar->objectName() == "workspaces" ? 0.3 : bar->count());
    if (auto* box = qobject_cast<QComboBox*>(widget)) return moveOn(box, useComboBox, 1.5);
    if (auto* box = qobject_cast<QAbstractSpinBox*>(widget)) return moveOn(box, useSpinBox);
    if (auto* entry = qobject_cast<QLineEdit*>(widget)) {
        if (qobject_cast<QAbstractSpinBox*>(entry->parent()) != nullptr) return std::nullopt;
        return moveOn(entry, useEntry);
    }
    if (auto* header = qobject_cast<QHeaderView*>(widget))
        return moveOn(header->viewport(), usePicture, 0.5);
    if (auto* view = qobject_cast<QAbstractItemView*>(widget)) return moveOn(view, useCells, 3);
    if (auto* text = qobject_cast<QTextEdit*>(widget))
        return text->isReadOnly() ? moveOn(text, useLinks, 2) : moveOn(text, useEditor<QTextEdit>);
    if (auto* text = qobject_cast<QPlainTextEdit*>(widget))
        return moveOn(text, useEditor<QPlainTextEdit>);
    if (auto* label = qobject_cast<QLabel*>(widget); label != nullptr && !linksIn(*label).empty())
        return moveOn(label, useLabel, 0.5);
    if (qobject_cast<QScrollBar*>(widget) != nullptr ||
        qobject_cast<QSplitterHandle*>(widget) != nullptr)
        return moveOn(widget, useByDragging, 0.2);
    if (qobject_cast<QAbstractSlider*>(widget) != nullptr) return moveOn(widget, usePicture);
    if (isPicture(*widget)) return moveOn(widget, usePicture, widget->height() > 150 ? 8 : 2);
    return std::nullopt;
}

} // namespace

QString nameOf(const QWidget& widget) {
    for (const char* property : {"objectName", "accessibleName", "windowTitle"})
        if (QString name = widget.property(property).toString(); !name.isEmpty()) return name;
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget)) return button->text();
    return typeid(widget).name();
}

Moves widgetMoves(QWidget& window) {
    Moves moves;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (widget->window() != &window || !widget->isVisible() || !widget->isEnabled() ||
            Sandbox::isOutOfBounds(*widget))
            continue;
        if (auto move = moveFor(widget)) moves.push_back(std::move(*move));
    }
    return moves;
}

} // namespace toroscope::test
