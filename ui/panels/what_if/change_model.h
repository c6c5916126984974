#pragma once

#include "core/analysis/whatif/comparison.h"

#include <QAbstractTableModel>

namespace toroscope {

/// The jobs that fared differently in two runs.
class ChangeModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { kJob, kEffect, kExtraWait, kDelay, kColumns };

    using QAbstractTableModel::QAbstractTableModel;

    /// `workload` and `colours` are those of run B.
    void show(std::shared_ptr<const Workload> workload, JobColours colours,
              std::vector<JobChange> changes);
    const JobChange& at(int row) const { return m_changes[row]; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_changes.size());
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return kColumns; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    std::shared_ptr<const Workload> m_workload;
    JobColours m_colours;
    std::vector<JobChange> m_changes;
    bool m_anyVictim = false; ///< without one, no change is a knock-on
};

} // namespace toroscope
