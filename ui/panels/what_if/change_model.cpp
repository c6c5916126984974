#include "ui/panels/what_if/change_model.h"

#include "core/report/comparison_report.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"

#include <algorithm>

namespace toroscope {
namespace {

QString signedSpan(Time span) {
    return (span > Time::zero() ? "+" : "") + qText(spanText(span));
}

} // namespace

void ChangeModel::show(std::shared_ptr<const Workload> workload, JobColours colours,
                       std::vector<JobChange> changes) {
    beginResetModel();
    m_workload = std::move(workload);
    m_colours = std::move(colours);
    m_changes = std::move(changes);
    m_anyVictim = std::ranges::any_of(m_changes, &JobChange::victim);
    endResetModel();
}

QVariant ChangeModel::data(const QModelIndex& index, int role) const {
    const JobChange& change = m_changes[index.row()];
    if (role == Qt::DecorationRole && index.column() == kJob)
        return distinctColour(m_colours.of(change.b.job));
    if (role == Qt::ToolTipRole) return "Double-click to see what was in its way";
    if (role != Qt::DisplayRole) return {};
    switch (index.column()) {
    case kJob: return qText((*m_workload)[change.b.job].name);
    case kEffect:
        return !m_anyVictim ? qText(effectName(change)) : change.victim ? "victim" : "knock-on";
    case kExtraWait: return signedSpan(change.extraWait());
    default: return change.delay() ? signedSpan(*change.delay()) : qText(outcomeName(change.b));
    }
}

QVariant ChangeModel::headerData(int section, Qt::Orientation orientation, int role) const {
    constexpr std::array kTitles{"Job", "Effect", "Waits", "Ends"};
    constexpr std::array kTips{"The job's id",
                               "A victim was stopped or killed itself; the rest is knock-on",
                               "How much longer it waited in B", "How much later it finished in B"};
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::ToolTipRole) return kTips[section];
    return role == Qt::DisplayRole ? kTitles[section] : QVariant();
}

void ChangeModel::sort(int column, Qt::SortOrder order) {
    const auto key = [column](const JobChange& change) -> std::pair<bool, std::int64_t> {
        switch (column) {
        case kJob: return {false, indexOf(change.b.job)};
        case kEffect: return {change.victim, change.extraWait().count()};
        case kExtraWait: return {false, change.extraWait().count()};
        default: return {change.b.finish == kNever, change.delay().value_or(Time::zero()).count()};
        }
    };
    beginResetModel();
    std::ranges::stable_sort(m_changes, [&](const JobChange& one, const JobChange& other) {
        return order == Qt::AscendingOrder ? key(one) < key(other) : key(other) < key(one);
    });
    endResetModel();
}

} // namespace toroscope
