#include "core/report/what_if_report.h"

#include "core/base/text.h"
#include "core/report/effects_json.h"
#include "core/report/effects_text.h"
#include "core/report/text_page.h"
#include "core/scenario/event.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace toroscope {
namespace {

std::string whatIfQuestion(const RunSetup& setup, const WhatIf& whatIf) {
    const TimedEvent& event = whatIf.events.front();
    return fmt::format("{} {}, {}", entryOf(event.action).name,
                       event.duration ? "for " + spanText(*event.duration) : "for good",
                       whatIf.at ? "at " + momentText(setup, *whatIf.at) : "whenever it happens");
}

} // namespace

std::string hitsSentence(const RunSetup& setup, const WhatIf& whatIf, const Effects& effects) {
    const double jobs = effects.extraStops();
    if (jobs <= 0) return whatIf.at ? "It hits no job." : "It hits no job in any repeat.";
    const std::string hits = fmt::format("It hits {:.3g} {}{}", jobs, jobs == 1 ? "job" : "jobs",
                                         whatIf.at ? "" : " on average");
    if (setup.failures.costsNoWork())
        return hits + ". Checkpoints are assumed to be perfect, so nothing is redone.";
    return fmt::format("{}, and undoes {:.2f} {}-hours of work.", hits,
                       effects.extraLostUnitHours(), setup.machine->unitNoun());
}

std::vector<std::string> targetsOf(const WhatIf& whatIf) {
    std::vector<std::string> names;
    names.reserve(whatIf.events.size());
    for (const TimedEvent& event : whatIf.events)
        names.push_back(event.target);
    return names;
}

std::string whatIfHeadline(const RunSetup& setup, const WhatIf& whatIf,
                           const std::vector<Effects>& effects, const Ranking& ranking) {
    if (effects.size() > 1) return rankingSentences(ranking, targetsOf(whatIf));
    const std::string luck = luckSentence(effects[0]);
    return fmt::format("{} {}{}{}", hitsSentence(setup, whatIf, effects[0]),
                       effectSentences(effects[0], "the event"), luck.empty() ? "" : " ", luck);
}

std::string whatIfTable(const RunSetup& setup, const WhatIf& whatIf,
                        const std::vector<Effects>& effects) {
    constexpr std::size_t kAtEachEnd = 15;
    const Ranking ranking = rankingOf(effects);
    TextPage page;
    page.heading("What if: " + whatIfQuestion(setup, whatIf));
    page.paragraph(whatIfHeadline(setup, whatIf, effects, ranking));

    page.heading(whatIf.horizon ? fmt::format("Effects within {}", spanText(*whatIf.horizon))
                                : "Effects over the whole run");
    std::vector<TextPage::Row> rows{{"Target", "Work", "Mean wait", "Utilization", "On work"}};
    for (std::size_t rank = 0; rank < effects.size(); ++rank) {
        if (rank == kAtEachEnd && effects.size() > 2 * kAtEachEnd + 1) {
            rows.push_back(
                {withCommas(std::ssize(effects) - 2 * kAtEachEnd) + " more", "", "", "", ""});
            rank = effects.size() - kAtEachEnd;
        }
        const std::size_t change = ranking.entries[rank].change;
        TextPage::Row& row = rows.emplace_back(1, whatIf.events[change].target);
        for (const EffectMetric& metric : {kWorkEffect, kWaitEffect, kUtilizationEffect})
            row.push_back(effectFigure(metric, effects[change].on(metric)));
        row.emplace_back(standingText(ranking.entries[rank]));
    }
    page.table(rows, "<>>><");
    page.paragraph(methodText(effects.front()));
    return page.text();
}

std::string whatIfJson(const RunSetup& setup, const WhatIf& whatIf,
                       const std::vector<Effects>& effects) {
    const Ranking ranking = rankingOf(effects);
    const TimedEvent& event = whatIf.events.front();
    const bool isExact = effects.front().isExact();
    ReportJson targets = ReportJson::array();
    for (const auto& [change, effect, standsOut, strands] : ranking.entries) {
        const Effects& each = effects[change];
        ReportJson& target = targets.emplace_back(ReportJson::object());
        target["target"] = whatIf.events[change].target;
        target["effects"] = effectsJson(each);
        target["stands_out"] = standsOut;
        target["jobs_hit"] = each.extraStops();
        target["lost_unit_hours"] = each.extraLostUnitHours();
        target["cannot_cope"] = each.stuckInB();
        if (effects.size() == 1) target["work_over_time"] = workOverTimeJson(each);
    }
    return jsonDocument({{"headline", whatIfHeadline(setup, whatIf, effects, ranking)},
                         {"action", entryOf(event.action).name},
                         {"duration", secondsJson(event.duration)},
                         {"at", secondsJson(whatIf.at)},
                         {"horizon", secondsJson(whatIf.horizon)},
                         {"repeats", isExact ? 0 : effects.front().repeats().size()},
                         {"exact", isExact},
                         {"targets", std::move(targets)}});
}

} // namespace toroscope
