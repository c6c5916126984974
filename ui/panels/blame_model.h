#pragma once

#include "core/report/blame_report.h"

#include <QAbstractItemModel>

namespace toroscope {

/// The patterns of a run's blame, with each one's decisions under it.
class BlameModel : public QAbstractItemModel {
    Q_OBJECT

public:
    /// The last is the share of the idle time, or what the pattern costs in the other run.
    enum Column { kCause, kBetter, kHours, kMeasure, kColumns };

    using QAbstractItemModel::QAbstractItemModel;

    void show(BlameReport report);
    /// Its `blame` is null while there is nothing to show.
    const BlameReport& report() const { return m_report; }
    const BlamePattern& patternAt(const QModelIndex& index) const;
    /// For a pattern, its costliest. Null if it has none.
    const BlamedDecision* decisionAt(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return kColumns; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString patternCell(const BlamePattern& pattern, int column) const;
    QString decisionCell(const BlamedDecision& decision, int column) const;

    BlameReport m_report;
};

} // namespace toroscope
