#include "core/base/text.h"
#include "core/report/text_page.h"
#include "core/studies/cost/cable_study.h"

#include <fmt/core.h>

#include <cmath>

namespace toroscope::cost {
namespace {

std::string amountText(double amount) {
    if (std::isinf(amount)) return "any";
    return amount >= 99.5 && amount < 1e18 ? withCommas(std::llround(amount))
                                           : fmt::format("{:#.3g}", amount);
}

std::string jobShareText(double share) {
    return fmt::format("{:.3g}%", std::round(share * 1000) / 10);
}

std::string cheaperAt(const ShareRow& row) {
    if (!row.advantage) return "-";
    const Bounded& gain = *row.advantage;
    const auto [low, high] = gain.interval.value_or(std::pair(gain.value, gain.value));
    if (low > 0) return "multi-torus";
    if (high < 0) return "torus";
    return low == high ? "neither" : "too close to tell";
}

std::string costText(const std::optional<Bounded>& figure) {
    if (!figure) return "-";
    if (!figure->interval) return amountText(figure->value);
    return fmt::format("{} ({} to {})", amountText(figure->value),
                       amountText(figure->interval->first), amountText(figure->interval->second));
}

std::string breakEvenFinding(const CableStudy& study) {
    const BreakEven& point = study.breakEven;
    switch (point.kind) {
    case BreakEven::Kind::Unknown: break;
    case BreakEven::Kind::Always: {
        std::string text = "There is no break-even point: the multi-torus is as cheap or cheaper "
                           "at every share of torus jobs that was run.";
        if (point.hasInterval && point.latest != point.share)
            text += point.latest ? " That is sure only from " + jobShareText(*point.latest) + "."
                                 : " The runs are too few to be sure of it.";
        return text;
    }
    case BreakEven::Kind::From: {
        const std::string text = fmt::format(
            "The multi-torus is the cheaper once {} of jobs are tori", jobShareText(*point.share));
        if (!point.earliest) return text + '.';
        return fmt::format("{} (95% interval: {} to {}).", text, jobShareText(*point.earliest),
                           point.latest ? jobShareText(*point.latest) : "never");
    }
    case BreakEven::Kind::Never:
    case BreakEven::Kind::NotAtHighest:
        return fmt::format(
            "There is no break-even point: the torus is the cheaper at {} that was run{}.{}",
            point.kind == BreakEven::Kind::Never ? "every share of torus jobs"
                                                 : "the highest share of torus jobs",
            point.kind == BreakEven::Kind::Never ? "" : ", though not at every share",
            point.earliest ? " The runs are too few to rule one out from " +
                                 jobShareText(*point.earliest) + " up."
                           : "");
    }
    return {};
}

} // namespace

std::string premiumSentence(const CableStudy& study) {
    return fmt::format("The multi-torus has {} more links, and costs {:.1f}% more a year.",
                       withCommas(study.multiTorus.links - study.torus.links),
                       (study.multiTorus.yearly / study.torus.yearly - 1) * 100);
}

std::string breakEvenSentence(const CableStudy& study) {
    const std::string finding = breakEvenFinding(study);
    return finding.empty() || study.complete ? finding : finding + " Some runs are still to come.";
}

std::string pricesSentence(const Prices& prices) {
    constexpr Prices kExamples;
    const bool allExamples = prices == kExamples;
    std::string text = allExamples ? "Example prices, not a quotation: " : "Prices: ";
    for (const PriceField& field : kPriceFields) {
        const double value = prices.*field.member;
        const bool isWhole = value == std::floor(value);
        text += fmt::format("{} {}{}{}", lowerCase(field.label),
                            isWhole ? withCommas(std::llround(value)) : fmt::format("{}", value),
                            !allExamples && value == kExamples.*field.member ? " (example)" : "",
                            &field == &kPriceFields.back() ? "." : "; ");
    }
    return text;
}

std::string costTable(const CableStudy& study) {
    std::vector<TextPage::Row> rows{{"torus jobs", "torus", "multi-torus", "cheaper", ""}};
    for (const ShareRow& row : study.rows)
        rows.push_back({jobShareText(row.torusShare), costText(row.torus.cost),
                        costText(row.multiTorus.cost), cheaperAt(row), row.remark});
    TextPage page;
    page.heading("Is it worth the cables?");
    page.paragraph(pricesSentence(study.prices));
    page.paragraph(premiumSentence(study));
    page.heading("Cost of a delivered unit-hour");
    page.paragraph(study.method + '.');
    page.table(rows, ">>><<");
    page.heading("Break-even");
    const std::string finding = breakEvenSentence(study);
    page.paragraph(finding.empty() ? "Not known: no share has runs of both networks." : finding);
    return page.text();
}

} // namespace toroscope::cost
