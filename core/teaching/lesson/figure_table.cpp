#include "core/analysis/explain/contention.h"
#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/waiting.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/engine/pod/switch_settings.h"
#include "core/engine/simulation.h"
#include "core/machine/names.h"
#include "core/machine/pod/pod_machine.h"
#include "core/machine/switched/switches.h"
#include "core/teaching/lesson/distances.h"
#include "core/teaching/lesson/figure.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

namespace figures {

using Topic = const FigureTopic&;

constexpr auto whole = Figure::whole;
constexpr auto tenths = Figure::tenths;
constexpr auto word = Figure::word;

Figure percent(double share) {
    const double rounded = std::round(share * 100);
    return {fmt::format("{}%", rounded), rounded, "%"};
}

Figure span(Time time) {
    return {spanText(time), std::round(toSeconds(time)) / 60, "min"};
}

Figure sides(Dims dims) {
    while (dims.size() > 2 && dims.back() == 1)
        dims.pop_back();
    return word(dimsText(dims, "×"));
}

Figure parts(Topic topic, const std::vector<PartId>& ids) {
    const Machine& machine = topic.run.machine();
    Figure figure{ids.empty() ? "nothing" : partNames(machine, ids)};
    figure.parts.emplace();
    for (const PartId part : ids)
        figure.parts->push_back(machine.partName(part));
    return figure;
}

const Machine& switched(Topic topic) {
    if (!topic.run.machine().lines()) throw InputError("this machine has no switches");
    return topic.run.machine();
}

const PodMachine& opticalPod(Topic topic) {
    const PodMachine* machine = podOf(topic.run.machine());
    if (machine == nullptr) throw InputError("only an optical pod has cubes and optical switches");
    return *machine;
}

int freeUnits(Topic topic) {
    return topic.run.machine().unitsIn(topic.run.available);
}

int cableLength(const Machine& machine, PartId link) {
    const LinkPlace place = machine.lines()->placeOfLink(link);
    const LineLink& ends = machine.lines()->line(place.line.axis).links[place.link];
    return ends.high - ends.low;
}

int longestCable(const Machine& machine) {
    int longest = 0;
    for (const PartId part : machine.allParts().ids())
        if (!machine.isUnit(part)) longest = std::max(longest, cableLength(machine, part));
    return longest;
}

Figure longestCables(Topic topic) {
    const Machine& machine = switched(topic);
    std::vector<PartId> links = machine.allParts().ids();
    std::erase_if(links, [&, longest = longestCable(machine)](PartId part) {
        return machine.isUnit(part) || cableLength(machine, part) < longest;
    });
    return parts(topic, links);
}

PartId unit(Topic topic, const std::string& name) {
    const std::vector<PartId> units = topic.run.machine().unitsNamed(name).ids();
    if (units.size() != 1) throw InputError(inQuotes(name) + " is more than one unit");
    return units.front();
}

std::vector<int> hopsFrom(Topic topic) {
    return hopsFromUnit(topic.run.machine(), unit(topic, *topic.name.of));
}

Figure unitsAtHops(Topic topic, const std::vector<int>& hops, int wanted) {
    std::vector<PartId> units;
    for (PartId each = 0; each < std::ssize(hops); ++each)
        if (hops[each] == wanted) units.push_back(each);
    return parts(topic, units);
}

Figure hopsBetween(Topic topic) {
    const int hops = hopsFrom(topic)[unit(topic, *topic.name.to)];
    return hops < 0 ? word("no path") : whole(hops);
}

/// Dimension-order, with every link working.
std::vector<Hop> routeBetween(Topic topic) {
    const Grid* grid = topic.run.machine().grid();
    if (grid == nullptr) throw InputError("only a grid routes messages");
    std::vector<Hop> route;
    grid->forEachHop(unit(topic, *topic.name.of), unit(topic, *topic.name.to),
                     [&](const Hop& hop) { route.push_back(hop); });
    if (route.empty()) throw InputError("a route needs two different nodes");
    return route;
}

Figure turnsBetween(Topic topic) {
    const std::vector<Hop> route = routeBetween(topic);
    std::vector<PartId> turns;
    for (std::size_t hop = 1; hop < route.size(); ++hop)
        if (route[hop].axis != route[hop - 1].axis) turns.push_back(route[hop].from);
    return parts(topic, turns);
}

Figure switchConnections(Topic topic) {
    const Machine& machine = switched(topic);
    const PartId at = unit(topic, *topic.name.of);
    std::int64_t count = 0;
    for (const RunningJob& running : topic.run.running)
        count += std::ranges::count(
            connectionsOn(machine, *running.placement, machine.lines()->lineThrough(at, 0)),
            machine.coordinatesOf(at)[0], &Connection::position);
    return whole(count);
}

JobId jobId(Topic topic) {
    const Workload& workload = topic.run.workload();
    if (const auto job = workload.find(*topic.name.of)) return *job;
    for (const RejectedJob& rejected : workload.rejected)
        if (rejected.name == *topic.name.of)
            throw InputError("job " + inQuotes(rejected.name) + " is rejected: " + rejected.reason);
    throw InputError("the scene has no job " + inQuotes(*topic.name.of));
}

const Job& job(Topic topic) {
    return topic.run.workload()[jobId(topic)];
}

const Request& request(Topic topic) {
    return topic.run.workload().requestOf(jobId(topic));
}

JobLife life(Topic topic) {
    return {topic.run.history, jobId(topic), topic.run.step};
}

[[noreturn]] void refuseJob(Topic topic, std::string_view what) {
    throw InputError(fmt::format("job {} {} at {} s", inQuotes(*topic.name.of), what,
                                 exactSeconds(topic.run.time)));
}

/// Where it runs, or last ran.
const Placement& placement(Topic topic) {
    const JobLife known = life(topic);
    if (known.starts.empty()) refuseJob(topic, "has not started");
    return *topic.run.history.steps()[known.starts.back()].placement;
}

std::vector<PartId> passedUnits(Topic topic) {
    const Machine& machine = switched(topic);
    const Placement& held = placement(topic);
    PartList units;
    for (int axis = 0; axis < kAxes; ++axis)
        for (const LineId line : linesOf(held, axis))
            for (const Connection& connection : connectionsOn(machine, held, line))
                if (connection.passesThrough())
                    units.add(machine.lines()->unitOn(line, connection.position));
    return units.ids();
}

Figure wait(Topic topic) {
    const JobLife known = life(topic);
    const Time until = known.starts.empty() ? topic.run.time
                                            : topic.run.history.steps()[known.starts.front()].time;
    return span(std::max(until - job(topic).submit, Time{}));
}

Figure turnaround(Topic topic) {
    const JobLife known = life(topic);
    if (known.state != JobLife::State::Finished) refuseJob(topic, "has not finished");
    return span(topic.run.history.steps()[known.steps.back()].time - job(topic).submit);
}

Figure reason(Topic topic) {
    const auto report = explainWait(topic.run.history.stateAfter(topic.run.step), jobId(topic));
    return word(report ? nameOf(report->reason) : "none");
}

Figure reservedStart(Topic topic) {
    const auto report = explainWait(topic.run.history.stateAfter(topic.run.step), jobId(topic));
    if (!report || !report->ownReservation) refuseJob(topic, "has no reservation");
    return span(std::max(report->ownReservation->time, topic.run.time));
}

std::int64_t startsOf(Topic topic, bool moves) {
    return std::ranges::count_if(life(topic).starts, [&](std::size_t index) {
        return (topic.run.history.steps()[index].startedBy == StartedBy::Move) == moves;
    });
}

Figure circuits(Topic topic) {
    opticalPod(topic);
    return whole(std::ssize(pod::circuitsOf(0, topic.run.running)));
}

std::vector<int> cubesHeld(Topic topic) {
    opticalPod(topic);
    return pod::Slice::of(placement(topic)).cubes;
}

/// Those of its latest start that the start before did not have.
std::vector<int> newCubes(Topic topic) {
    std::vector<int> cubes = cubesHeld(topic);
    const std::vector<std::size_t> starts = life(topic).starts;
    if (starts.size() < 2) return {};
    const Placement& before = *topic.run.history.steps()[starts[starts.size() - 2]].placement;
    for (const int cube : pod::Slice::of(before).cubes)
        std::erase(cubes, cube);
    return cubes;
}

Contention contention(Topic topic) {
    auto found = contentionOf(topic.run, jobId(topic));
    if (!found) refuseJob(topic, "is not running on a grid");
    return std::move(*found);
}

Contention talking(Topic topic) {
    Contention found = contention(topic);
    if (!found.communicating) refuseJob(topic, "is not communicating");
    return found;
}

using enum FigureOf;

constexpr auto kTable = std::to_array<FigureEntry>({
    {"units", Run, "The machine's units or nodes",
     [](Topic t) { return whole(t.run.machine().unitCount()); }},
    {"links", Run, "The machine's links",
     [](Topic t) { return whole(t.run.machine().linkCount()); }},
    {"shape", Run, "The machine's sides", [](Topic t) { return sides(t.run.machine().dims()); }},
    {"dimensions", Run, "How many of its sides are longer than one",
     [](Topic t) {
         return whole(std::ranges::count_if(t.run.machine().dims(), [](int n) { return n > 1; }));
     }},
    {"diameter", Run, "The most hops between two units",
     [](Topic t) { return whole(t.run.machine().diameter()); }},
    {"link-ports", Run, "The ports of a switch that can take a link",
     [](Topic t) {
         switched(t);
         return whole(kLinkPorts);
     }},
    {"cable-length", Run, "How many positions the longest link spans",
     [](Topic t) { return whole(longestCable(switched(t))); }},
    {"longest-cables", Run, "The links of that length, to click", longestCables},
    {"cubes", Run, "The cubes of a pod", [](Topic t) { return whole(opticalPod(t).cubeCount()); }},
    {"whole-cubes", Run, "Those that are free, with every chip and optical link working",
     [](Topic t) { return whole(std::ssize(opticalPod(t).wholeCubesIn(t.run.available))); }},
    {"hosts", Run, "The machine's hosts",
     [](Topic t) { return whole(t.run.machine().hostCount()); }},
    {"optical-switches", Run, "The switches of a pod",
     [](Topic t) {
         opticalPod(t);
         return whole(pod::kSwitches);
     }},
    {"circuits", Run, "The internal connections of each of them", circuits},
    {"setting", Setting, "A setting's value",
     [](Topic t) { return word(t.scenario.text(*t.name.of)); }},
    {"time", Run, "The time on the clock", [](Topic t) { return span(t.run.time); }},
    {"free-units", Run, "Units that are free and working",
     [](Topic t) { return whole(freeUnits(t)); }},
    {"busy-units", Run, "Units that jobs hold", [](Topic t) { return whole(t.run.busyUnits()); }},
    {"busy-share", Run, "The same, as a share of the machine",
     [](Topic t) { return percent(1.0 * t.run.busyUnits() / t.run.machine().unitCount()); }},
    {"free-links", Run, "Links that are free and working",
     [](Topic t) { return whole(std::ssize(t.run.available.ids()) - freeUnits(t)); }},
    {"failed-parts", Run, "Units and links that are down",
     [](Topic t) { return whole(std::ssize(t.run.down.ids())); }},
    {"running-jobs", Run, "Jobs that are running",
     [](Topic t) { return whole(std::ssize(t.run.running)); }},
    {"waiting-jobs", Run, "Jobs in the queue", [](Topic t) { return whole(t.run.waitingJobs); }},
    {"largest-fit", Run, "The size of the largest job that could start",
     [](Topic t) { return whole(t.run.largestFit ? t.run.largestFit->unitCount : 0); }},
    {"fragmentation", Run, "The share of the free units that this job would leave",
     [](Topic t) { return percent(t.run.fragmentation); }},
    {"utilization", Run, "Utilization so far",
     [](Topic t) { return percent(t.run.summary.utilization); }},
    {"makespan", Run, "Makespan so far",
     [](Topic t) { return span(fromSeconds(t.run.summary.makespan)); }},
    {"mean-wait", Run, "The mean wait of the jobs completed",
     [](Topic t) { return span(fromSeconds(t.run.summary.meanWait)); }},
    {"mean-running", Run, "The mean time for which they held their units",
     [](Topic t) { return span(fromSeconds(t.run.summary.meanRunning)); }},

    {"hops", TwoUnits, "The fewest links between them", hopsBetween},
    {"first-hop", TwoUnits, "On a grid, the node that a message goes to first, to click",
     [](Topic t) { return parts(t, {routeBetween(t).front().to}); }},
    {"turns", TwoUnits, "The nodes at which it changes dimension, to click", turnsBetween},
    {"degree", Unit, "How many units are one hop away",
     [](Topic t) { return whole(std::ranges::count(hopsFrom(t), 1)); }},
    {"neighbours", Unit, "Those units, to click",
     [](Topic t) { return unitsAtHops(t, hopsFrom(t), 1); }},
    {"farthest", Unit, "The units that are most hops away, to click",
     [](Topic t) {
         const std::vector<int> hops = hopsFrom(t);
         return unitsAtHops(t, hops, std::ranges::max(hops));
     }},
    {"connections", Unit, "The internal connections of its x switch", switchConnections},

    {"size", Job, "The units that it asks for", [](Topic t) { return whole(job(t).size); }},
    {"units", Job, "The units that it gets", [](Topic t) { return whole(request(t).units); }},
    {"rounding", Job, "Those that it gets and did not ask for",
     [](Topic t) { return whole(request(t).units - job(t).size); }},
    {"shape", Job, "The box that it asks for, longest side first; on a pod, shortest first",
     [](Topic t) {
         return request(t).shape.empty() ? word("any shape") : sides(request(t).shape);
     }},
    {"run", Job, "Its run time", [](Topic t) { return span(job(t).run); }},
    {"state", Job, "`not-submitted`, `waiting`, `running`, `finished` or `killed`",
     [](Topic t) { return word(nameOf(life(t).state)); }},
    {"reason", Job, "Why it waits, such as `no-shape`; or `none`", reason},
    {"wait", Job, "Its wait so far", wait},
    {"turnaround", Job, "From its submission to its finish", turnaround},
    {"starts", Job, "How many times it has started",
     [](Topic t) { return whole(startsOf(t, false)); }},
    {"moves", Job, "How many times it has been moved",
     [](Topic t) { return whole(startsOf(t, true)); }},
    {"reservation", Job, "The time for which its start is reserved", reservedStart},
    {"links", Job, "The links that it holds, or last held",
     [](Topic t) { return whole(placement(t).linkCount()); }},
    {"held-units", Job, "Its units, to click",
     [](Topic t) { return parts(t, placement(t).units()); }},
    {"held-links", Job, "Its links, to click",
     [](Topic t) { return parts(t, placement(t).links()); }},
    {"cubes", Job, "On a pod, the cubes that it is in",
     [](Topic t) { return whole(std::ssize(cubesHeld(t))); }},
    {"cube-names", Job, "Their names",
     [](Topic t) { return word(firstFew(cubesHeld(t), pod::cubeName, 8)); }},
    {"new-cubes", Job, "How many of them it did not have before its last stop or move",
     [](Topic t) { return whole(std::ssize(newCubes(t))); }},
    {"first-unit", Job, "The unit of its first rank, to click",
     [](Topic t) { return parts(t, {placement(t).ranks().front()}); }},
    {"passes", Job, "At how many units it passes through a switch",
     [](Topic t) { return whole(std::ssize(passedUnits(t))); }},
    {"passed-units", Job, "Those units, to click",
     [](Topic t) { return parts(t, passedUnits(t)); }},
    {"mean-distance", Job, "On a grid, the mean hops between its ranks",
     [](Topic t) { return tenths(contention(t).meanDistance); }},
    {"message-hops", Job, "The mean hops of its messages",
     [](Topic t) { return tenths(talking(t).meanHops); }},
    {"crowding", Job, "The load on the busiest link that it uses",
     [](Topic t) { return tenths(talking(t).crowding); }},
    {"message-time", Job, "The flit times that one of its messages takes",
     [](Topic t) { return tenths(talking(t).messageTime); }},
    {"sharers", Job, "The jobs on that link, itself included",
     [](Topic t) { return whole(std::ssize(talking(t).sharers)); }},
});

} // namespace figures

} // namespace

std::span<const FigureEntry> figureTable() {
    static const std::vector<FigureEntry> kAll = [] {
        std::vector<FigureEntry> all(figures::kTable.begin(), figures::kTable.end());
        std::ranges::copy(whatIfFigureTable(), std::back_inserter(all));
        std::ranges::copy(labFigureTable(), std::back_inserter(all));
        return all;
    }();
    return kAll;
}

} // namespace toroscope
