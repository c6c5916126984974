#pragma once

#include "core/analysis/explain/candidate_groups.h"
#include "core/analysis/explain/weighing.h"

#include <QAbstractItemModel>

namespace toroscope {

/// A decision's candidates, under a row for each orientation and fate. A group may have a hundred
/// thousand members, so it shows them a page at a time.
class CandidateModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { kPlace, kScore, kWhy, kColumns };

    using QAbstractItemModel::QAbstractItemModel;

    /// `weighing` may be null.
    void show(std::shared_ptr<const Weighing> weighing, std::vector<CandidateGroup> groups);
    /// An index into Trace::candidates. A group's row stands for its first member.
    std::optional<std::uint32_t> candidateAt(const QModelIndex& index) const;
    /// Brings the candidate into the rows that are shown, if it is not among them.
    QModelIndex reveal(std::uint32_t candidate);

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return kColumns; }
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    struct Group : CandidateGroup {
        int shown = 0;
    };

    static bool isGroup(const QModelIndex& index) {
        return index.isValid() && index.internalId() == 0;
    }
    const Candidate& candidate(std::uint32_t index) const {
        return m_weighing->trace.candidates[index];
    }
    QString scoreText(const Candidate& candidate) const;

    std::shared_ptr<const Weighing> m_weighing;
    std::vector<Group> m_groups;
    mutable std::map<std::uint32_t, QString> m_whys;
};

} // namespace toroscope
