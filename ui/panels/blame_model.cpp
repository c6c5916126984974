#include "ui/panels/blame_model.h"

#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "ui/model/qt_text.h"

#include <utility>

namespace toroscope {
namespace {

/// An index's id is 0 for a pattern, and for a decision one more than its pattern's row.
bool isPatternRow(const QModelIndex& index) {
    return index.internalId() == 0;
}

} // namespace

void BlameModel::show(BlameReport report) {
    beginResetModel();
    m_report = std::move(report);
    endResetModel();
}

const BlamePattern& BlameModel::patternAt(const QModelIndex& index) const {
    return m_report.patterns[isPatternRow(index) ? index.row() : index.internalId() - 1];
}

const BlamedDecision* BlameModel::decisionAt(const QModelIndex& index) const {
    const auto& decisions = patternAt(index).decisions;
    if (decisions.empty()) return nullptr;
    return &m_report.blame->decisions[decisions[isPatternRow(index) ? 0 : index.row()]];
}

QModelIndex BlameModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) return {};
    return createIndex(row, column, static_cast<quintptr>(parent.row()) + 1);
}

QModelIndex BlameModel::parent(const QModelIndex& child) const {
    return isPatternRow(child) ? QModelIndex()
                               : index(static_cast<int>(child.internalId()) - 1, 0, {});
}

int BlameModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) return static_cast<int>(m_report.patterns.size());
    return isPatternRow(parent) && parent.column() == kCause
               ? static_cast<int>(patternAt(parent).decisions.size())
               : 0;
}

QString BlameModel::patternCell(const BlamePattern& pattern, int column) const {
    switch (column) {
    case kCause:
        return qText(pattern.decisions.empty()
                         ? pattern.name
                         : pattern.name + " (" + withCommas(std::ssize(pattern.decisions)) + ")");
    case kBetter: return qText(pattern.betterAt);
    case kHours: return qText(unitHoursText(pattern.unitHours));
    default:
        return pattern.unitHoursInOther ? qText(unitHoursText(*pattern.unitHoursInOther))
                                        : percentText(pattern.unitHours / m_report.unitHours());
    }
}

QString BlameModel::decisionCell(const BlamedDecision& decision, int column) const {
    const RunSetup& setup = m_report.blame->setup();
    const Step& start = m_report.blame->startOf(decision);
    const auto& better = decision.head.better;
    switch (column) {
    case kCause:
        return qText("job " + (*setup.workload)[start.job].name + ", " +
                     clockText(setup, start.time));
    case kBetter: return better ? qText(shortPlaceText(setup, start.job, better->placement)) : "";
    case kHours: return qText(unitHoursText(decision.charge.of(m_report.idle)));
    default:
        return m_report.unitHoursInOther
                   ? ""
                   : percentText(decision.charge.of(m_report.idle) / m_report.unitHours());
    }
}

QVariant BlameModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole && index.column() >= kHours)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    const BlamePattern& pattern = patternAt(index);
    if (role == Qt::DisplayRole)
        return isPatternRow(index) ? patternCell(pattern, index.column())
                                   : decisionCell(*decisionAt(index), index.column());
    if (role != Qt::ToolTipRole) return {};
    return tipText(isPatternRow(index) ? patternText(m_report, pattern)
                                       : decisionText(*m_report.blame, *decisionAt(index)));
}

QVariant BlameModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole && section >= kHours)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    const bool compares = m_report.unitHoursInOther.has_value();
    QString hours =
        qText(m_report.blame ? m_report.blame->setup().machine->unitNoun() : "unit") + "-hours";
    hours[0] = hours[0].toUpper();
    if (role == Qt::DisplayRole)
        return QStringList{compares ? "Cause (decisions), largest excess first"
                                    : "Cause (decisions)",
                           "Better at", hours, compares ? "Other run" : "Share"}[section];
    if (role != Qt::ToolTipRole) return {};
    return QStringList{
        compares ? "What costs most beyond the other run comes first" : "The costliest comes first",
        tipText(kHindsightText), "The idle time that is charged to it",
        compares ? "What the same pattern costs in the run that this one is compared with"
                 : "Its share of the idle time that is listed here"}[section];
}

} // namespace toroscope
