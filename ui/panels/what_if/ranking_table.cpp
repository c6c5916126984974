#include "ui/panels/what_if/ranking_table.h"

#include "core/report/effects_text.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/layouts.h"

#include <QAbstractTableModel>
#include <QHeaderView>
#include <QScrollBar>

#include <array>
#include <optional>

namespace toroscope {

/// Words only the rows in sight, since there may be thousands.
class RankingModel : public QAbstractTableModel {
public:
    enum Column { kName, kWork, kWait, kStanding, kColumns };

    RankingModel(QString noun, RankingTable::Order order, QObject* parent)
        : QAbstractTableModel(parent), m_noun(std::move(noun)), m_order(order) {}

    void show(FindingsPtr findings, std::vector<std::string> names) {
        beginResetModel();
        m_findings = std::move(findings);
        m_names = std::move(names);
        endResetModel();
    }
    void rankBy(int column) {
        beginResetModel();
        if (column == kWork || column == kWait) m_by = column;
        endResetModel();
    }

    const Ranking& ranking() const {
        return m_by == kWork ? m_findings->byWork : m_findings->byWait;
    }
    const Ranking::Entry& entryAt(int row) const {
        const auto& entries = ranking().entries;
        return entries[m_order == RankingTable::Order::WorstFirst ? row : entries.size() - 1 - row];
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() || !m_findings ? 0 : static_cast<int>(m_findings->effects.size());
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return kColumns; }

    QVariant data(const QModelIndex& index, int role) const override {
        const Ranking::Entry& entry = entryAt(index.row());
        if (role == Qt::ForegroundRole && !entry.standsOut) return colours().mutedInk;
        if (role == Qt::ToolTipRole) return tipText(textOf(entry, index.column()));
        return role == Qt::DisplayRole ? qText(textOf(entry, index.column())) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
        const std::array<std::array<QString, 2>, kColumns> headings{{
            {m_noun, "Each is tried by itself"},
            {"Work", "The work gained or lost, with its 95% interval. Click to rank by it"},
            {"Mean wait",
             "The change in the mean wait, with its 95% interval. Click to rank by it"},
            {"Verdict", "Whether the effect stands out from the noise, allowing for how many were "
                        "tried"},
        }};
        if (role == Qt::DisplayRole) return headings[section][0] + (section == m_by ? " ▾" : "");
        return role == Qt::ToolTipRole ? headings[section][1] : QVariant();
    }

private:
    std::string textOf(const Ranking::Entry& entry, int column) const {
        if (column == kName) return m_names[entry.change];
        if (column == kStanding) return std::string(standingText(entry));
        const EffectMetric& metric = column == kWork ? kWorkEffect : kWaitEffect;
        return effectFigure(metric, m_findings->effects[entry.change].on(metric));
    }

    QString m_noun;
    RankingTable::Order m_order;
    FindingsPtr m_findings;
    std::vector<std::string> m_names;
    int m_by = kWork;
};

RankingTable::RankingTable(const QString& name, const QString& noun, Order order, QWidget* parent)
    : QTreeView(parent), m_model(new RankingModel(noun, order, this)) {
    described(this, name, "Ranking");
    setModel(m_model);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setResizeContentsPrecision(0);
    header()->setSectionsClickable(true);
    connect(header(), &QHeaderView::sectionClicked, this, [this](int column) {
        rearrange([&] { m_model->rankBy(column); });
        if (m_model->rowCount() > 0) emit reranked();
    });
}

void RankingTable::present(FindingsPtr findings, std::vector<std::string> names) {
    rearrange([&] { m_model->show(std::move(findings), std::move(names)); });
}

const Ranking& RankingTable::ranking() const {
    return m_model->ranking();
}

std::size_t RankingTable::currentChange() const {
    return m_model->entryAt(std::max(currentIndex().row(), 0)).change;
}

void RankingTable::rearrange(const std::function<void()>& change) {
    const auto kept = currentIndex().isValid() ? std::optional(currentChange()) : std::nullopt;
    const int scrolled = verticalScrollBar()->value();
    m_isRearranging = true;
    change();
    for (int row = 0; kept && row < m_model->rowCount(); ++row)
        if (m_model->entryAt(row).change == kept) setCurrentIndex(m_model->index(row, 0));
    verticalScrollBar()->setValue(scrolled);
    m_isRearranging = false;
}

void RankingTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTreeView::currentChanged(current, previous);
    if (current.isValid() && !m_isRearranging) emit changePicked();
}

} // namespace toroscope
