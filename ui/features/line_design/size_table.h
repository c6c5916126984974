#pragma once

#include <QTableWidget>

namespace toroscope {

/// A read-only table with a column for each size of job from 2 to a line's length, as tall as its
/// rows.
class SizeTable : public QTableWidget {
public:
    SizeTable(const QStringList& rows, int length, QWidget* parent = nullptr);

    static int sizeIn(int column) { return column + 2; }
    void setCell(int row, int column, const QString& text, const QColor& fill);
};

} // namespace toroscope
