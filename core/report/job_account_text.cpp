#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/wait_sentence.h"
#include "core/base/phrases.h"
#include "core/base/span_unit.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/engine/logged_run.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/report/job_account.h"
#include "core/report/text_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace toroscope {
namespace {

std::string someLinksText(const Machine& machine, const Placement& placement) {
    constexpr std::size_t kMostNamed = 4;
    if (placement.linkCount() == 0) return "none";
    const auto name = [&](PartId link) { return machine.partName(link); };
    return fmt::format("{}: {}", placement.linkCount(),
                       firstFew(placement.links(), name, kMostNamed));
}

void addOpening(TextPage& page, const JobAccount& account) {
    const RunSetup& setup = *account.setup;
    const Job& job = (*setup.workload)[*account.job];
    const Request& request = setup.workload->requestOf(*account.job);
    const std::string_view state =
        account.state == "not-submitted" ? "not yet submitted" : account.state;
    page.heading(
        fmt::format("Job {} is {} at {}", job.name, state, momentText(setup, account.time)));
    if (const auto title = setup.workload->titleOf(*account.job); !title.empty())
        page.paragraph(fmt::format("Its name is \"{}\".", title));
    std::string asks = requestText(request);
    if (!request.shape.empty() && !setup.machine->sharesLinks())
        asks += ", " + counted(request.units, setup.machine->unitNoun());
    if (job.size != request.units) asks += fmt::format(" (rounded up from {})", job.size);
    const SpanUnit unit{job.run, job.estimate};
    std::vector<TextPage::Row> rows{
        {"asks for", asks},
        {"runs for",
         fmt::format("{}, on an estimate of {}", unit.text(job.run), unit.text(job.estimate))},
        {"submitted", momentText(setup, job.submit)}};
    if (job.requested > Time::zero() && job.requested != job.estimate)
        rows.push_back({"time asked for", spanText(job.requested)});
    if (job.owner.user >= 0)
        rows.push_back({"user", printable(setup.workload->users[job.owner.user])});
    if (job.owner.queue >= 0)
        rows.push_back({"queue", printable(setup.workload->queues[job.owner.queue])});
    if (job.owner.priority != 0) rows.push_back({"priority", std::to_string(job.owner.priority)});
    page.table(rows, "<<");
    if (!account.cannotCopeCause) return;
    page.heading("The run ends without it");
    page.paragraph(fmt::format("It cannot cope: {}.", *account.cannotCopeCause));
}

/// With only one, the sentence has said it all.
void addReservationsInTheWay(TextPage& page, const RunSetup& setup, const WaitReport& wait) {
    constexpr std::size_t kMostListed = 12;
    if (wait.inTheWay.size() < 2) return;
    const std::size_t listed = std::min(kMostListed, wait.inTheWay.size());
    page.heading(listed == wait.inTheWay.size()
                     ? "Reservations in its way"
                     : fmt::format("The last {} of the {} reservations in its way", listed,
                                   withCommas(std::ssize(wait.inTheWay))));
    std::vector<TextPage::Row> rows{{"job", "from", "takes"}};
    for (const Reservation& each : std::span(wait.inTheWay).last(listed))
        rows.push_back({(*setup.workload)[each.job].name, clockText(setup, each.time),
                        each.partition ? setup.machine->placeText(*each.partition)
                                       : requestText(setup.workload->requestOf(each.job))});
    page.table(rows, "<<<");
}

void addWaiting(TextPage& page, const RunSetup& setup, const WaitReport& wait) {
    const Machine& machine = *setup.machine;
    page.heading(fmt::format("Why it waits: {}", nameOf(wait.reason)));
    page.paragraph(wait.sentence);
    if (const std::string& note = wait.weighing.trace.note; !note.empty()) page.paragraph(note);
    std::vector<TextPage::Row> rows;
    if (wait.nearestMiss)
        rows.push_back({wait.blockingParts.empty() ? "would fit at" : "nearest miss",
                        machine.placeText(*wait.nearestMiss)});
    if (!wait.blockingParts.empty())
        rows.push_back({"for want of", partNames(machine, wait.blockingParts)});
    if (wait.reservation && wait.reservation->partition)
        rows.push_back({"reserved", machine.placeText(*wait.reservation->partition)});
    if (const auto& own = wait.ownReservation;
        own && own->partition && own->job != wait.reservation.value().job)
        rows.push_back({"its own reservation", machine.placeText(*own->partition)});
    if (wait.missed)
        rows.push_back({namesItsHosts(machine) ? "free, but not allowed" : "valid, but missed",
                        machine.placeText(*wait.missed)});
    page.table(rows, "<<");
    addReservationsInTheWay(page, setup, wait);
}

void addPlacement(TextPage& page, const RunSetup& setup, const DecisionReport& decision) {
    const Machine& machine = *setup.machine;
    const Placement& placement = *decision.step.placement;
    page.heading((decision.step.startedBy == StartedBy::Move ? "Moved at " : "Placed at ") +
                 momentText(setup, decision.step.time));
    page.paragraph(decision.permission);
    std::vector<TextPage::Row> rows{{"where", machine.placeText(placement)}};
    if (std::string hosts = hostsOf(setup, placement); !hosts.empty() && hosts != rows[0][1])
        rows.push_back({"hosts", std::move(hosts)});
    if (std::string groups = groupsSpannedText(machine, placement); !groups.empty())
        rows.push_back({"spans", std::move(groups)});
    if (machine.lines() || placement.linkCount() > 0)
        rows.push_back({"links", someLinksText(machine, placement)});
    if (const auto& reservation = decision.reservation; reservation && reservation->partition) {
        rows.push_back({"reserved", machine.placeText(*reservation->partition)});
    } else if (reservation && setup.scheduler.name == "easy") {
        rows.push_back(
            {"spare then", counted(reservation->spareUnits,
                                   machine.unitsPerHost() > 1 ? machine.unitNoun() : "node")});
    }
    page.table(rows, "<<");
}

void addCandidates(TextPage& page, const JobAccount& account, const DecisionReport& decision) {
    if (decision.groups.empty()) return;
    page.heading(fmt::format("Candidates that {} {}: {}", account.setup->allocatorName,
                             decision.step.startedBy == StartedBy::Log ? "would weigh" : "weighed",
                             withCommas(std::ssize(decision.weighing.trace.candidates))));
    const Trace& trace = decision.weighing.trace;
    const bool own = trace.score == Trace::Score::Own;
    if (!trace.note.empty()) page.paragraph(trace.note);
    std::vector<TextPage::Row> rows{{"verdict", "shape", "count", "best of them",
                                     own ? lowerCase(trace.own.name) : "links", "why"}};
    for (std::size_t index = 0; index < decision.groups.size(); ++index) {
        const CandidateGroup& group = decision.groups[index];
        TextPage::Row row{std::string(nameOf(group.verdict)),
                          account.setup->machine->wiresJobs() ? sidesText(group.sides) : "",
                          withCommas(std::ssize(group.members))};
        if (account.told[index].empty()) rows.push_back(row);
        for (const auto& [candidate, story] : account.told[index]) {
            const std::string score =
                own ? scoreFigure(trace, candidate) : std::to_string(candidate.links);
            row.insert(row.end(), {story.place, candidate.serves() ? score : "", story.why});
            rows.push_back(std::exchange(row, {"", "", ""}));
        }
    }
    if (account.question.fewEach == 0) rows.front().resize(3);
    page.table(rows, "<<><><");
}

void addAllocatorSteps(TextPage& page, const JobAccount& account) {
    if (account.allocatorSteps.empty()) return;
    page.heading(fmt::format("How {} chose", account.setup->allocatorName));
    std::vector<TextPage::Row> rows;
    std::size_t last = 0;
    for (const auto& [number, sentence] : account.allocatorSteps) {
        if (std::exchange(last, number) + 1 != number) rows.push_back({"...", ""});
        rows.push_back({std::to_string(number), sentence});
    }
    page.table(rows, "><");
}

void addContention(TextPage& page, const JobAccount& account, const Contention& contention) {
    const auto figure = [](double value) { return fmt::format("{:.2f}", value); };
    page.heading("On the links");
    page.paragraph(contentionText(*account.setup, *account.job, contention));
    std::vector<TextPage::Row> rows{{"mean pairwise distance", figure(contention.meanDistance)},
                                    {"dispersal", figure(contention.dispersal)}};
    if (contention.communicating) {
        rows.push_back({"mean hops", figure(contention.meanHops)});
        rows.push_back({"crowding", figure(contention.crowding)});
        rows.push_back({"communicating for", spanText(contention.timeCommunicating)});
    }
    page.table(rows, "<>");
}

void addSlowing(TextPage& page, const RunSetup& setup, const Slowing& slowing) {
    constexpr std::size_t kMostListed = 8;
    const std::size_t listed = std::min(kMostListed, slowing.spans.size());
    page.heading(listed == slowing.spans.size()
                     ? "Slowed by failed switches"
                     : fmt::format("Slowed by failed switches, with the last {} of {} times",
                                   listed, withCommas(std::ssize(slowing.spans))));
    page.paragraph(slowingText(*setup.machine, slowing));
    std::vector<TextPage::Row> rows{{"from", "for", "speed", "while"}};
    for (const SlowSpan& span : std::span(slowing.spans).last(listed))
        if (span.until > span.from)
            rows.push_back({clockText(setup, span.from), spanText(span.until - span.from),
                            fmt::format("{:.4g}%", 100 * span.pace),
                            slowSpanCause(*setup.machine, span)});
    if (rows.size() > 1) page.table(rows, "<>><");
}

void addLife(TextPage& page, const JobAccount& account) {
    if (account.life.empty()) return;
    const RunSetup& setup = *account.setup;
    std::vector<std::pair<Time, std::string>> entries;
    entries.reserve(account.life.size() + account.reasons.size());
    for (const Step& step : account.life)
        if (step.kind != StepKind::Lift) entries.emplace_back(step.time, stepText(setup, step));
    constexpr std::size_t kMostSpans = 12;
    const std::size_t listed = std::min(kMostSpans, account.reasons.size());
    for (const ReasonSpan& span : std::span(account.reasons).last(listed))
        entries.emplace_back(span.from,
                             fmt::format("  waits {}: {} ({})", spanText(span.until - span.from),
                                         reasonPhrase(span.reason), nameOf(span.reason)));
    std::ranges::stable_sort(entries, {}, &decltype(entries)::value_type::first);
    std::vector<TextPage::Row> rows;
    rows.reserve(entries.size());
    for (const auto& [time, text] : entries)
        rows.push_back({clockText(setup, time), exactSeconds(time) + " s", text});
    const bool whole = listed == account.reasons.size();
    page.heading(whole ? "So far"
                       : fmt::format("So far, with the last {} of its {} reasons", listed,
                                     withCommas(std::ssize(account.reasons))));
    page.table(rows, "<><");
    if (whole) return;
    rows.clear();
    const auto totals = totalsByReason(account.reasons);
    std::vector<Time> times(totals.size());
    std::ranges::copy(std::views::values(totals), times.begin());
    const SpanUnit unit(times);
    for (const auto& [reason, total] : totals)
        rows.push_back({std::string(reasonPhrase(reason)), unit.text(total)});
    page.heading("What it has waited for, in all");
    page.table(rows, "<>");
}

} // namespace

std::string accountText(const JobAccount& account) {
    TextPage page;
    if (!account.job) {
        page.heading(fmt::format("Job {} is {}, and never enters the queue: {}.",
                                 account.question.job, account.state, account.whyLeftOut));
        return page.text();
    }
    addOpening(page, account);
    if (account.wait) addWaiting(page, *account.setup, *account.wait);
    if (account.decision) {
        addPlacement(page, *account.setup, *account.decision);
        addCandidates(page, account, *account.decision);
        addAllocatorSteps(page, account);
    }
    if (account.contention) addContention(page, account, *account.contention);
    if (account.slowing) addSlowing(page, *account.setup, *account.slowing);
    if (account.opinion) {
        page.heading("Second opinion");
        page.paragraph(account.opinion->text);
    }
    addLife(page, account);
    return page.text();
}

} // namespace toroscope
