#include "core/analysis/explain/job_life.h"
#include "core/engine/logged_run.h"
#include "core/machine/names.h"
#include "core/report/job_account.h"
#include "core/report/json_values.h"

#include <algorithm>

namespace toroscope {
namespace {

ReportJson partsJson(const Machine& machine, const std::vector<PartId>& parts) {
    ReportJson names = ReportJson::array();
    for (const PartId part : parts)
        names.push_back(machine.partName(part));
    return names;
}

ReportJson placementOrNull(const Machine& machine, const std::optional<Placement>& placement) {
    return placement ? machine.placementJson(*placement) : ReportJson();
}

ReportJson blockersJson(const RunSetup& setup, const Blockers& blockers) {
    ReportJson json = ReportJson::array();
    for (const JobId job : blockers.jobs)
        json.push_back(jobIdJson((*setup.workload)[job].name));
    for (const PartId part : blockers.failed)
        json.push_back(setup.machine->partName(part));
    return json;
}

ReportJson reservationJson(const RunSetup& setup, const std::optional<Reservation>& reservation,
                           Time now) {
    if (!reservation) return nullptr;
    const Time start = std::max(reservation->time, now);
    ReportJson json{{"job", jobIdJson((*setup.workload)[reservation->job].name)},
                    {"at", secondsJson(start)}};
    if (reservation->until > start) json["until"] = secondsJson(reservation->until);
    if (reservation->partition) {
        json.update(setup.machine->placementJson(*reservation->partition));
    } else if (setup.scheduler.name == "easy") {
        json["spare_units"] = reservation->spareUnits;
    }
    return json;
}

void addOwnerKeys(ReportJson& json, const Workload& workload, const Job& job) {
    if (job.owner.user >= 0) json["user"] = std::string(workload.users[job.owner.user]);
    if (job.owner.queue >= 0) json["queue"] = std::string(workload.queues[job.owner.queue]);
    if (job.owner.priority != 0) json["priority"] = job.owner.priority;
    if (job.requested > Time::zero()) json["requested_time"] = secondsJson(job.requested);
}

void addWaitKeys(ReportJson& json, const JobAccount& account, const WaitReport& wait) {
    const Machine& machine = *account.setup->machine;
    json["reason"] = nameOf(wait.reason);
    json["blockers"] = blockersJson(*account.setup, wait.blockers);
    json["sentence"] = wait.sentence;
    if (const std::string& note = wait.weighing.trace.note; !note.empty()) json["note"] = note;
    json["nearest_miss"] = placementOrNull(machine, wait.nearestMiss);
    json["blocking_parts"] = partsJson(machine, wait.blockingParts);
    json["missed_placement"] = placementOrNull(machine, wait.missed);
    json["reservation"] = reservationJson(*account.setup, wait.reservation, account.time);
    json["own_reservation"] = reservationJson(*account.setup, wait.ownReservation, account.time);
    json["in_the_way"] = ReportJson::array();
    for (const Reservation& reservation : wait.inTheWay)
        json["in_the_way"].push_back(reservationJson(*account.setup, reservation, account.time));
}

ReportJson candidateJson(const RunSetup& setup, const Trace& trace, const ToldCandidate& told) {
    ReportJson json{{"verdict", nameOf(told.candidate.verdict)}, {"why", told.story.why}};
    json.update(setup.machine->placementJson(told.story.ghost));
    json["blockers"] = blockersJson(setup, told.story.blockers);
    if (trace.score == Trace::Score::Own && told.candidate.serves())
        json["score"] = told.candidate.score;
    if (told.story.freeBox) json["free_box"] = dimsText(told.story.freeBox->sides());
    return json;
}

void addDecisionKeys(ReportJson& json, const JobAccount& account, const DecisionReport& decision) {
    constexpr std::array<std::string_view, 8> kStartedBy{
        "head", "ends-in-time", "keeps-off", "no-reservation", "hand", "log", "move", "program"};
    const RunSetup& setup = *account.setup;
    const Step& step = decision.step;
    json["start"] = secondsJson(step.time);
    json["chosen"] = setup.machine->placementJson(*step.placement);
    if (std::string hosts = hostsOf(setup, *step.placement); !hosts.empty())
        json["chosen"]["hosts"] = std::move(hosts);
    if (!setup.machine->groups().empty())
        json["chosen"]["span"] = setup.machine->spanOf(*step.placement);
    json["started_by"] = kStartedBy.at(static_cast<std::size_t>(step.startedBy));
    json["overruled"] = step.overruled;
    json["sentence"] = decision.permission;
    json["overtook"] =
        decision.head ? jobIdJson((*setup.workload)[*decision.head].name) : ReportJson();
    json["reservation"] = reservationJson(setup, decision.reservation, step.time);
    for (const auto& [number, sentence] : account.allocatorSteps)
        json["allocator_steps"].push_back({{"step", number}, {"text", sentence}});
    const Trace& trace = decision.weighing.trace;
    json["candidates_total"] = trace.candidates.size();
    json["candidate_groups"] = ReportJson::array();
    for (const CandidateGroup& group : decision.groups)
        json["candidate_groups"].push_back(
            {{"verdict", nameOf(group.verdict)},
             {"shape", !setup.machine->wiresJobs()
                           ? ReportJson()
                           : ReportJson(dimsText({group.sides.begin(), group.sides.end()}))},
             {"count", group.members.size()}});
    json["candidates"] = ReportJson::array();
    for (const auto& few : account.told)
        for (const ToldCandidate& told : few)
            json["candidates"].push_back(candidateJson(setup, trace, told));
    if (trace.score == Trace::Score::Own) json["score_name"] = trace.own.name;
    if (!trace.note.empty()) json["note"] = trace.note;
}

ReportJson contentionJson(const RunSetup& setup, JobId job, const Contention& contention) {
    ReportJson json{{"communicating", contention.communicating},
                    {"mean_pairwise_distance", contention.meanDistance},
                    {"dispersal", contention.dispersal},
                    {"sentence", contentionText(setup, job, contention)}};
    if (!contention.communicating) return json;
    json["time_communicating"] = secondsJson(contention.timeCommunicating);
    json["mean_hops"] = contention.meanHops;
    json["crowding"] = contention.crowding;
    json["slowdown"] = contention.slowdown;
    json["bottleneck"] =
        contention.bottleneck
            ? ReportJson(directedLinkName(*setup.machine->grid(), *contention.bottleneck))
            : ReportJson();
    json["sharers"] = ReportJson::array();
    for (const LinkShare& share : contention.sharers)
        json["sharers"].push_back(
            {{"job", jobIdJson((*setup.workload)[share.job].name)}, {"load", share.load}});
    return json;
}

ReportJson slowingJson(const Machine& machine, const Slowing& slowing) {
    ReportJson json{{"speed", slowing.pace()},
                    {"time_lost", secondsJson(slowing.lost())},
                    {"sentence", slowingText(machine, slowing)}};
    for (const SlowSpan& span : slowing.spans)
        json["spans"].push_back({{"from", secondsJson(span.from)},
                                 {"until", secondsJson(span.until)},
                                 {"speed", span.pace},
                                 {"switches", partsJson(machine, span.switches)}});
    return json;
}

void addPastKeys(ReportJson& json, const JobAccount& account) {
    json["reason_history"] = ReportJson::array();
    for (const ReasonSpan& span : account.reasons)
        json["reason_history"].push_back({{"from", secondsJson(span.from)},
                                          {"until", secondsJson(span.until)},
                                          {"reason", nameOf(span.reason)}});
    json["life"] = ReportJson::array();
    for (const Step& step : account.life)
        if (step.kind != StepKind::Lift)
            json["life"].push_back(
                {{"at", secondsJson(step.time)}, {"text", stepText(*account.setup, step)}});
    const RunSetup& setup = *account.setup;
    if (setup.mayPreempt())
        json["preemptions"] = std::ranges::count_if(account.life, &Step::preempts);
    if (setup.mayMoveJobs())
        json["moves"] = std::ranges::count(account.life, StepKind::Lift, &Step::kind);
    if (setup.rules.onOverrun == OnOverrun::Kill)
        json["timed_out"] = !account.life.empty() && account.life.back().timesOut();
}

} // namespace

std::string accountJson(const JobAccount& account) {
    ReportJson json{{"job", jobIdJson(account.question.job)}, {"state", account.state}};
    if (!account.job) {
        json["reason"] = account.whyLeftOut;
        return jsonDocument(json);
    }
    const RunSetup& setup = *account.setup;
    if (const auto title = setup.workload->titleOf(*account.job); !title.empty())
        json["name"] = std::string(title);
    json["at"] = secondsJson(account.time);
    json["submit"] = secondsJson((*setup.workload)[*account.job].submit);
    json["units"] = setup.workload->requestOf(*account.job).units;
    addOwnerKeys(json, *setup.workload, (*setup.workload)[*account.job]);
    if (account.cannotCopeCause) json["cause"] = *account.cannotCopeCause;
    if (account.wait) addWaitKeys(json, account, *account.wait);
    if (account.decision) addDecisionKeys(json, account, *account.decision);
    if (account.contention)
        json["contention"] = contentionJson(setup, *account.job, *account.contention);
    if (account.slowing) json["slowed"] = slowingJson(*setup.machine, *account.slowing);
    if (const auto& opinion = account.opinion)
        json["second_opinion"] = {
            {"allocator", account.question.secondOpinion.value()},
            {"placement", placementOrNull(*setup.machine, opinion->placement)},
            {"misses_a_placement", opinion->missesAPlacement},
            {"sentence", opinion->text}};
    addPastKeys(json, account);
    return jsonDocument(json);
}

} // namespace toroscope
