#include "ui/panels/meanings.h"

#include <array>

namespace toroscope {
namespace {

struct LabelMeaning {
    QLatin1String label;
    const char* meaning;

    constexpr LabelMeaning(const char* start, const char* words) : label(start), meaning(words) {}
};

constexpr auto kLabelMeanings = std::to_array<LabelMeaning>({
    // The run
    {"So far", "From the start of the run to the moment on screen."},
    {"Whole run", "From the start of the run to its end, which is simulated ahead."},
    {"To the halt",
     "From the start of the run to the question that your allocator has not answered."},
    {"Utilization", "How busy the machine was: the share of its time that jobs held."},
    {"In the log", "What really happened to these jobs, on the log's own machine and clock."},
    {"To the last arrival",
     "Utilization until the last job was submitted. After that, the machine only empties."},
    {"Jobs completed", "Jobs that ran to their end."},
    {"Makespan", "How long all the work took: from the first submission to the last finish."},
    {"Mean wait", "How long a job stood in the queue before it first started, on average."},
    {"95% wait under", "Only one job in twenty waited longer than this."},
    {"Mean time running", "How long a job held its nodes, on average. Busy links lengthen it."},
    {"Mean turnaround", "From a job's submission to its finish, on average: waiting and running."},
    {"Bounded slowdown",
     "How many times longer than its own run time a job took from submission to finish, on "
     "average. 1 means no waiting. A run counts as at least 10 s, so that tiny jobs do not swamp "
     "it."},
    {"Jobs killed", "Jobs that were ended early, by hand or by a failure, and not run again."},
    {"Link failures", "How many times a link went down."},
    {"Unit failures", "How many times a unit failed. Draining one does not count."},
    {"Jobs stopped", "How many times a running job lost one of its units or links."},
    {"Unit-hours lost", "Work that failures undid. Two units for half an hour is one unit-hour."},
    // The workload
    {"Jobs to run", "The jobs of the workload, less those that were skipped or rejected."},
    {"Offered load",
     "The work that arrives, over what the machine can do in that time. Above 1, the queue must "
     "grow."},
    {"Sizes scaled by", "Each job's size was multiplied by this, to suit the machine."},
    {"The log's machine",
     "Its nodes or processors. If the log does not say, the most that were busy at once."},
    {"Skipped", "Entries of the log that cannot be used as jobs, for this reason."},
    {"Rejected", "Jobs that could not run even on the empty machine."},
    {"Units", "Jobs are grouped by their size: how many units or nodes they take."},
    {"Jobs", "How many jobs of that size the mean is taken over."},
    // A job
    {"Hosts", "The hosts that the job holds, or last held, by the node map."},
    {"its logged start", "Enough units were free, but the log starts the job later."},
    {"Asks for",
     "The size or shape that the job must get. Units beyond those it needs are wasted: internal "
     "fragmentation."},
    {"Run time", "How long the job really runs. The scheduler knows only the estimate."},
    {"Estimate", "How long its owner said that the job would run."},
    {"Due", "When the job will be submitted."},
    {"Submitted", "When the job joined the queue."},
    {"Started", "When the job was given its place on the machine."},
    {"Finished", "When the job ended and gave its units back."},
    {"Killed", "When the job was ended early, for good."},
    {"Stopped", "When a failure took a part from the job and sent it back to the queue."},
    {"Began to communicate", "When the job began to send messages over the links."},
    {"Redid its lost work", "When the job got back to where it was before the failure."},
    {"Along ", "The positions that the job holds on this axis, in the order that it is wired."},
    {"Links",
     "How many cables the job holds; no other job can use them. Multi-hop means that some pass "
     "through the switches of units that are not its own."},
    {"Switch ",
     "The ports that this switch joins, and for which job. A face is one of the unit's."},
    // Why it waits
    {"too few free units", "Fewer units were free than the job needs."},
    {"no room of its shape",
     "Enough units were free, but not in the job's shape: external fragmentation."},
    {"a failed link", "The job would have fitted, had the failed links been working."},
    {"links held by others", "There was room, but other jobs held the cables to wire it."},
    {"the head's reservation",
     "The job would have fitted, but would have delayed the first job in the queue."},
    {"an earlier job", "The job would have fitted, but the scheduler lets none jump the queue."},
    // On a grid
    {"Mean distance between ranks",
     "How many hops apart two of the job's processes are, on average. Smaller is more compact."},
    {"Dispersal",
     "How scattered the job is: the share of the smallest box round it that is not its own."},
    {"Slowdown", "How many times longer it takes than it would alone on a compact box."},
    {"Mean hops", "How many links one of its messages crosses, on average."},
    {"Communicating for", "How long it has been sending messages."},
    {"Bottleneck", "The busiest link that its messages cross, which sets their pace."},
    {"Load on it, in all",
     "The traffic on that link: how many flits (pieces of a message) cross it when every process "
     "sends one."},
    {"Load ",
     "The traffic in this direction: how many flits (pieces of a message) cross when every process "
     "sends one."},
});

} // namespace

QString meaningOf(const QString& label) {
    const LabelMeaning* best = nullptr;
    for (const LabelMeaning& entry : kLabelMeanings)
        if (label.startsWith(entry.label) && (!best || entry.label.size() > best->label.size()))
            best = &entry;
    return best != nullptr ? best->meaning : "";
}

} // namespace toroscope
