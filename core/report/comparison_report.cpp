#include "core/report/comparison_report.h"

#include "core/base/span_unit.h"
#include "core/base/text.h"
#include "core/report/effects_text.h"
#include "core/report/metric_words.h"
#include "core/report/report.h"
#include "core/report/run_metrics.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ostream>

namespace toroscope {
namespace {

constexpr auto kHorizonLabel = "Utilization in horizon";

/// Writes a figure that is not negative.
using FigureText = std::string (*)(double);

std::string percentFigure(double share) {
    return fmt::format("{:.2f}%", 100 * share);
}

std::string pointsFigure(double share) {
    return share < 0.00005 ? "<0.01 points" : fmt::format("{:.2f} points", 100 * share);
}

std::string decimalFigure(double number) {
    return number > 0 && number < 0.005 ? "<0.01" : fmt::format("{:.2f}", number);
}

std::string countFigure(double count) {
    return withCommas(std::llround(count));
}

std::string spanFigure(double seconds) {
    if (seconds < 59.5) return fmt::format("{:.3g} s", seconds);
    // A sum over many jobs may be more than Time holds.
    constexpr double kYear = 365.25 * 86400;
    return seconds > 100 * kYear ? countFigure(seconds / kYear) + " years"
                                 : spanText(fromSeconds(seconds));
}

/// Sums taken in another order differ in their last digits.
bool figuresAgree(double a, double b) {
    return std::abs(a - b) <= 1e-12 * std::max(std::abs(a), std::abs(b));
}

MetricRow metricRow(std::string label, double a, double b, FigureText text, std::string help) {
    MetricRow row{std::move(label), text(a), text(b), {}, std::move(help)};
    if (!figuresAgree(a, b))
        row.difference =
            (b > a ? "+" : "-") + (text == percentFigure ? pointsFigure : text)(std::abs(b - a));
    return row;
}

bool appliesToEither(const RunMetric& metric, const Comparison& comparison) {
    return metric.appliesTo(*comparison.setupA) || metric.appliesTo(*comparison.setupB);
}

std::string joinedSentences(std::vector<std::string> sentences) {
    std::erase(sentences, std::string());
    return fmt::to_string(fmt::join(sentences, " "));
}

std::string victimSentence(const Comparison& comparison) {
    const int victims = comparison.victims.jobs;
    if (victims == 0) return "No job is hit directly.";
    const std::string hit =
        fmt::format("{} {} hit directly", countOfJobs(victims), victims == 1 ? "is" : "are");
    if (const double lost = comparison.victimsLostUnitHours; std::abs(lost) > 1e-9)
        return fmt::format("{}, and {} {} {}-hours {} work in B.", hit,
                           victims == 1 ? "loses" : "lose", decimalFigure(std::abs(lost)),
                           comparison.setupB->machine->unitNoun(),
                           lost < 0                         ? "less"
                           : comparison.a.lostUnitHours > 0 ? "more"
                                                            : "of");
    const auto isStopped = [](const JobChange& change) {
        return change.victim && change.a.stops + change.b.stops > 0;
    };
    const bool assumed = comparison.setupA->failures.costsNoWork() &&
                         comparison.setupB->failures.costsNoWork() &&
                         std::ranges::any_of(comparison.changes, isStopped);
    return hit + (assumed ? ". Checkpoints are assumed to be perfect, so nothing is redone." : ".");
}

std::string victimDelaySentence(const Comparison::Total& victims) {
    if (victims.delay == 0) return {};
    return fmt::format("{} {} {} in B{}.",
                       victims.jobs == 1 ? "The job that is hit finishes"
                                         : "The jobs that are hit finish",
                       spanFigure(std::abs(victims.delay)), victims.delay > 0 ? "later" : "earlier",
                       victims.jobs == 1 ? "" : ", on balance");
}

/// A sum over many jobs may be more than Time holds.
Time summedDelay(const Comparison::Total& total) {
    return fromSeconds(std::min(std::abs(total.delay), 80 * kMaxSeconds));
}

std::string knockOnPhrase(const Comparison::Total& total, std::string_view direction,
                          const SpanUnit& unit) {
    return fmt::format("{} {} {}{}", countOfJobs(total.jobs),
                       total.jobs == 1 ? "finishes" : "finish", direction,
                       total.delay == 0 ? ""
                                        : fmt::format(" (by {}{})", unit.text(summedDelay(total)),
                                                      total.jobs == 1 ? "" : " in all"));
}

std::string knockOnSentence(const Comparison& comparison) {
    // Those that finish in only one run get a sentence of their own.
    Comparison::Total later = comparison.later;
    Comparison::Total earlier = comparison.earlier;
    for (const JobChange& change : comparison.changes)
        if (!change.victim && !change.delay()) --(change.isLater() ? later : earlier).jobs;
    std::vector<std::string> phrases;
    const SpanUnit unit{summedDelay(later), summedDelay(earlier)};
    if (later.jobs > 0) phrases.push_back(knockOnPhrase(later, "later", unit));
    if (earlier.jobs > 0) phrases.push_back(knockOnPhrase(earlier, "earlier", unit));
    if (!phrases.empty())
        return fmt::format("{} B {}.", comparison.failuresDiffer ? "As a knock-on, in" : "In",
                           fmt::join(phrases, " and "));
    if (comparison.later.jobs + comparison.earlier.jobs > 0) return {};
    return comparison.failuresDiffer ? "There is no knock-on." : "No job finishes at another time.";
}

void addUnfinishedSentences(std::vector<std::string>& sentences, const Comparison& comparison) {
    for (const auto& [name, side] :
         {std::pair{'A', &JobChange::a}, std::pair{'B', &JobChange::b}}) {
        const auto isUnfinished = [](const Fate& fate) { return fate.finish == kNever; };
        if (const auto count = std::ranges::count_if(comparison.changes, isUnfinished, side);
            count > 0)
            sentences.push_back(fmt::format("{} never {} in {}.", countOfJobs(count),
                                            count == 1 ? "finishes" : "finish", name));
    }
}

/// A run that gives up is short and may have been busy, which is no gain.
bool bothFinish(const Summary& a, const Summary& b) {
    return a.status == RunStatus::Finished && b.status == RunStatus::Finished;
}

std::string costSentence(const Summary& a, const Summary& b) {
    if (!bothFinish(a, b))
        return fmt::format("A completes {} and B {}, so their whole-run figures do not compare.",
                           countOfJobs(a.jobsCompleted), withCommas(b.jobsCompleted));
    std::vector<std::string> phrases;
    if (!figuresAgree(a.utilization, b.utilization))
        phrases.push_back(fmt::format("{} {} of utilization",
                                      b.utilization < a.utilization ? "loses" : "gains",
                                      pointsFigure(std::abs(b.utilization - a.utilization))));
    if (a.makespan != b.makespan)
        phrases.push_back(fmt::format("takes {} {}", spanFigure(std::abs(b.makespan - a.makespan)),
                                      b.makespan > a.makespan ? "longer" : "less"));
    if (phrases.empty()) return "Utilization and makespan are the same.";
    return fmt::format("Over the whole run, B {}.", fmt::join(phrases, " and "));
}

std::string timeCell(std::optional<Time> time) {
    return !time || *time == kNever ? "" : exactSeconds(*time);
}

std::string fateCells(const RunSetup& setup, const Fate& fate) {
    return fmt::format("{},{},{},{},{},{}", outcomeName(fate),
                       exactSeconds((*setup.workload)[fate.job].submit), timeCell(fate.firstStart),
                       timeCell(fate.finish), exactSeconds(fate.waited), fate.stops);
}

} // namespace

std::vector<MetricRow> differenceRows(const Comparison& comparison) {
    const Summary& a = comparison.a;
    const Summary& b = comparison.b;
    std::vector<MetricRow> rows;
    using Group = RunMetric::Group;
    const auto add = [&](std::initializer_list<Group> groups) {
        // In the order of RunMetric::Unit.
        constexpr std::array kTexts{countFigure, percentFigure, spanFigure, decimalFigure};
        for (const RunMetric& listed : runMetricsIn(groups)) {
            const Machine& failing =
                *(a.linkFailures > 0 ? comparison.setupA : comparison.setupB)->machine;
            const RunMetric metric = wordedFor(failing, listed);
            const RunMetric::Value inA = metric.read(*comparison.setupA, a);
            const RunMetric::Value inB = metric.read(*comparison.setupB, b);
            if (inA && inB && appliesToEither(metric, comparison) &&
                (metric.isNotable(a) || metric.isNotable(b))) {
                MetricRow& row = rows.emplace_back(metricRow(
                    std::string(metric.label), *inA, *inB, kTexts.at(static_cast<int>(metric.unit)),
                    std::string(metric.briefHelp)));
                if (isAssumed(metric, *comparison.setupA, a)) row.a = kNoneAssumed;
                if (isAssumed(metric, *comparison.setupB, b)) row.b = kNoneAssumed;
            }
        }
    };
    if (a.status != RunStatus::Finished || b.status != RunStatus::Finished)
        rows.push_back({"Status", std::string(statusName(a.status)),
                        std::string(statusName(b.status)), a.status == b.status ? "" : "differs",
                        "The utilization and makespan of a run that cannot cope end at its last "
                        "finish or arrival."});
    add({Group::Use});
    // With no horizon both would show the same: the work that was left, over the longer run.
    if (comparison.horizon && comparison.from < comparison.until)
        rows.push_back(metricRow(kHorizonLabel, comparison.utilizationInHorizonA,
                                 comparison.utilizationInHorizonB, percentFigure,
                                 "The same from the first difference to the end of the horizon."));
    add({Group::Length, Group::Means});
    if (!bothFinish(a, b))
        for (MetricRow& row : std::span(rows).subspan(1))
            if (row.label != kHorizonLabel && !row.difference.empty()) row.difference = "n/a";
    add({Group::Completed, Group::Killed, Group::Failures, Group::Interruptions});
    return rows;
}

std::string exactFindings(const Comparison& comparison) {
    std::vector<std::string> sentences;
    for (const auto& [name, summary] :
         {std::pair{'A', &comparison.a}, std::pair{'B', &comparison.b}}) {
        if (summary->status == RunStatus::CannotCope)
            sentences.push_back(fmt::format("{} cannot cope: {}.", name, summary->cannotCopeCause));
        if (summary->status == RunStatus::Halted)
            sentences.push_back(fmt::format("{} halts before its end.", name));
    }
    if (comparison.parting && comparison.failuresDiffer)
        sentences.push_back(victimSentence(comparison));
    return joinedSentences(std::move(sentences));
}

std::string onePairText(const Comparison& comparison) {
    const Summary& a = comparison.a;
    const Summary& b = comparison.b;
    std::vector<std::string> sentences;
    if (!comparison.parting) {
        sentences.emplace_back("The same jobs run at the same times and in the same places.");
    } else {
        sentences = {victimDelaySentence(comparison.victims), knockOnSentence(comparison)};
        addUnfinishedSentences(sentences, comparison);
        if (comparison.horizon)
            sentences.push_back(fmt::format(
                "That is within {} of the {}.", spanFigure(toSeconds(*comparison.horizon)),
                comparison.notice > Time::zero() ? "window's start" : "first difference"));
    }
    sentences.push_back(costSentence(a, b));
    // Slow jobs keep a machine busy, so utilization alone would favour the worse network.
    if (appliesToEither(runMetric("mean_time_running"), comparison) && bothFinish(a, b) &&
        !figuresAgree(a.meanRunning, b.meanRunning)) {
        const SpanUnit unit{fromSeconds(a.meanRunning), fromSeconds(b.meanRunning)};
        sentences.push_back(fmt::format("A job runs for {} in A and {} in B, on average; nodes "
                                        "count as used while they communicate.",
                                        unit.text(fromSeconds(a.meanRunning)),
                                        unit.text(fromSeconds(b.meanRunning))));
    }
    const double extraLost = b.lostUnitHours - a.lostUnitHours;
    if (std::abs(extraLost - comparison.victimsLostUnitHours) >= 0.005)
        sentences.push_back(fmt::format(
            "In all, failures undo {} {}-hours {} work in B.", decimalFigure(std::abs(extraLost)),
            comparison.setupB->machine->unitNoun(), extraLost > 0 ? "more" : "less"));
    return joinedSentences(std::move(sentences));
}

std::string utilizationNote(const Comparison& comparison) {
    std::vector<std::string_view> idle;
    if (std::max(comparison.a.lostUnitHours, comparison.b.lostUnitHours) > 0)
        idle.emplace_back("redoing lost work");
    if (appliesToEither(runMetric("mean_time_running"), comparison))
        idle.emplace_back("held up by traffic");
    if (idle.empty()) return {};
    return fmt::format("Utilization here counts the time that jobs spend {}. The effect on "
                       "utilization leaves that time out, so the two differ.",
                       fmt::join(idle, " or "));
}

std::string comparisonCaveats(const Comparison& comparison, const Effects* effects) {
    std::vector<std::string> sentences;
    const auto failures = [](const Summary& run) { return run.linkFailures + run.unitFailures; };
    if (effects != nullptr && comparison.failuresDiffer &&
        failures(comparison.b) > failures(comparison.a))
        sentences.push_back(luckSentence(*effects));
    if (comparison.failuresDiffer && comparison.setupB->warmUp > Time::zero() &&
        comparison.from < comparison.setupB->measuredFrom())
        sentences.emplace_back(
            "The runs part in the warm-up, and what is lost there is not counted.");
    if (comparison.parting) sentences.push_back(comparison.caveat);
    if (comparison.unmatchedJobs > 0)
        sentences.push_back(fmt::format("{} {} in only one of the runs.",
                                        countOfJobs(comparison.unmatchedJobs),
                                        comparison.unmatchedJobs == 1 ? "is" : "are"));
    return joinedSentences(std::move(sentences));
}

std::string comparisonHeadline(const Comparison& comparison, const Effects* effects) {
    const std::string cost =
        effects == nullptr
            ? "This is one possible future, with no error bars. " + onePairText(comparison)
        : effects->isExact() ? joinedSentences({onePairText(comparison), methodText(*effects)})
                             : effectSentences(*effects, "B");
    return joinedSentences(
        {exactFindings(comparison), cost, comparisonCaveats(comparison, effects)});
}

void writeAffectedJobs(std::ostream& out, const RunSetup& a, const RunSetup& b,
                       const Comparison& comparison) {
    out << "job_id,effect,delay,extra_wait,"
           "outcome_a,submit_a,start_a,finish_a,waited_a,stops_a,"
           "outcome_b,submit_b,start_b,finish_b,waited_b,stops_b\n";
    for (const JobChange& change : comparison.changes)
        out << fmt::format("{},{},{},{},{},{}\n", csvText((*a.workload)[change.a.job].name),
                           effectName(change), timeCell(change.delay()),
                           exactSeconds(change.extraWait()), fateCells(a, change.a),
                           fateCells(b, change.b));
}

std::string_view outcomeName(const Fate& fate) {
    if (fate.finish != kNever) return "finished";
    return fate.killed ? "killed" : "stranded";
}

std::string_view effectName(const JobChange& change) {
    if (change.victim) return "victim";
    return change.isLater() ? "later" : "earlier";
}

} // namespace toroscope
