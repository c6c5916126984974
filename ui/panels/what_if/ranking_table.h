#pragma once

#include "ui/panels/what_if/repeats_bar.h"

#include <QTreeView>

namespace toroscope {

class RankingModel;

/// Several changes, by their effect on work. A click on the other heading ranks them by waits.
class RankingTable : public QTreeView {
    Q_OBJECT

public:
    enum class Order { WorstFirst, BestFirst };

    /// `noun` heads the column of the changes' names.
    RankingTable(const QString& name, const QString& noun, Order order, QWidget* parent = nullptr);

    /// `findings` may be null. The change that is highlighted stays so.
    void present(FindingsPtr findings, std::vector<std::string> names);
    /// There must be findings.
    const Ranking& ranking() const;
    /// The highlighted change, or else the first in the table.
    std::size_t currentChange() const;

signals:
    void reranked();
    void changePicked();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void rearrange(const std::function<void()>& change);

    RankingModel* m_model;
    bool m_isRearranging = false;
};

} // namespace toroscope
