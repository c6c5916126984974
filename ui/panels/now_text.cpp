#include "ui/panels/now_text.h"

#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/moves.h"
#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "core/policy/external/fault.h"

#include <cctype>
#include <cmath>
#include <vector>

namespace toroscope {
namespace {

std::string howMany(int count, std::string_view noun) {
    return withCommas(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

/// The engine tells why units were idle with the step that ends the wait. Within an instant, the
/// first job may be about to start.
RunFacts::Obstacle obstacleAfter(const Snapshot& shown) {
    using enum RunFacts::Obstacle;
    const StepLog& steps = shown.history.steps();
    if (shown.step >= steps.size() || steps[shown.step].time <= shown.time) return Unknown;
    switch (steps[shown.step].before.idle) {
    case Capacity::NoShape: return NoShape;
    case Capacity::NoLinks: return NoLinks;
    case Capacity::FailedLink: return FailedLink;
    case Capacity::AsLogged: return AsLogged;
    case Capacity::Maintenance: return Maintenance;
    case Capacity::HeldBack: return HeldBack;
    default: return Unknown;
    }
}

std::string busySentence(const RunFacts& facts) {
    if (facts.busy == 0) return "The machine is empty.";
    if (facts.busy == facts.units) return "The machine is full.";
    const long percent = std::lround(100.0 * facts.busy / facts.units);
    if (percent == 0) return "The machine is almost empty.";
    if (percent == 100) return "The machine is almost full.";
    if (percent == 50) return "Half the machine is busy.";
    return std::to_string(percent) + "% of the machine is busy.";
}

std::string obstacleClause(const RunFacts& facts) {
    using enum RunFacts::Obstacle;
    const std::string first = facts.waiting == 1 ? "it" : "the first";
    std::string needs = first + " needs " + howMany(facts.needed, facts.noun);
    switch (facts.obstacle) {
    case TooFewUnits:
        if (facts.free == 0) return needs + " and none is free";
        return needs + " and only " + withCommas(facts.free) +
               (facts.free == 1 ? " is free" : " are free");
    case NoShape:
        return needs + ", and the " + withCommas(facts.free) +
               (facts.needsShape ? " free ones do not fit its shape"
                                 : " free ones are too scattered");
    case NoLinks: return "there is room for " + first + ", but the links that it needs are taken";
    case FailedLink: return "there is room for " + first + ", but a link that it needs has failed";
    case AsLogged: return "the log starts " + first + " later";
    case Maintenance: return first + " is held back by a planned maintenance";
    case HeldBack: return "there is room for " + first + ", but your scheduler holds it back";
    case Unknown: break;
    }
    return needs;
}

std::string queueSentence(const RunFacts& facts) {
    if (facts.waiting == 0) return "No job waits.";
    return howMany(facts.waiting, "job") + (facts.waiting == 1 ? " waits" : " wait") +
           (facts.needed > 0 ? "; " + obstacleClause(facts) : "") + '.';
}

std::string outageSentence(const RunFacts& facts) {
    std::vector<std::string> parts;
    if (facts.unitsOut > 0) parts.push_back(howMany(facts.unitsOut, facts.noun));
    if (facts.linksOut > 0) parts.push_back(howMany(facts.linksOut, "link"));
    if (facts.switchesOut > 0) parts.push_back(countedAs(facts.switchesOut, "switch"));
    std::string text = parts.front();
    for (std::size_t index = 1; index < parts.size(); ++index)
        text += (index + 1 == parts.size() ? " and " : ", ") + parts[index];
    text += facts.unitsOut + facts.linksOut + facts.switchesOut == 1 ? " is" : " are";
    return text + " out of service" +
           (facts.cutOff > 0 ? ", which cuts off " + howMany(facts.cutOff, facts.noun) : "") + '.';
}

std::string endSentence(const RunFacts& facts) {
    if (facts.status == RunStatus::Halted)
        return facts.isAtLimit ? "The run halts here, at one of Toroscope's limits."
                               : "The run halts here, because your program gave no valid answer.";
    if (facts.status == RunStatus::CannotCope)
        return "The run ends here: the machine cannot cope, and " + howMany(facts.stranded, "job") +
               " did not finish.";
    if (facts.finished + facts.killed == 0) return "There are no jobs to run.";
    std::string text = "The run is over: " + howMany(facts.finished, "job") + " finished";
    if (facts.killed > 0)
        text +=
            " and " + withCommas(facts.killed) + (facts.killed == 1 ? " was" : " were") + " killed";
    if (facts.timedOut > 0)
        text +=
            (facts.timedOut == facts.killed ? "" : ", " + withCommas(facts.timedOut) + " of them") +
            " at the time limit";
    return text + '.';
}

} // namespace

RunFacts factsOf(const Snapshot& shown) {
    const Machine& machine = shown.machine();
    RunFacts facts{.status = shown.summary.status,
                   .isAtLimit = shown.summary.fault &&
                                shown.summary.fault->kind == ProgramFault::Kind::Limit,
                   .hasBegun = shown.step > 0,
                   .noun = machine.unitNoun(),
                   .units = machine.unitCount(),
                   .busy = shown.busyUnits(),
                   .free = machine.unitsIn(shown.available),
                   .waiting = shown.waitingJobs,
                   .finished = shown.summary.jobsCompleted,
                   .killed = shown.summary.jobsKilled,
                   .stranded = static_cast<int>(shown.summary.strandedJobs.size())};
    if (const Step* last = shown.lastStep(); last != nullptr && last->time == shown.time) {
        facts.event = rearrangingText(shown.history, shown.step);
        if (facts.event.empty()) facts.event = stepText(*shown.setup, *last);
    }
    facts.timedOut = shown.summary.jobsTimedOut;
    for (const JobMove& move : movesUnderWay(shown)) {
        facts.isInMove |= move.isLifted;
        facts.moving += move.time < shown.time ? 1 : 0;
    }
    if (shown.head) {
        facts.needed = shown.workload().requestOf(*shown.head).units;
        facts.needsShape = !namesItsHosts(machine);
        facts.obstacle = obstacleAfter(shown);
        if (facts.needed > facts.free && facts.obstacle != RunFacts::Obstacle::Maintenance)
            facts.obstacle = RunFacts::Obstacle::TooFewUnits;
    }
    for (const auto& [part, until] : shown.outages)
        ++(machine.isUnit(part)                             ? facts.unitsOut
           : machine.partNoun(part) == machine.switchNoun() ? facts.switchesOut
                                                            : facts.linksOut);
    if (facts.switchesOut > 0)
        for (const PartId part : shown.down.ids())
            facts.cutOff += shown.outages.contains(part) ? 0 : 1;
    return facts;
}

std::string nowText(const RunFacts& facts) {
    if (facts.status != RunStatus::Running) return endSentence(facts);
    if (!facts.hasBegun) return "The machine is empty. Press Play to let the jobs arrive.";
    // With a job between two places, the counts of busy and free units would mislead.
    std::string text = facts.isInMove ? "The move is not over yet."
                                      : busySentence(facts) + ' ' + queueSentence(facts);
    if (facts.moving > 0)
        text +=
            ' ' + howMany(facts.moving, "job") + (facts.moving == 1 ? " is" : " are") + " moving.";
    if (facts.unitsOut + facts.linksOut + facts.switchesOut > 0)
        text += ' ' + outageSentence(facts);
    if (facts.event.empty()) return text;
    text.insert(0, facts.event + ". ");
    // A link's name, such as x:0,0:0-1, keeps its small letter.
    if (text[1] != ':')
        text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

} // namespace toroscope
