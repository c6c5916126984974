#include "ui/features/line_design/link_ranker.h"

#include "core/analysis/whatif/plans.h"
#include "core/base/cancelled.h"
#include "core/report/effects_text.h"
#include "core/scenario/prepare.h"
#include "core/scenario/redraw.h"
#include "core/workload/log_cache.h"
#include "ui/model/qt_text.h"
#include "ui/panels/what_if/ranking_table.h"
#include "ui/panels/what_if/repeats_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

namespace toroscope {

void cableWith(Scenario& scenario, const QString& lineLinks) {
    scenario.settings.set("line-links", lineLinks.toStdString());
    scenario.settings.set("network", "custom");
}

LinkRanker::LinkRanker(Scenario scenario, QWidget* parent)
    : QWidget(parent), m_scenario(std::move(scenario)),
      m_rank(pushButton("rank links", "Rank the links to add",
                        "Run the jobs with each link that could be added, and rank the gains",
                        [this] { rank(); })),
      m_words(plainLabel("link ranking words")), m_bar(new RepeatsBar("links")),
      m_table(new RankingTable("link ranking", "Link to add", RankingTable::Order::BestFirst)) {
    columnLayout({rowLayout({m_rank, {m_words, 1}}), m_bar, m_table},
                 {.owner = this, .margins = kNoMargins});
    m_table->setMaximumHeight(8 * fontMetrics().height());
    m_rank->setAutoDefault(false);
    connect(m_bar, &RepeatsBar::changed, this, &LinkRanker::present);
    connect(m_table, &RankingTable::reranked, this, &LinkRanker::present);
    connect(m_table, &QTreeView::activated, this, [this] {
        const std::size_t change = m_table->currentChange();
        emit chosen(LineDesign(m_candidates[change]), qText(m_names[change]));
    });
}

void LinkRanker::setDesign(const LineDesign& design) {
    m_bar->clear();
    m_design = design;
    m_candidates.clear();
    m_names.clear();
    for (int low = 0; low < design.length; ++low)
        for (int high = low + 1; high < design.length; ++high) {
            if (!design.refusalAt(low).isEmpty() || !design.refusalAt(high).isEmpty()) continue;
            LinkEnds links = design.links;
            links.emplace_back(low, high);
            m_candidates.push_back(design.recabled(Cabling::Custom, links));
            m_names.push_back(std::to_string(low) + '-' + std::to_string(high));
        }
    m_rank->setEnabled(!m_candidates.empty() && !design.links.empty());
    present();
}

void LinkRanker::rank() {
    m_bar->start([scenario = m_scenario, design = m_design,
                  candidates = m_candidates](const std::stop_token& stop) {
        LogCache logs;
        std::vector<Scenario> sides(candidates.size() + 1, scenario);
        std::vector<RunSetupPtr> setups;
        for (Scenario& side : sides) {
            throwIfStopped(stop);
            cableWith(side, (setups.empty() ? design : candidates[setups.size() - 1]).text());
            setups.push_back(prepareRun(side, logs, stop).setup);
        }
        return withFreshDraws(
            planSettings(wholeHistoryOf(setups.front(), stop), {setups.begin() + 1, setups.end()}),
            std::move(sides), stop);
    });
}

void LinkRanker::present() {
    const FindingsPtr& findings = m_bar->findings();
    m_table->present(findings, m_names);
    m_table->setVisible(findings != nullptr);
    if (!findings) {
        m_words->setText(m_candidates.empty() ? "No two switches have a spare port." : "");
        return;
    }
    const std::string found = m_names.size() == 1
                                  ? effectSentences(findings->effects[0], "link " + m_names[0])
                                  : rankingSentences(m_table->ranking(), m_names);
    m_words->setText(qText(found) + " Double-click a link to add it.");
}

} // namespace toroscope
