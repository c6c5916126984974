#include "ui/features/experiment/cost_tab.h"

#include "ui/features/experiment/experiment_model.h"
#include "ui/features/experiment/run_chooser.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/views/plot/plot_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/problems.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QSettings>

#include <array>
#include <cmath>
#include <limits>

namespace toroscope {
namespace {

/// The chart's curves, in order.
constexpr std::array kPricedNetworks{std::pair("torus", &cost::ShareRow::torus),
                                     std::pair("multi-torus", &cost::ShareRow::multiTorus)};

PlotPoint costPoint(const cost::ShareRow& row, const cost::Delivery& delivery) {
    if (!delivery.cost) return {row.torusShare, std::numeric_limits<double>::quiet_NaN()};
    PlotPoint point{row.torusShare,
                    delivery.cost->value,
                    {},
                    "delivers " + percentText(delivery.share->value) + " of its unit-hours"};
    if (const auto& interval = delivery.cost->interval) {
        if (std::isfinite(interval->second))
            point.bar = interval;
        else
            point.note += "; too few runs for an interval";
    }
    if (!row.remark.empty()) point.note += "; " + qText(row.remark);
    return point;
}

Plot costPlot(const std::optional<cost::CableStudy>& study) {
    Plot plot{.title = "Is it worth the cables?",
              .x = {.title = "Jobs that ask for a torus", .numbers = PlotAxis::Numbers::Shares},
              .y = {.title = "Cost of a delivered unit-hour", .min = 0}};
    if (!study) return plot;
    for (const auto& [name, delivery] : kPricedNetworks) {
        PlotCurve curve{.name = name};
        for (const cost::ShareRow& row : study->rows)
            curve.points.push_back(costPoint(row, row.*delivery));
        plot.curves.push_back(std::move(curve));
    }
    if (const cost::BreakEven& even = study->breakEven; even.kind == cost::BreakEven::Kind::From)
        plot.rules.push_back({Qt::Vertical, *even.share, "break-even"});
    plot.caption = qText(study->method + ". Toroscope " TOROSCOPE_VERSION ". " +
                         (study->complete ? "" : "Not all of these runs have been made yet. ") +
                         cost::pricesSentence(study->prices));
    plot.whenEmpty = "Press Run. After that, a change of price needs no new runs.";
    return plot;
}

} // namespace

CostTab::CostTab(Workspace* workspace, ExperimentModel* model, std::function<void()> setUp)
    : m_workspace(workspace), m_model(model),
      m_examples(plainLabel("example prices",
                            "These prices are only examples. Type your own, in any one currency.")),
      m_verdict(plainLabel("cost verdict")),
      m_setUp(pushButton("set up cost runs", "Set up the runs",
                         "Put the ready experiment on the share of torus jobs in this one's place",
                         std::move(setUp))),
      m_chart(new PlotView("cable-cost")) {
    m_examples->setForegroundRole(kMutedRole);
    m_chart->setClickHint("Click to open a run in the debugger");
    connect(m_chart, &PlotView::pointClicked, this, [this](int curve, int point) {
        const cost::Delivery& delivery = m_study->rows[point].*kPricedNetworks.at(curve).second;
        openRunOfPoint(m_workspace, m_model, delivery.point, this,
                       m_chart->mapToGlobal(m_chart->screenPositionOf(curve, point)));
    });

    auto* answer = rowLayout({{m_verdict, 1}, m_setUp});
    auto* top =
        columnLayout({makePriceRow(), m_examples, answer}, {.margins = QMargins(10, 6, 10, 0)});
    columnLayout({top, {m_chart, 1}}, {.owner = this, .margins = kNoMargins});

    connect(model, &ExperimentModel::resultsChanged, this, &CostTab::refresh);
    connect(model, &ExperimentModel::stateChanged, this,
            [this] { m_setUp->setEnabled(!m_model->isRunning()); });
    refresh();
}

QLayout* CostTab::makePriceRow() {
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    int column = 0;
    for (const cost::PriceField& field : cost::kPriceFields) {
        const QString key = "prices/" + qText(field.name);
        auto* entry = new QLineEdit(
            QSettings().value(key, QString::number(cost::Prices{}.*field.member)).toString());
        connect(entry, &QLineEdit::textEdited, this,
                [key](const QString& text) { QSettings().setValue(key, text); });
        described(entry, qText(field.name), qText(field.label), qText(field.help));
        connect(entry, &QLineEdit::textChanged, this, &CostTab::refresh);
        m_entries.push_back(entry);
        grid->addWidget(new QLabel(qText(field.label)), 0, column);
        grid->addWidget(entry, 1, column);
        grid->setColumnStretch(column++, 1);
    }
    m_export =
        pushButton("export costs", "Export costs…",
                   "A CSV row for each share of torus jobs, with intervals and prices", [this] {
                       offerCsv(this, m_workspace, "Export the costs", "cable-cost.csv",
                                cost::costCsv(*m_study));
                   });
    grid->addWidget(m_export, 1, column);
    return grid;
}

cost::Prices CostTab::typedPrices() {
    cost::Prices prices;
    std::string mistake;
    for (std::size_t index = 0; const cost::PriceField& field : cost::kPriceFields) {
        QLineEdit* entry = m_entries[index++];
        bool isBad = false;
        try {
            prices.*field.member = field.read(entry->text().toStdString());
        } catch (const InputError& error) {
            isBad = true;
            if (mistake.empty()) mistake = error.cause();
        }
        entry->setStyleSheet(isBad ? "QLineEdit { color: palette(bright-text) }" : "");
    }
    if (!mistake.empty()) throw InputError(mistake);
    return prices;
}

void CostTab::refresh() {
    const sweep::Results& results = m_model->results();
    const std::string obstacle = cost::whyNotPriceable(results.experiment());
    m_verdict->setForegroundRole(QPalette::WindowText);
    m_study.reset();
    try {
        const cost::Prices prices = typedPrices();
        m_examples->setVisible(prices == cost::Prices{});
        if (obstacle.empty()) m_study = cost::priceCables(results, prices);
        m_verdict->setText(qText(m_study ? cost::premiumSentence(*m_study) + ' ' +
                                               cost::breakEvenSentence(*m_study)
                                         : "This experiment cannot be priced: " + obstacle + '.'));
    } catch (const InputError& error) {
        m_verdict->setText(qText(error.cause()));
        m_verdict->setForegroundRole(kFailureRole);
    }
    m_setUp->setVisible(!obstacle.empty());
    m_export->setEnabled(m_study && m_study->breakEven.kind != cost::BreakEven::Kind::Unknown);
    Plot plot = costPlot(m_study);
    if (!obstacle.empty())
        plot.whenEmpty =
            "The multi-torus costs more, but may deliver more. Set up the runs to see.";
    m_chart->setPlot(std::move(plot));
}

} // namespace toroscope
