#include "ui/features/line_design/size_table.h"

#include "ui/model/palette.h"

#include <QHeaderView>

namespace toroscope {

SizeTable::SizeTable(const QStringList& rows, int length, QWidget* parent)
    : QTableWidget(static_cast<int>(rows.size()), length - 1, parent) {
    QStringList sizes;
    for (int column = 0; column < columnCount(); ++column)
        sizes += QString("%1 units").arg(sizeIn(column));
    setHorizontalHeaderLabels(sizes);
    for (int column = 0; column < columnCount(); ++column)
        horizontalHeaderItem(column)->setToolTip(
            QString("For a job that takes %1 units of the line").arg(sizeIn(column)));
    setVerticalHeaderLabels(rows);
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setSectionResizeMode(QHeaderView::Stretch);
        header->setSectionsClickable(false);
    }
    setFixedHeight(horizontalHeader()->sizeHint().height() +
                   rowCount() * (fontMetrics().height() + 10) + 2 * frameWidth());
}

void SizeTable::setCell(int row, int column, const QString& text, const QColor& fill) {
    auto* cell = new QTableWidgetItem(text);
    cell->setTextAlignment(Qt::AlignCenter);
    cell->setBackground(fill);
    cell->setForeground(textColourOn(fill));
    setItem(row, column, cell);
}

} // namespace toroscope
