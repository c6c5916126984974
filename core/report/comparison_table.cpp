#include "core/base/text.h"
#include "core/report/comparison_report.h"
#include "core/report/effects_text.h"
#include "core/report/text_page.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

std::string finishChangeText(const JobChange& change) {
    const auto delay = change.delay();
    if (!delay)
        return fmt::format("{} in A, {} in B", outcomeName(change.a), outcomeName(change.b));
    if (*delay == Time::zero()) return "finishes at the same time";
    return fmt::format("finishes {} {}", spanText(std::chrono::abs(*delay)),
                       change.isLater() ? "later" : "earlier");
}

void addAffectedJobs(TextPage& page, std::string_view title, std::string_view effect,
                     const RunSetup& a, const Comparison& comparison) {
    constexpr std::size_t kMostListed = 5;
    std::vector<const JobChange*> changes;
    for (const JobChange& change : comparison.changes)
        if (effectName(change) == effect) changes.push_back(&change);
    if (changes.empty()) return;
    std::ranges::stable_sort(changes, std::greater{}, [](const JobChange* change) {
        return std::chrono::abs(change->delay().value_or(kNever));
    });
    page.heading(fmt::format("{}: {}", title, withCommas(std::ssize(changes))));
    std::vector<TextPage::Row> rows;
    for (const JobChange* change : std::span(changes).first(std::min(changes.size(), kMostListed)))
        rows.push_back({"job " + (*a.workload)[change->a.job].name, finishChangeText(*change)});
    page.table(rows, "<<");
    if (changes.size() > kMostListed)
        page.paragraph(
            fmt::format("and {} more", withCommas(std::ssize(changes) - std::ssize(rows))));
}

} // namespace

std::string comparisonTable(const Comparison& comparison, const Effects* effects) {
    const RunSetup& a = *comparison.setupA;
    const bool isRepeated = effects != nullptr && !effects->isExact();
    TextPage page;
    page.heading("In short");
    page.paragraph(comparisonHeadline(comparison, effects));
    if (isRepeated) {
        page.heading("Effects, B - A");
        std::vector<TextPage::Row> rows;
        for (const EffectRow& row : effectRows(*effects))
            rows.push_back({row.label, row.figure, row.verdict});
        page.table(rows, "<><");
        page.paragraph(methodText(*effects));
    }
    if (const auto& parting = comparison.parting) {
        page.heading("They first part at " + momentText(a, parting->inA.time));
        page.paragraph(parting->text);
    }
    if (isRepeated) {
        page.heading("One possible future: the two runs as they are");
        page.paragraph(onePairText(comparison));
    }
    page.heading(isRepeated ? "Metrics in that future" : "Metrics");
    std::vector<TextPage::Row> rows{{"", "A", "B", "B - A"}};
    for (const MetricRow& row : differenceRows(comparison))
        rows.push_back({row.label, row.a, row.b, row.difference});
    page.table(rows, "<>>>");
    if (const std::string note = utilizationNote(comparison); isRepeated && !note.empty())
        page.paragraph(note);
    const bool knockOn = comparison.failuresDiffer;
    addAffectedJobs(page, "Direct victims", "victim", a, comparison);
    addAffectedJobs(page, knockOn ? "Knock-on, later in B" : "Later in B", "later", a, comparison);
    addAffectedJobs(page, knockOn ? "Knock-on, earlier in B" : "Earlier in B", "earlier", a,
                    comparison);
    return page.text();
}

} // namespace toroscope
