#include "ui/features/experiment/points_table.h"

#include "core/studies/experiment/sweep_report.h"
#include "ui/features/experiment/experiment_model.h"
#include "ui/features/experiment/experiment_plot.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"

#include <algorithm>

namespace toroscope {

PointsTable::PointsTable(ExperimentModel* model) : QAbstractTableModel(model), m_model(model) {
    connect(model, &ExperimentModel::reshaped, this, &PointsTable::chooseColumns);
    connect(model, &ExperimentModel::resultsChanged, this, [this] {
        emit dataChanged(index(0, 0), index(m_rows - 1, static_cast<int>(m_columns.size()) - 1));
    });
    chooseColumns();
}

void PointsTable::chooseColumns() {
    beginResetModel();
    // The model keeps its results in one place, whatever they become.
    const sweep::Results& results = m_model->results();
    const sweep::Experiment& experiment = results.experiment();
    m_rows = static_cast<int>(experiment.pointCount());
    m_columns.clear();
    const auto add = [&](const QString& title, bool isNumber, auto textAt) {
        m_columns.push_back({title, isNumber, [=](std::size_t at) { return qText(textAt(at)); }});
    };
    for (std::size_t key = 0; key < experiment.variations.size(); ++key)
        add(variationLabel(experiment.variations[key]), false, [&, key](std::size_t point) {
            const sweep::Experiment& now = results.experiment();
            return levelLabel(now.variations[key], now.levelAt(point, key)).toStdString();
        });
    const std::size_t index = sweep::metricIndex(experiment.metric);
    const sweep::Metric& metric = sweep::metricTable()[index];
    add(qText(metric.label), true, [&, index](std::size_t point) {
        return sweep::estimateText(metric, results.estimate(point, index));
    });
    if (std::ranges::count(experiment.published, metric.name, &sweep::Published::metric) > 0)
        add("Published", true, [&](std::size_t point) {
            const auto value = sweep::publishedValue(results.experiment(), point, metric.name);
            return value ? sweep::metricText(metric, *value) : "";
        });
    if (experiment.baseline) {
        const auto gainAt = [&, index](std::size_t at) {
            return results.gainOverBaseline(at, index);
        };
        add("Difference from " + qText(experiment.baseline->level), true,
            [&, gainAt](std::size_t point) {
                return sweep::differenceText(metric, gainAt(point));
            });
        add("Verdict", false,
            [gainAt](std::size_t point) { return sweep::differenceVerdict(gainAt(point)); });
    }
    add("Runs", true, [&](std::size_t at) { return std::to_string(results.runsOf(at).size()); });
    add("Remarks", false, [&](std::size_t point) {
        const sweep::RunRecord* failure = results.failureOf(point);
        return failure != nullptr ? "failed: " + failure->error
                                  : sweep::pointRemark(results, point);
    });
    endResetModel();
}

int PointsTable::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : m_rows;
}

int PointsTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant PointsTable::data(const QModelIndex& index, int role) const {
    const Column& column = m_columns[index.column()];
    const auto point = static_cast<std::size_t>(index.row());
    if (role == Qt::DisplayRole) return column.textAt(point);
    if (role == Qt::TextAlignmentRole) return headerData(index.column(), Qt::Horizontal, role);
    const sweep::RunRecord* failure = m_model->results().failureOf(point);
    if (role == Qt::ForegroundRole && failure != nullptr) return colours().failure;
    if (role == Qt::ToolTipRole)
        return tipText(failure != nullptr ? failure->error : "Double-click to open a run");
    return {};
}

QVariant PointsTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section >= std::ssize(m_columns)) return {};
    if (role == Qt::DisplayRole) return m_columns[section].title;
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter |
                                (m_columns[section].isNumber ? Qt::AlignRight : Qt::AlignLeft));
    return {};
}

} // namespace toroscope
