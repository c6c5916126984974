#include "ui/features/netlab/gallery/growth_panel.h"

#include "ui/model/qt_text.h"
#include "ui/views/plot/plot_view.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QGridLayout>

#include <algorithm>

namespace toroscope {
namespace {

void addGrowthPoint(PlotCurve& curve, const topology::FigureRow& figure,
                    const topology::Figures& figures, const std::string& title) {
    const auto value = figure.value(figures);
    if (!value) return;
    PlotPoint point{.x = 1.0 * figures.terminals, .y = *value, .note = qText(title)};
    if (figure.label == "Bisection" && !figures.bisection->isExact())
        point.bar = {std::max(figures.bisection->low, 1), figures.bisection->high};
    curve.points.push_back(std::move(point));
}

} // namespace

GrowthPanel::GrowthPanel() {
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->setVerticalSpacing(2);
    for (int index = 0; index < std::ssize(m_charts); ++index) {
        auto* choice =
            described(new QComboBox, QString("growth figure %1").arg(index + 1), "Figure to chart",
                      "The figure to chart against the number of terminals");
        for (int row = 0; row < std::ssize(topology::figureRows()); ++row)
            if (const auto& figure = topology::figureRows()[row]; !figure.optional)
                choice->addItem(qText(figure.label), row);
        choice->setCurrentText(index == 0 ? "Diameter" : "Bisection");
        connect(choice, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
        m_charts[index] = {choice, new PlotView(QString("growth chart %1").arg(index + 1))};
        m_charts[index].view->setMinimumHeight(110); // it shares a low screen with the pictures
        layout->addWidget(choice, 0, index, Qt::AlignLeft);
        layout->addWidget(m_charts[index].view, 1, index);
        layout->setColumnStretch(index, 1);
    }
}

void GrowthPanel::showAccounts(std::vector<TopologyAccountPtr> accounts) {
    m_accounts = std::move(accounts);
    if (isVisible()) refresh();
}

void GrowthPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

/// The curves are worked out one at a time, and each is drawn as it comes.
void GrowthPanel::refresh() {
    for (const TopologyAccountPtr& account : m_accounts) {
        const topology::Spec& spec = account->network.spec();
        if (m_background.isBusy() || m_growths.contains(growthTitle(spec))) continue;
        m_background.run([spec](const std::stop_token& stop) { return growthOf(spec, stop); },
                         [this](const topology::Growth& growth) {
                             m_growths[growth.title] = growth;
                             refresh();
                         });
    }
    for (const auto& [choice, view] : m_charts)
        view->setPlot(plotOf(topology::figureRows()[choice->currentData().toInt()]));
}

Plot GrowthPanel::plotOf(const topology::FigureRow& figure) const {
    Plot plot{.x = {.title = "Terminals", .scale = PlotAxis::Scale::Log2},
              .y = {.title = qText(figure.label), .scale = PlotAxis::Scale::Log10},
              .caption = "Hollow marks are the networks in the gallery.",
              .whenEmpty = m_accounts.empty() ? "Add a network to chart its kind" : "Working…"};
    if (figure.label == "Bisection") plot.caption += " A bar reaches down to the proven bound.";
    std::vector<std::string> kinds;
    for (const TopologyAccountPtr& account : m_accounts) {
        const std::string kind = growthTitle(account->network.spec());
        const int look = static_cast<int>(std::ranges::find(kinds, kind) - kinds.begin());
        if (look == std::ssize(kinds)) {
            kinds.push_back(kind);
            PlotCurve curve{.name = qText(kind), .look = look};
            if (const auto growth = m_growths.find(kind); growth != m_growths.end())
                for (const auto& [spec, figures] : growth->second.members)
                    addGrowthPoint(curve, figure, figures, spec.title);
            plot.curves.push_back(std::move(curve));
        }
        PlotCurve own{.style = PlotCurve::Style::Points, .look = look, .quoted = true};
        addGrowthPoint(own, figure, account->figures, titleOf(account->network));
        plot.curves.push_back(std::move(own));
    }
    return plot;
}

} // namespace toroscope
