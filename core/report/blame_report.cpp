#include "core/report/blame_report.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/report/json_values.h"
#include "core/report/text_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace toroscope {
namespace {

std::string_view blamedClassName(Capacity idle) {
    return kCapacityNames.at(static_cast<std::size_t>(idle));
}

std::string blamedShareText(double share) {
    return share < 0.005 ? "under 1%" : fmt::format("{:.0f}%", 100 * share);
}

/// With the index of each one's pattern.
std::vector<std::pair<const BlamedDecision*, std::size_t>>
costliestDecisions(const BlameReport& report, std::size_t most) {
    std::vector<std::pair<const BlamedDecision*, std::size_t>> listed;
    for (std::size_t pattern = 0; pattern < report.patterns.size(); ++pattern)
        for (const std::size_t index : report.patterns[pattern].decisions)
            listed.emplace_back(&report.blame->decisions[index], pattern);
    std::ranges::sort(listed, {}, [&](const auto& each) {
        return std::pair(-each.first->charge.of(report.idle), each.first->step);
    });
    listed.resize(std::min(most, listed.size()));
    return listed;
}

ReportJson byClassJson(const IdleCharge& charge) {
    ReportJson json;
    for (const Capacity idle : kBlamedClasses)
        json[blamedClassName(idle)] = charge.of(idle);
    return json;
}

ReportJson blamedDecisionJson(const BlameReport& report, const BlamedDecision& decision) {
    const RunSetup& setup = report.blame->setup();
    const Step& start = report.blame->startOf(decision);
    const KeptWaiting& head = decision.head;
    return {{"job", jobIdJson((*setup.workload)[start.job].name)},
            {"at", secondsJson(start.time)},
            {"idle_unit_hours", decision.charge.of(report.idle)},
            {"place", setup.machine->placeText(*start.placement)},
            {"better",
             head.better ? setup.machine->placementJson(head.better->placement) : ReportJson()},
            {"kept_waiting",
             {{"job", jobIdJson((*setup.workload)[head.job].name)},
              {"from", secondsJson(head.from.time)},
              {"seconds", secondsJson(head.duration)},
              {"would_fit_at", secondsJson(head.better ? head.better->moment.time : kNever)},
              {"other_jobs", decision.headCount - 1}}}};
}

ReportJson blamePatternJson(const BlameReport& report, const BlamePattern& pattern) {
    constexpr std::array kKinds{"decisions", "outage", "refusals"};
    ReportJson json{{"name", pattern.name},
                    {"text", patternText(report, pattern)},
                    {"kind", kKinds.at(static_cast<std::size_t>(pattern.kind))},
                    {"idle_unit_hours", pattern.unitHours},
                    {"share", pattern.unitHours / report.unitHours()},
                    {"decisions", pattern.decisions.size()},
                    {"placed", pattern.placed},
                    {"with_better", pattern.withBetter},
                    {"better_at", nullptr}};
    if (!pattern.betterAt.empty()) json["better_at"] = pattern.betterAt;
    if (pattern.unitHoursInOther) json["idle_unit_hours_in_other"] = *pattern.unitHoursInOther;
    return json;
}

std::string betterPlaceText(const Blame& blame, const BlamedDecision& decision) {
    const Step& start = blame.startOf(decision);
    if (const auto& better = decision.head.better)
        return fmt::format("With hindsight, at {} it would have left room.",
                           shortPlaceText(blame.setup(), start.job, better->placement));
    if (start.startedBy == StartedBy::Log) return "The log put it there.";
    return decision.avoidable.of() > 0
               ? "Another place would have left room only if other jobs had moved too."
               : "No other place was found that would have left room.";
}

} // namespace

BlameReport reportOn(std::shared_ptr<const Blame> blame, BlamedClass idle, const Blame* other,
                     const std::stop_token& stop) {
    BlameReport report{std::move(blame), idle};
    if (other != nullptr) report.unitHoursInOther = other->total.of(idle);
    report.patterns = patternsOf(*report.blame, idle, other, stop);
    return report;
}

std::string unitHoursText(double unitHours) {
    return unitHours > 0 && unitHours < 9.995 ? fmt::format("{:.2f}", unitHours)
                                              : withCommas(std::llround(unitHours));
}

std::string blameHeadline(const BlameReport& report) {
    const Machine& machine = *report.blame->setup().machine;
    const std::string_view unit = machine.unitNoun();
    if (!machine.hasTopology())
        return fmt::format("Nothing to blame: on this machine a job fits whenever enough {}s are "
                           "free, so no place is worse than another.",
                           unit);
    const std::string_view lack = !report.idle                       ? "did not fit"
                                  : report.idle == Capacity::NoShape ? "found no free shape"
                                  : report.idle == Capacity::NoLinks ? "found no free links"
                                                                     : "needed a failed link";
    if (report.unitHours() <= 0)
        return report.idle
                   ? "Nothing to blame: no idle time is in this class."
                   : fmt::format(
                         "Nothing to blame: no {}s stood idle for want of a shape or of links.",
                         unit);
    const double capacity = report.blame->history.ending()->makespan / 3600 * machine.unitCount();
    std::string text = fmt::format(
        "{} {}-hours ({:.1f}% of the machine) stood idle while enough {}s were free, but the "
        "first job in the queue {}.",
        unitHoursText(report.unitHours()), unit, 100 * report.unitHours() / capacity, unit, lack);
    if (report.unitHoursInOther)
        text += fmt::format(" In the other run, {} did.", unitHoursText(*report.unitHoursInOther));
    return text;
}

std::string patternText(const BlameReport& report, const BlamePattern& pattern) {
    const std::string share =
        blamedShareText(pattern.unitHours / report.unitHours()) + " of the idle time";
    if (pattern.kind != BlamePattern::Kind::Decisions) return pattern.name + ": " + share;
    const std::string advice =
        pattern.withBetter == 0 ? "no better place found"
        : pattern.betterAt.empty()
            ? fmt::format("{} had a better place", withCommas(pattern.withBetter))
            : "better at " + pattern.betterAt;
    return fmt::format("{}: {} decision{}, {}; {}", pattern.name,
                       withCommas(std::ssize(pattern.decisions)),
                       pattern.decisions.size() == 1 ? "" : "s", share, advice);
}

std::string decisionText(const Blame& blame, const BlamedDecision& decision) {
    const RunSetup& setup = blame.setup();
    const Workload& workload = *setup.workload;
    const Step& start = blame.startOf(decision);
    const KeptWaiting& head = decision.head;
    return fmt::format(
        "Job {} went to {}. It kept job {} ({}) waiting for {}{}. {}", workload[start.job].name,
        shortPlaceText(setup, start.job, *start.placement), workload[head.job].name,
        requestText(workload.requestOf(head.job)), spanText(head.duration),
        decision.headCount > 1 ? ", and held up " + counted(decision.headCount - 1, "other job")
                               : "",
        betterPlaceText(blame, decision));
}

std::string blameText(const BlameReport& report, std::size_t most) {
    const Blame& blame = *report.blame;
    const RunSetup& setup = blame.setup();
    TextPage page;
    page.heading("Idle time");
    page.paragraph(blameHeadline(report));
    if (report.patterns.empty()) return page.text();
    std::vector<TextPage::Row> rows;
    for (const Capacity idle : kBlamedClasses)
        if (!report.idle)
            rows.push_back(
                {std::string(blamedClassName(idle)), unitHoursText(blame.total.of(idle))});
    page.table(rows, "<>");

    const std::string hours = fmt::format("{}-hours", setup.machine->unitNoun());
    const auto ofAll = [](std::size_t shown, std::size_t all) {
        return shown < all
                   ? fmt::format(" ({} of {})", shown, withCommas(static_cast<std::int64_t>(all)))
                   : "";
    };
    page.heading((report.unitHoursInOther ? "Patterns, by what they cost beyond the other run"
                                          : "Patterns, costliest first") +
                 ofAll(most, report.patterns.size()));
    rows = {{hours, "pattern"}};
    if (report.unitHoursInOther) rows = {{hours, "in the other", "pattern"}};
    for (const BlamePattern& pattern : report.patterns | std::views::take(most)) {
        TextPage::Row& row = rows.emplace_back(1, unitHoursText(pattern.unitHours));
        if (pattern.unitHoursInOther) row.push_back(unitHoursText(*pattern.unitHoursInOther));
        row.push_back(patternText(report, pattern));
    }
    page.table(rows, report.unitHoursInOther ? ">><" : "><");

    const auto decisions = costliestDecisions(report, blame.decisions.size());
    if (decisions.empty()) return page.text();
    page.heading("Decisions, costliest first" + ofAll(most, decisions.size()));
    rows = {{hours, "job", "started", "at", "better at", "kept waiting", "for"}};
    for (const auto& [decision, pattern] : decisions | std::views::take(most)) {
        const Step& start = blame.startOf(*decision);
        const KeptWaiting& head = decision->head;
        rows.push_back(
            {unitHoursText(decision->charge.of(report.idle)), (*setup.workload)[start.job].name,
             clockText(setup, start.time), shortPlaceText(setup, start.job, *start.placement),
             head.better ? shortPlaceText(setup, start.job, head.better->placement) : "-",
             "job " + (*setup.workload)[head.job].name, spanText(head.duration)});
    }
    page.table(rows, "><<<<<<");
    page.heading("Note");
    page.paragraph(kHindsightText);
    return page.text();
}

std::string blameJson(const BlameReport& report, std::size_t most) {
    const Blame& blame = *report.blame;
    ReportJson json{{"headline", blameHeadline(report)}, {"idle_unit_hours", report.unitHours()}};
    if (report.unitHoursInOther) json["idle_unit_hours_in_other"] = *report.unitHoursInOther;
    json["by_class"] = byClassJson(blame.total);
    json["note"] = kHindsightText;
    json["patterns"] = ReportJson::array();
    for (const BlamePattern& pattern : report.patterns | std::views::take(most))
        json["patterns"].push_back(blamePatternJson(report, pattern));
    json["decisions"] = ReportJson::array();
    for (const auto& [decision, pattern] : costliestDecisions(report, most)) {
        json["decisions"].push_back(blamedDecisionJson(report, *decision));
        json["decisions"].back()["pattern"] = report.patterns[pattern].name;
    }
    std::vector<const BlamedOutage*> outages;
    for (const BlamedOutage& outage : blame.outages)
        if (outage.charge.of(report.idle) > 0) outages.push_back(&outage);
    std::ranges::stable_sort(outages, std::greater{}, [&](const BlamedOutage* outage) {
        return outage->charge.of(report.idle);
    });
    json["outages"] = ReportJson::array();
    for (const BlamedOutage* outage : outages)
        json["outages"].push_back(
            {{"parts", outage->name}, {"idle_unit_hours", outage->charge.of(report.idle)}});
    json["refused_unit_hours"] = blame.refused.of(report.idle);
    return jsonDocument(json);
}

} // namespace toroscope
