#pragma once

#include "core/workload/log_layout.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <functional>

namespace toroscope {

/// The `columns` setting as controls: a column for each field, units, dates and decimals.
class ColumnForm : public QWidget {
public:
    explicit ColumnForm(std::function<void()> edited);

    /// Only what the user has chosen; the rest follows from the titles.
    const ColumnMap& map() const { return m_map; }
    /// Lists the table's columns, and shows which are in use.
    void showLayout(const LogLayout& layout);
    /// For a log whose other fields are fixed.
    void offerOnlySize();

private:
    QComboBox* makeColumnBox(const LogFieldEntry& entry);
    QComboBox* makeUnitBox(const LogFieldEntry& entry);
    QComboBox* makeDatesBox();
    QComboBox* makeDecimalBox();

    std::function<void()> m_edited;
    ColumnMap m_map;
    std::map<LogField, QComboBox*> m_columnBoxes;
    std::map<LogField, QComboBox*> m_unitBoxes;
};

/// "Submit time"
QString fieldLabel(LogField field);

} // namespace toroscope
