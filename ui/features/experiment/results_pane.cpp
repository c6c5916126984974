#include "ui/features/experiment/results_pane.h"

#include "core/base/files.h"
#include "core/studies/experiment/sweep_report.h"
#include "ui/features/experiment/cost_tab.h"
#include "ui/features/experiment/experiment_model.h"
#include "ui/features/experiment/points_table.h"
#include "ui/features/experiment/run_chooser.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/views/plot/plot_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/flat_tabs.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/problems.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QMenu>
#include <QStyledItemDelegate>
#include <QTableView>

namespace toroscope {
namespace {

/// A style sheet's padding widens a cell, but leaves its text at the edge.
class PaddedCells : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QString displayText(const QVariant& value, const QLocale& /*locale*/) const override {
        const QString padding(2, QChar::Nbsp);
        return padding + value.toString() + padding;
    }
};

QComboBox* labelledChooser(QBoxLayout* row, const QString& label, const QString& name,
                           const QString& tip) {
    auto* box = described(new QComboBox, name, label, tip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMaximumWidth(260);
    box->setMinimumWidth(70);
    box->setMaxVisibleItems(30);
    QLabel* words = plainLabel({}, label);
    words->setWordWrap(false);
    row->addWidget(words);
    row->addWidget(box);
    return box;
}

} // namespace

ResultsPane::ResultsPane(Workspace* workspace, ExperimentModel* model,
                         std::function<void()> setUpCostRuns)
    : m_workspace(workspace), m_model(model) {
    auto* tabs = new QTabWidget;
    makeTabsFlat(*tabs, "experiment views", 12);
    tabs->addTab(makeChart(m_means, "experiment"), "Chart");
    tabs->addTab(makeTable(), "Table");
    tabs->addTab(makePairs(), "Which is better?");
    const int costs =
        tabs->addTab(new CostTab(workspace, model, std::move(setUpCostRuns)), "Worth the cables?");
    // The bar's choices have no say in the costs. Hiding it would move the tabs.
    QWidget* viewBar = makeViewBar();
    connect(tabs, &QTabWidget::currentChanged, viewBar,
            [viewBar, costs](int tab) { viewBar->setEnabled(tab != costs); });

    columnLayout({viewBar, {tabs, 1}}, {.owner = this, .margins = kNoMargins, .spacing = 0});
    connect(model, &ExperimentModel::reshaped, this, &ResultsPane::fillChoosers);
    connect(model, &ExperimentModel::resultsChanged, this, &ResultsPane::draw);
    fillChoosers();
    draw();
}

QWidget* ResultsPane::makeViewBar() {
    auto* row = new QHBoxLayout;
    m_metric = labelledChooser(row, "Show", "shown metric", "The figure that is charted");
    for (const sweep::Metric& metric : sweep::metricTable())
        m_metric->addItem(qText(metric.label));
    connect(m_metric, &QComboBox::activated, this, [this](int index) {
        m_model->changeView([&](auto& shown) { shown.metric = sweep::metricTable()[index].name; });
    });
    const auto logBox = [&](const QString& axis, bool sweep::Experiment::* member) {
        auto* box = described(new QCheckBox("log"), "log " + axis, "Logarithmic " + axis + " axis",
                              "A logarithmic " + axis + " axis");
        connect(box, &QCheckBox::clicked, this, [this, member](bool on) {
            m_model->changeView([&](auto& shown) { shown.*member = on; });
        });
        row->addWidget(box);
        return box;
    };
    m_logY = logBox("y", &sweep::Experiment::logY);
    row->addSpacing(8);
    m_against = labelledChooser(row, "against", "shown against", "What runs along the chart");
    connect(m_against, &QComboBox::activated, this, [this](int index) {
        m_model->changeView([&](auto& shown) { shown.against = shown.variations[index].key; });
    });
    m_logX = logBox("x", &sweep::Experiment::logX);
    row->addStretch();

    m_export = described(new QPushButton("Export CSV"), "export results", {},
                         "Every figure, with its interval and what made it");
    auto* menu = new QMenu(m_export);
    menu->setObjectName("export results");
    menu->addAction("A row for each point…", this,
                    [this] { exportCsv("points.csv", sweep::pointsCsv); });
    menu->addAction("A row for each run…", this, [this] { exportCsv("runs.csv", sweep::runsCsv); });
    m_export->setMenu(menu);
    row->addWidget(m_export);

    auto* bar = new QWidget;
    columnLayout({row, m_holders = new QHBoxLayout},
                 {.owner = bar, .margins = QMargins(10, 8, 10, 0)});
    return bar;
}

PlotView* ResultsPane::makeChart(Chart& chart, const QString& name) {
    chart.view = new PlotView(name);
    chart.view->setClickHint("Click to open a run in the debugger");
    connect(chart.view, &PlotView::pointClicked, this, [this, &chart](int curve, int point) {
        if (chart.points[curve].empty()) {
            emit m_workspace->notice("That figure is quoted, so there is no run to open");
            return;
        }
        openRunOfPoint(m_workspace, m_model, chart.points[curve][point], this,
                       chart.view->mapToGlobal(chart.view->screenPositionOf(curve, point)));
    });
    return chart.view;
}

QWidget* ResultsPane::makeTable() {
    auto* table = described(new QTableView, "points", "Results");
    table->setModel(new PointsTable(m_model));
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setTabKeyNavigation(false);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setAlternatingRowColors(true);
    table->verticalHeader()->hide();
    followLook(table, [this, table] {
        table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    });
    table->horizontalHeader()->setStretchLastSection(true);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setResizeContentsPrecision(100);
    table->setItemDelegate(new PaddedCells(table));
    table->setStyleSheet("QHeaderView::section { padding: 3px 10px }");
    const auto fitColumns = [table] {
        for (int column = 0; column + 1 < table->model()->columnCount(); ++column)
            table->resizeColumnToContents(column);
    };
    connect(m_model, &ExperimentModel::resultsChanged, table, fitColumns);
    followLook(table, fitColumns);
    connect(table, &QTableView::activated, this, [this, table](const QModelIndex& index) {
        openRunOfPoint(m_workspace, m_model, index.row(), this,
                       table->viewport()->mapToGlobal(table->visualRect(index).center()));
    });
    return table;
}

QWidget* ResultsPane::makePairs() {
    auto* row = rowLayout({}, {.margins = QMargins(10, 6, 10, 0)});
    m_baseline = labelledChooser(row, "Compare with", "baseline",
                                 "Each of the others is run against this one on the same jobs");
    connect(m_baseline, &QComboBox::activated, this, [this] {
        const QStringList chosen = m_baseline->currentData().toStringList();
        m_model->changeView([&](auto& shown) {
            shown.baseline.reset();
            if (!chosen.empty())
                shown.baseline = {chosen[0].toStdString(), chosen[1].toStdString()};
        });
    });
    row->addSpacing(8);
    row->addWidget(m_verdict = plainLabel("verdict"), 1);
    auto* page = new QWidget;
    columnLayout({row, {makeChart(m_differences, "differences"), 1}},
                 {.owner = page, .margins = kNoMargins});
    return page;
}

void ResultsPane::fillChoosers() {
    const sweep::Experiment& experiment = m_model->results().experiment();
    m_metric->setCurrentIndex(static_cast<int>(sweep::metricIndex(experiment.metric)));
    m_against->clear();
    m_baseline->clear();
    m_baseline->addItem("Nothing");
    for (const sweep::Variation& variation : experiment.variations) {
        m_against->addItem(variationLabel(variation));
        const auto& baseline = experiment.baseline;
        for (std::size_t level = 0; level < variation.levels.size(); ++level) {
            const std::string& name = variation.levels[level].name;
            m_baseline->addItem(variationLabel(variation) + ": " + levelLabel(variation, level),
                                QStringList{qText(variation.key), qText(name)});
            if (baseline && baseline->key == variation.key &&
                variation.spelled(baseline->level) == name)
                m_baseline->setCurrentIndex(m_baseline->count() - 1);
        }
    }
    m_against->setCurrentIndex(static_cast<int>(experiment.chartVariation()));
    m_logX->setEnabled(experiment.variations[experiment.chartVariation()].isNumeric());
    m_logX->setChecked(experiment.logX && m_logX->isEnabled());
    m_logY->setChecked(experiment.logY);
    fillHolders();
}

void ResultsPane::fillHolders() {
    constexpr std::size_t kMostCurves = 8;
    const sweep::Experiment& experiment = m_model->results().experiment();
    const std::size_t across = experiment.chartVariation();
    QString shape = QString::number(across);
    std::vector<std::size_t> others;
    for (std::size_t index = 0; const sweep::Variation& variation : experiment.variations) {
        shape += qText('\n' + variation.key + '=' + sweep::valuesText(variation));
        if (index != across && variation.levels.size() > 1) others.push_back(index);
        ++index;
    }
    if (std::exchange(m_heldFor, shape) == shape) return;
    m_held.clear();
    while (const QLayoutItem* item = m_holders->takeAt(0)) {
        delete item->widget();
        delete item;
    }
    std::size_t curves = experiment.pointCount() / experiment.variations[across].levels.size();
    if (others.size() < 2 && curves <= kMostCurves) return;
    for (const std::size_t index : others) {
        const sweep::Variation& variation = experiment.variations[index];
        QComboBox* box =
            labelledChooser(m_holders, variationLabel(variation), "only " + qText(variation.key),
                            "Chart them all, or only one");
        box->addItem("all");
        for (std::size_t level = 0; level < variation.levels.size(); ++level)
            box->addItem(levelLabel(variation, level));
        if (curves > kMostCurves && index != others.back()) {
            curves /= variation.levels.size();
            m_held[index] = 0;
            box->setCurrentIndex(1);
        }
        connect(box, &QComboBox::activated, this, [this, index](int row) {
            m_held.erase(index);
            if (row > 0) m_held[index] = row - 1;
            draw();
        });
    }
    m_holders->addStretch();
}

void ResultsPane::draw() {
    const sweep::Results& results = m_model->results();
    const auto show = [](Chart& chart, ExperimentPlot made) {
        chart.points = std::move(made.points);
        chart.view->setPlot(std::move(made.plot));
    };
    show(m_means, meansPlot(results, m_held));
    show(m_differences, differencesPlot(results, m_held));
    m_verdict->setText(qText(sweep::comparisonSentence(results)));
    m_export->setEnabled(m_model->hasRun());
}

void ResultsPane::exportCsv(const QString& suggestion,
                            std::string (*text)(const sweep::Results&,
                                                const std::filesystem::path&)) {
    chooseFileToSave(
        this, "Export the results", suggestion, "CSV (*.csv)", [this, text](const QString& path) {
            const sweep::Results& results = m_model->results();
            const auto file = pathOf(path);
            if (tryOrTell(m_workspace,
                          [&] { writeAtomically(file, text(results, file.parent_path())); }))
                emit m_workspace->notice(
                    (results.isComplete() ? "Saved " : "Saved the finished part in ") + path);
        });
}

} // namespace toroscope
