#include "ui/panels/import/column_form.h"

#include "ui/model/qt_text.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

namespace toroscope {
namespace {

QComboBox* importComboBox(const QString& name, const QString& spoken, std::string_view tip) {
    return described(new QComboBox, "import " + name, spoken, tipText(tip));
}

} // namespace

QString fieldLabel(LogField field) {
    const QString meaning = qText(logFieldEntry(field).meaning);
    return meaning.front().toUpper() + meaning.mid(1);
}

ColumnForm::ColumnForm(std::function<void()> edited) : m_edited(std::move(edited)) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(4);
    grid->addWidget(new QLabel("<b>Column</b>"), 0, 1);
    grid->addWidget(new QLabel("<b>Numbers are in</b>"), 0, 2);
    const auto addRow = [&](const QString& text, QComboBox* box, QComboBox* unit) {
        const int row = grid->rowCount();
        auto* label = new QLabel(text);
        label->setToolTip(box->toolTip());
        grid->addWidget(label, row, 0);
        grid->addWidget(box, row, 1);
        if (unit != nullptr) grid->addWidget(unit, row, 2);
    };
    for (const LogFieldEntry& entry : logFields())
        if (!entry.isMinor())
            addRow(fieldLabel(entry.field), makeColumnBox(entry),
                   entry.isTime ? makeUnitBox(entry) : nullptr);
    grid->setRowMinimumHeight(grid->rowCount(), 8);
    addRow("Dates", makeDatesBox(), nullptr);
    addRow("Decimals", makeDecimalBox(), nullptr);
    grid->setRowStretch(grid->rowCount(), 1);
}

QComboBox* ColumnForm::makeColumnBox(const LogFieldEntry& entry) {
    QComboBox* box = importComboBox(qText(entry.key), fieldLabel(entry.field), entry.help);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(15);
    connect(box, &QComboBox::activated, this, [this, box, field = entry.field] {
        m_map.columns[field] = box->currentData().toString().toStdString();
        m_edited();
    });
    return m_columnBoxes[entry.field] = box;
}

QComboBox* ColumnForm::makeUnitBox(const LogFieldEntry& entry) {
    QComboBox* box =
        importComboBox(qText(entry.key) + " unit", "Unit of " + qText(entry.meaning),
                       "For plain numbers, and for the first part of a time such as 1:30");
    box->addItem("automatic");
    for (const auto& [name, unit] : {std::pair("milliseconds", "ms"),
                                     {"seconds", "s"},
                                     {"minutes", "min"},
                                     {"hours", "h"},
                                     {"days", "d"}})
        box->addItem(name, unit);
    connect(box, &QComboBox::activated, this, [this, box, field = entry.field](int index) {
        m_map.units[field] = box->currentData().toString().toStdString();
        if (index == 0) m_map.units.erase(field);
        m_edited();
    });
    return m_unitBoxes[entry.field] = box;
}

QComboBox* ColumnForm::makeDatesBox() {
    QComboBox* box =
        importComboBox("dates", "Dates",
                       "How to read 05/03/2024, or a spreadsheet's serial number such as 45356.5");
    box->addItems({"automatic", "day first", "month first", "serial numbers"});
    connect(box, &QComboBox::activated, this, [this](int index) {
        m_map.serialDates = index == 3;
        m_map.dayOrder.reset();
        if (index == 1 || index == 2) m_map.dayOrder = static_cast<DayOrder>(index - 1);
        m_edited();
    });
    return box;
}

QComboBox* ColumnForm::makeDecimalBox() {
    QComboBox* box = importComboBox("decimal", "Decimal mark", "How to read 1,234 and 1.234");
    box->addItems({"automatic", "point: 1,234.5", "comma: 1.234,5"});
    connect(box, &QComboBox::activated, this, [this](int index) {
        m_map.decimalMark.reset();
        if (index > 0) m_map.decimalMark = static_cast<DecimalMark>(index - 1);
        m_edited();
    });
    return box;
}

void ColumnForm::showLayout(const LogLayout& layout) {
    for (const auto& [field, box] : m_columnBoxes) {
        // A list that the user may have open is left alone.
        if (box->count() == 0) {
            box->addItem("none", qText(ColumnMap::kNoColumn));
            for (std::size_t column = 0; column < layout.width; ++column)
                box->addItem(layout.titles.empty() ? QString("column %1").arg(column + 1)
                                                   : QString::number(column + 1) + ": " +
                                                         qText(layout.titles[column]),
                             qText(layout.spelling(column)));
        }
        const auto column = layout.column(field);
        box->setCurrentIndex(column ? static_cast<int>(*column) + 1 : 0);
    }
    for (const auto& [field, box] : m_unitBoxes)
        box->setEnabled(layout.columns.contains(field));
}

void ColumnForm::offerOnlySize() {
    auto* grid = qobject_cast<QGridLayout*>(layout());
    for (int row = 0; row < grid->rowCount(); ++row) {
        const QLayoutItem* choice = grid->itemAtPosition(row, 1);
        if (choice == nullptr || choice->widget() == m_columnBoxes.at(LogField::Size)) continue;
        for (int column = 0; column < grid->columnCount(); ++column)
            if (const QLayoutItem* item = grid->itemAtPosition(row, column)) item->widget()->hide();
    }
}

} // namespace toroscope
