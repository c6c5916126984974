#pragma once

#include <QAbstractTableModel>

#include <functional>
#include <vector>

namespace toroscope {

class ExperimentModel;

/// A row for each point of the experiment, in order.
class PointsTable : public QAbstractTableModel {
public:
    explicit PointsTable(ExperimentModel* model);

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Column {
        QString title;
        bool isNumber;
        std::function<QString(std::size_t point)> textAt;
    };

    void chooseColumns();

    ExperimentModel* m_model;
    std::vector<Column> m_columns;
    int m_rows = 0;
};

} // namespace toroscope
