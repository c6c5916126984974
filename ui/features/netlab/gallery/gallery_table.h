#pragma once

#include "ui/model/look_change.h"

#include <QHeaderView>
#include <QTableWidget>

namespace toroscope {

/// Read-only, with tight rows.
inline QTableWidget* galleryTable(const QString& name) {
    auto* table = new QTableWidget;
    table->setObjectName(name);
    table->setAccessibleName(name);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setWordWrap(false);
    followLook(table, [table] {
        table->verticalHeader()->setMinimumSectionSize(table->fontMetrics().height());
        table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 4);
    });
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    return table;
}

/// Keeps the item that is there, which may be being edited.
inline QTableWidgetItem& galleryCell(QTableWidget& table, int row, int column,
                                     const QString& text) {
    if (table.item(row, column) == nullptr) table.setItem(row, column, new QTableWidgetItem);
    table.item(row, column)->setText(text);
    return *table.item(row, column);
}

} // namespace toroscope
