#include "ui/shell/handout/transcript.h"

#include "ui/features/netlab/graph/graph_view.h"
#include "ui/features/netlab/switching/cycle_player.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/charts/time_view.h"
#include "ui/views/picture/part_view.h"
#include "ui/views/plot/plot_view.h"

#include <QAbstractSlider>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QHeaderView>
#include <QJsonArray>
#include <QLabel>
#include <QLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QSplitter>
#include <QTableView>
#include <QTextBlock>
#include <QTextEdit>
#include <QTextTable>
#include <QToolButton>
#include <QTreeView>
#include <algorithm>

namespace toroscope {
namespace {

template <typename... Kinds>
bool isOneOf(const QWidget* widget) {
    return (... || (qobject_cast<const Kinds*>(widget) != nullptr));
}

bool takesInput(const QWidget* widget) {
    return isOneOf<QAbstractButton, QLineEdit, QComboBox, QAbstractSpinBox, QAbstractSlider>(
        widget);
}

bool drawsPicture(const QWidget& widget) {
    constexpr int kLeastHeight = 40;
    return isOneOf<PartView, GraphView, PlotView, GanttView>(&widget) ||
           (widget.layout() == nullptr && !takesInput(&widget) &&
            widget.minimumSizeHint().expandedTo(widget.minimumSize()).height() >= kLeastHeight);
}

QString valueOfInput(const QWidget* input) {
    if (const auto* box = qobject_cast<const QAbstractSpinBox*>(input)) return box->text();
    if (const auto* box = qobject_cast<const QComboBox*>(input)) return box->currentText();
    if (const auto* entry = qobject_cast<const QLineEdit*>(input)) return entry->text();
    return {};
}

void appendRuns(const QTextBlock& block, QJsonArray& runs) {
    for (auto each = block.begin(); !each.atEnd(); ++each) {
        const QTextCharFormat format = each.fragment().charFormat();
        QString text = each.fragment().text().replace(QChar::LineSeparator, '\n');
        text.remove(QChar::ObjectReplacementCharacter);
        // Words take the page's own ink, which may be light or dark. Only a key keeps its colour.
        const bool isKey = format.hasProperty(QTextFormat::ForegroundBrush) &&
                           std::ranges::none_of(text, [](QChar c) { return c.isLetterOrNumber(); });
        if (isKey) {
            runs << QJsonObject{{"text", text}, {"colour", format.foreground().color().name()}};
        } else if (format.fontWeight() > QFont::Normal) {
            runs << QJsonObject{{"text", text}, {"bold", true}};
        } else {
            runs << text;
        }
    }
}

QJsonObject blockOfTable(const QTextTable& table) {
    QJsonArray rows;
    for (int row = 0; row < table.rows(); ++row) {
        QJsonArray cells;
        for (int column = 0; column < table.columns(); ++column) {
            const QTextTableCell cell = table.cellAt(row, column);
            QJsonArray runs;
            if (cell.row() == row && cell.column() == column)
                for (auto each = cell.begin(); !each.atEnd(); ++each)
                    if (each.currentBlock().isValid()) appendRuns(each.currentBlock(), runs);
            cells.append(QJsonValue(runs));
        }
        rows.append(QJsonValue(cells));
    }
    return {{"table", rows}};
}

/// `rowTitles` is null for a view that has none.
QJsonObject blockOfModel(const QHeaderView& titles, const QHeaderView* rowTitles) {
    constexpr int kMostRows = 40;
    const QAbstractItemModel& model = *titles.model();
    QJsonArray rows;
    for (int row = -1; row < std::min(model.rowCount(), kMostRows); ++row) {
        if (row >= 0 && rowTitles != nullptr && rowTitles->isSectionHidden(row)) continue;
        QJsonArray cells;
        const auto add = [&](const QVariant& text, bool bold) {
            cells.append(
                QJsonValue(QJsonArray{QJsonObject{{"text", text.toString()}, {"bold", bold}}}));
        };
        if (rowTitles != nullptr && !rowTitles->isHidden())
            add(row < 0 ? QVariant() : model.headerData(row, Qt::Vertical), false);
        for (int column = 0; column < model.columnCount(); ++column)
            if (!titles.isSectionHidden(column))
                add(row < 0 ? model.headerData(column, Qt::Horizontal)
                            : model.index(row, column).data(),
                    row < 0);
        rows.append(QJsonValue(cells));
    }
    return {{"table", rows}};
}

bool isCaptionOf(const QWidget* label, const QWidget* picture) {
    constexpr int kSlack = 8;
    if (label == picture) return true;
    return isOneOf<QLabel>(label) && label->parentWidget() == picture->parentWidget() &&
           label->x() >= picture->x() - kSlack &&
           label->geometry().right() <= picture->geometry().right() + kSlack;
}

} // namespace

void Transcript::read(QWidget& picture, const QString& title) {
    if (!picture.isVisible()) return;
    m_items << Item{{{"words", QJsonArray{QJsonObject{{"text", title}, {"bold", true}}}}},
                    &picture};
    read(picture);
}

QString Transcript::playerClock() const {
    const QLayout& row = *m_player->layout();
    for (int index = 0; index < row.count(); ++index)
        if (const auto* clock = qobject_cast<QLabel*>(row.itemAt(index)->widget()))
            return clock->text();
    return {};
}

void Transcript::read(QWidget& widget) {
    if (!widget.isVisible()) return;
    if (auto* view = dynamic_cast<TimeView*>(&widget)) view->makeCurrent();
    if (auto* player = qobject_cast<CyclePlayer*>(&widget)) {
        m_player = player;
    } else if (auto* label = qobject_cast<QLabel*>(&widget)) {
        readLabel(*label);
    } else if (const auto* text = qobject_cast<QTextEdit*>(&widget)) {
        add(*text->document());
    } else if (const auto* table = qobject_cast<QTableView*>(&widget)) {
        add(blockOfModel(*table->horizontalHeader(), table->verticalHeader()));
    } else if (const auto* tree = qobject_cast<QTreeView*>(&widget)) {
        add(blockOfModel(*tree->header(), nullptr));
    } else if (const auto* tabs = qobject_cast<QTabWidget*>(&widget)) {
        read(*tabs->currentWidget());
    } else if (const auto* splitter = qobject_cast<QSplitter*>(&widget)) {
        for (int index = 0; index < splitter->count(); ++index)
            read(*splitter->widget(index));
    } else if (isOneOf<QAbstractScrollArea>(&widget)) {
        return; // a form, or a list to choose from
    } else if (drawsPicture(widget)) {
        m_items << Item{{}, &widget};
    } else if (widget.layout() != nullptr) {
        read(*widget.layout());
    }
}

void Transcript::read(QLayout& layout) {
    bool hasInput = false;
    for (int index = 0; index < layout.count(); ++index) {
        const QWidget* widget = layout.itemAt(index)->widget();
        hasInput |= takesInput(widget) && widget->isVisible() && !isOneOf<QToolButton>(widget);
    }
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        const auto* label = qobject_cast<QLabel*>(item->widget());
        if (item->layout() != nullptr) {
            read(*item->layout());
        } else if (label != nullptr && hasInput) {
            // What stands among controls is about them.
            const QString value = label->isVisible() ? valueOfInput(label->buddy()) : QString();
            if (!value.isEmpty()) m_inputs << label->text().remove('&') + ": " + value;
        } else if (item->widget() != nullptr) {
            read(*item->widget());
        }
    }
}

void Transcript::readLabel(QLabel& label) {
    QTextDocument document;
    if (label.textFormat() == Qt::RichText ||
        (label.textFormat() == Qt::AutoText && Qt::mightBeRichText(label.text()))) {
        document.setHtml(label.text());
    } else {
        QTextCharFormat format;
        format.setFontWeight(label.font().weight());
        QTextCursor(&document).insertText(label.text(), format);
    }
    add(document, &label);
}

void Transcript::add(const QTextDocument& document, QWidget* from) {
    for (auto each = document.rootFrame()->begin(); !each.atEnd(); ++each) {
        if (const auto* table = qobject_cast<QTextTable*>(each.currentFrame())) {
            m_items << Item{blockOfTable(*table), from};
        } else if (!each.currentBlock().text().trimmed().isEmpty()) {
            QJsonArray runs;
            appendRuns(each.currentBlock(), runs);
            m_items << Item{{{"words", runs}}, from};
        }
    }
}

QList<Transcript::Figure> Transcript::figures() const {
    QList<Figure> figures;
    QList<const QWidget*> pictures; ///< of each figure
    for (const Item& item : m_items) {
        const auto owner = std::ranges::find_if(m_items, [&](const Item& other) {
            return other.isPicture() && (item.isPicture() ? other.widget == item.widget
                                                          : isCaptionOf(item.widget, other.widget));
        });
        const QWidget* picture = owner == m_items.end() ? nullptr : owner->widget;
        if (picture != nullptr && pictures.contains(picture)) {
            figures[pictures.indexOf(picture)] << item;
        } else {
            figures << Figure{item};
            pictures << picture;
        }
    }
    if (!m_inputs.empty())
        figures << Figure{Item{QJsonObject{{"words", QJsonArray{m_inputs.join(" · ")}}}}};
    return figures;
}

} // namespace toroscope
