#include "core/engine/flit/router_model.h"
#include "core/machine/pod/cube.h"
#include "core/policy/external/external_scheduler.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/prepare_replay.h"
#include "core/scenario/scenario.h"
#include "core/workload/job_log.h"

#include <algorithm>

namespace toroscope {
namespace {

using SpecialDefault = std::optional<std::string_view>;

constexpr SettingRange kAnySeconds{0, kMaxSeconds};
constexpr SettingRange kWeeklyRates{0, 1000};

template <typename Entry>
std::vector<SettingChoice> choicesFrom(std::span<const Entry> registry) {
    std::vector<SettingChoice> choices;
    for (const Entry& entry : registry)
        choices.push_back({entry.name, entry.help});
    return choices;
}

std::vector<SettingChoice> networkChoices() {
    std::vector<SettingChoice> choices;
    for (const MachineKind* kind : machineKinds())
        std::ranges::copy(choicesFrom(kind->networks), std::back_inserter(choices));
    return choices;
}

/// A name that several kinds of machine have is listed once.
std::vector<SettingChoice> allocatorChoices() {
    std::vector<SettingChoice> choices;
    for (const MachineKind* kind : machineKinds())
        for (const AllocatorEntry& entry : kind->allocators)
            if (std::ranges::count(choices, entry.name, &SettingChoice::name) == 0)
                choices.push_back({entry.name, entry.help});
    choices.push_back({kExternalAllocator, "Your own program, in any language"});
    return choices;
}

std::vector<SettingChoice> withAsLogged(std::vector<SettingChoice> choices) {
    choices.push_back({kAsLogged, "A replay of the starts and nodes that the log records"});
    return choices;
}

/// The one that is asked where jobs go.
std::string allocatorAtWork(const Scenario& scenario) {
    return scenario.text(allocatorSettingOf(scenario));
}

bool withProgram(const Scenario& scenario) {
    return allocatorAtWork(scenario) == kExternalAllocator;
}

bool hasAllocators(const Scenario& scenario) {
    return !kindOf(scenario).allocators.empty();
}

SpecialDefault defaultAllocator(const Scenario& scenario) {
    if (!hasAllocators(scenario)) return std::nullopt;
    if (scenario.settings.isSet("allocator-command")) return kExternalAllocator;
    return kindOf(scenario).allocators.front().name;
}

std::vector<SettingChoice> schedulerChoices() {
    std::vector<SettingChoice> choices = choicesFrom(schedulers());
    choices.push_back({externalScheduler().name, externalScheduler().help});
    return choices;
}

SpecialDefault defaultScheduler(const Scenario& scenario) {
    if (scenario.settings.isSet("scheduler-command")) return kExternalScheduler;
    return std::nullopt;
}

bool withOwnScheduler(const Scenario& scenario) {
    return scenario.text("scheduler") == kExternalScheduler;
}

bool preempts(const Scenario& scenario) {
    return scenario.text("preempt") == "true";
}

bool withPaging(const Scenario& scenario) {
    return networkHas(scenario, "page-size") && allocatorAtWork(scenario) == "paging";
}

bool withMessages(const Scenario& scenario) {
    return scenario.text("pattern") != "none";
}

bool withCommunicationPhase(const Scenario& scenario) {
    return withMessages(scenario) && !scenario.settings.isSet("comm-fraction");
}

bool withFlitModel(const Scenario& scenario) {
    return scenario.text("comm-model") == "flit";
}

bool onSyntheticJobs(const Scenario& scenario) {
    return scenario.text("workload") == kSyntheticWorkload;
}

bool withRandomFailures(const Scenario& scenario) {
    return scenario.number("failure-rate") > 0 || scenario.number("unit-failure-rate") > 0 ||
           scenario.settings.isSet("availability");
}

/// Only the first row of a group names it.
std::vector<Setting> declareSettings() {
    using enum SettingKind;
    return {
        {.name = "network",
         .label = "Network",
         .group = "Machine",
         .kind = Choice,
         .help = "How the switches of each line are cabled; or a grid, whose jobs share the links; "
                 "or another kind of machine.",
         .choices = networkChoices(),
         .usualDefault = "multi-torus",
         .defaultRule =
             "multi-torus; optical-pod with cubes; slurm with a topology-file or a cluster",
         .specialDefault = [](const Scenario& s) -> SpecialDefault {
             if (s.settings.isSet("cubes")) return "optical-pod";
             return s.settings.isSet("topology-file") || s.settings.isSet("cluster")
                        ? "slurm"
                        : SpecialDefault();
         }},
        {.name = "dims",
         .label = "Size",
         .kind = Dimensions,
         .help = "Units along each side: at most 8x8x8 when switched; on a grid, up to 8 sides and "
                 "262,144 nodes. A flat machine takes one count, up to 1,048,576.",
         .usualDefault = "8x8x8",
         .defaultRule = "8x8x8; in a replay, that of the node map or the log",
         .specialDefault =
             [](const Scenario& s) {
                 return isReplay(s) && s.applies("dims") ? "" : SpecialDefault();
             },
         .appliesWhen = "Not on optical-pod or slurm",
         .appliesTo =
             [](const Scenario& s) {
                 return !networkHas(s, "cubes") && !networkHas(s, "topology-file");
             }},
        {.name = "topology-file",
         .label = "Topology file",
         .kind = Path,
         .help = "Slurm's topology.conf or topology.yaml. It makes slurm the default network.",
         .appliesWhen = "On slurm",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "topology-file"); },
         .displaces = "network"},
        {.name = "topology-name",
         .label = "Topology name",
         .kind = Text,
         .help = "Which of the file's topologies to use. Without it, the one marked "
                 "cluster_default, or else the first.",
         .appliesWhen = "With a topology-file",
         .appliesTo = [](const Scenario& s) { return !s.text("topology-file").empty(); }},
        {.name = "cluster",
         .label = "Cluster",
         .kind = Text,
         .help = "A made-up cluster: racks:16x18 is 16 racks of 18 nodes, and fat-tree:4,2 is the "
                 "network lab's, of degree 4 and height 2.",
         .usualDefault = "racks:16x18",
         .appliesWhen = "On slurm, with no topology-file",
         .appliesTo =
             [](const Scenario& s) {
                 return networkHas(s, "topology-file") && !s.settings.isSet("topology-file");
             }},
        {.name = "slots",
         .label = "Slots a node",
         .kind = Integer,
         .help =
             "The GPUs or cores of each node, which jobs may share. Sizes then count slots, and "
             "dims still counts nodes. Unset, it is 1, unless a log's jobs shared nodes.",
         .range = {1, kMaxUnits},
         .appliesWhen = "On flat and slurm",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "slots"); }},
        {.name = "wrap",
         .label = "Wrap",
         .kind = Axes,
         .help = "The axes of a grid torus that wrap round, such as xz. They are x, y, z, w, v, u, "
                 "t and s.",
         .usualDefault = "all",
         .appliesWhen = "On grid-torus",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "wrap"); }},
        {.name = "cubes",
         .label = "Cubes",
         .kind = Integer,
         .help = "How many cubes of 4x4x4 chips a pod has: 64 for TPU v4, 140 for v5p and 144 for "
                 "TPU7x.",
         .range = {1, pod::kMostCubes},
         .usualDefault = "64",
         .appliesWhen = "On optical-pod",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "cubes"); }},
        {.name = "twist",
         .label = "Twist",
         .kind = Choice,
         .help = "Whether a job that names no topology gets a twisted torus, if every side of its "
                 "slice is k or 2k.",
         .choices = {{"false", "It gets a plain torus"}, {"true", "It is twisted if it can be"}},
         .usualDefault = "false",
         .appliesWhen = "On optical-pod",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "twist"); }},
        {.name = "line-links",
         .label = "Links",
         .kind = Links,
         .help = "The links that a custom line must be given, such as 0-1, 0-2; at most four at a "
                 "switch. Links beyond a side are dropped.",
         .appliesWhen = "On a custom network",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "line-links"); }},
        {.name = "max-hops",
         .label = "Max hops",
         .kind = Integer,
         .help = "The most links between neighbouring units of a job. It holds for the path that "
                 "closes a torus only if closing-path is limited.",
         .range = {1, kMaxSide},
         .usualDefault = "4",
         .appliesWhen = "On a switched machine other than crossbar",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "max-hops"); }},
        {.name = "closing-path",
         .label = "Closing path",
         .kind = Choice,
         .help = "Whether max-hops also holds from the last unit of a torus back to its first.",
         .choices = {{"unlimited", "That path may have any length"},
                     {"limited", "It keeps to max-hops too. With 1, this is a strict single hop"}},
         .usualDefault = "unlimited",
         .appliesWhen = "On a switched machine other than crossbar",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "closing-path"); }},
        {.name = "line-wiring",
         .label = "Line wiring",
         .kind = Choice,
         .help = "Whether the parallel lines of one job may use different links.",
         .choices = {{"each", "Each line finds its own way round a failed or busy link"},
                     {"same", "All of a job's lines in one dimension use the same links"}},
         .usualDefault = "each",
         .appliesWhen = "On a switched machine other than crossbar",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "line-wiring"); }},

        {.name = "allocator",
         .label = "Allocator",
         .group = "Policy",
         .kind = Choice,
         .help = "Chooses where a job goes. Each kind of machine has its own, and one of the wrong "
                 "kind is refused.",
         .choices = withAsLogged(allocatorChoices()),
         .usualDefault = switchedKind().allocators.front().name,
         .defaultRule = "fewest-links; paging on a grid; slurm on a cluster; external with an "
                        "allocator-command",
         .specialDefault = defaultAllocator,
         .appliesWhen = "Not on flat, unless in a replay",
         .appliesTo = [](const Scenario& s) { return hasAllocators(s) || isReplay(s); }},
        {.name = "node-map",
         .label = "Node map",
         .kind = Path,
         .help = "A CSV file with each host's name and coordinates, under the titles host, x, y, "
                 "z. Without it, hosts take the units in order of name.",
         .appliesWhen = "In a replay, and not on slurm",
         .appliesTo =
             [](const Scenario& s) { return isReplay(s) && !networkHas(s, "topology-file"); }},
        {.name = "takeover",
         .label = "Then",
         .kind = Choice,
         .help =
             "The allocator that takes over from the log, with the scheduler, at the first event.",
         .choices = allocatorChoices(),
         .usualDefault = switchedKind().allocators.front().name,
         .defaultRule = "fewest-links; paging on a grid; slurm on a cluster; external with an "
                        "allocator-command",
         .specialDefault = defaultAllocator,
         .appliesWhen = "In a replay, and not on flat",
         .appliesTo = [](const Scenario& s) { return hasAllocators(s) && isReplay(s); }},
        {.name = "takeover-at",
         .label = "Take over at",
         .kind = Seconds,
         .help = "The second or date at which the allocator and the scheduler take over from the "
                 "log, if no event comes sooner.",
         .range = kAnySeconds,
         .appliesWhen = "In a replay",
         .appliesTo = isReplay},
        {.name = "allocator-command",
         .label = "Command",
         .kind = Text,
         .help = "The shell command of an external allocator, such as python3 mine.py. It makes "
                 "external the default. One in a file runs only once you agree.",
         .appliesWhen = "Under the external allocator",
         .appliesTo = withProgram,
         .displaces = "allocator-folder"},
        {.name = "allocator-folder",
         .label = "Run it in",
         .kind = Path,
         .help =
             "The folder in which the command runs: by default that of the file that names the "
             "command, or else the current one. A branch or a flag that gives a command resets it.",
         .usualDefault = ".",
         .appliesWhen = "Under the external allocator",
         .appliesTo = withProgram},
        {.name = "allocator-timeout",
         .label = "Timeout",
         .kind = Seconds,
         .help = "Real seconds that an external allocator may take to start, or over one answer.",
         .range = {0.01, 1e6},
         .usualDefault = "10",
         .appliesWhen = "Under the external allocator",
         .appliesTo = withProgram},
        {.name = "segment",
         .label = "Segment",
         .kind = Integer,
         .help = "As sbatch --segment: a larger job is rounded up to a multiple of this many "
                 "nodes, and placed in pieces of that size. With 0, jobs are placed whole.",
         .range = {0, kMaxUnits},
         .usualDefault = "0",
         .appliesWhen = "On slurm",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "segment"); }},
        {.name = "page-size",
         .label = "Page size",
         .kind = Integer,
         .help = "A page is a cube whose side is 2 to this power, which must divide every side of "
                 "the machine. With 0, a page is one node.",
         .range = {0, 18},
         .usualDefault = "0",
         .appliesWhen = "Under paging",
         .appliesTo = withPaging},
        // The choices are in the order of `PageOrder`.
        {.name = "page-order",
         .label = "Page order",
         .kind = Choice,
         .help = "The order of the free page list.",
         .choices = {{"row-major", "By number, x fastest"},
                     {"snake", "Row by row, turning back at each end"},
                     {"morton", "The Z curve: cube by cube"},
                     {"hilbert", "Cube by cube, each next to the last"},
                     {"column-major", "The last axis fastest, and x slowest"}},
         .usualDefault = "row-major",
         .appliesWhen = "Under paging",
         .appliesTo = withPaging},
        {.name = "scheduler",
         .label = "Scheduler",
         .kind = Choice,
         .help = "Chooses which job starts next.",
         .choices = schedulerChoices(),
         .usualDefault = "easy",
         .defaultRule = "easy; external with a scheduler-command",
         .specialDefault = defaultScheduler},
        {.name = "scheduler-command",
         .label = "Command",
         .kind = Text,
         .help = "The shell command of an external scheduler, such as python3 mine.py. It makes "
                 "external the default. One in a file runs only once you agree.",
         .appliesWhen = "Under the external scheduler",
         .appliesTo = withOwnScheduler,
         .displaces = "scheduler-folder"},
        {.name = "scheduler-folder",
         .label = "Run it in",
         .kind = Path,
         .help = "The folder in which the scheduler's command runs. It is chosen as "
                 "allocator-folder is.",
         .usualDefault = ".",
         .appliesWhen = "Under the external scheduler",
         .appliesTo = withOwnScheduler},
        {.name = "scheduler-timeout",
         .label = "Timeout",
         .kind = Seconds,
         .help = "Real seconds that an external scheduler may take to start, or over one reply.",
         .range = {0.01, 1e6},
         .usualDefault = "10",
         .appliesWhen = "Under the external scheduler",
         .appliesTo = withOwnScheduler},
        {.name = "decisions",
         .label = "Decisions",
         .kind = Path,
         .help = "A file of decisions that were saved from Python. It answers for an external "
                 "allocator or scheduler that has no command, as far as the saved run asked.",
         .appliesWhen = "Under the external allocator or scheduler",
         .appliesTo = [](const Scenario& s) { return withProgram(s) || withOwnScheduler(s); }},
        {.name = "reservations",
         .label = "Reservations",
         .kind = Integer,
         .help = "The most waiting jobs that get a reservation. With 1, it is the same as easy.",
         .range = {1, 100'000},
         .usualDefault = "500",
         .appliesWhen = "Under conservative",
         .appliesTo = [](const Scenario& s) { return s.text("scheduler") == "conservative"; }},
        // The choices are in the order of `QueueOrder`.
        {.name = "queue-order",
         .label = "Queue order",
         .kind = Choice,
         .help = "Which waiting job comes first. Equal ones go in order of arrival.",
         .choices = {{"arrival", "The earliest; under sjf, the shortest"},
                     {"shortest", "The shortest estimate"},
                     {"largest", "The most units"},
                     {"priority", "The highest priority"},
                     {"fair-share", "That of the user who has used the least lately"}},
         .usualDefault = "arrival"},
        {.name = "half-life",
         .label = "Half-life",
         .kind = Seconds,
         .help = "Seconds after which a user's past use counts half.",
         .range = {1, kMaxSeconds},
         .usualDefault = "604800",
         .appliesWhen = "If queue-order is fair-share",
         .appliesTo = [](const Scenario& s) { return s.text("queue-order") == "fair-share"; }},
        {.name = "preempt",
         .label = "Preempt",
         .kind = Choice,
         .help = "Whether the first job in the queue may stop running jobs of lower priority.",
         .choices = {{"false", "It waits for them"},
                     {"true", "It stops those that lose the least"}},
         .usualDefault = "false",
         .appliesWhen = "Not under the external scheduler",
         .appliesTo = [](const Scenario& s) { return !withOwnScheduler(s); }},
        {.name = "queue-priorities",
         .label = "Priorities",
         .kind = Text,
         .help = "Gives the jobs of each named queue a priority, in place of their own: "
                 "express=3,normal=1. Higher goes first.",
         .appliesWhen = "If queue-order is priority, with preempt, or under the external scheduler",
         .appliesTo =
             [](const Scenario& s) {
                 return s.text("queue-order") == "priority" || preempts(s) || withOwnScheduler(s);
             }},
        {.name = "defragment",
         .label = "Defragment",
         .kind = Choice,
         .help = "Whether running jobs are moved when enough units are free for the first job in "
                 "the queue, but not in its shape or without its links.",
         .choices = {{"false", "Jobs stay where they started"},
                     {"true", "A few jobs move, to make room"}},
         .usualDefault = "false",
         .appliesWhen = "Not on flat, nor under the external scheduler",
         .appliesTo = [](const Scenario& s) { return hasAllocators(s) && !withOwnScheduler(s); }},
        {.name = "migration-time",
         .label = "Move time",
         .kind = Seconds,
         .help = "Seconds for which a moved job holds its new units before it works again.",
         .range = kAnySeconds,
         .usualDefault = "0",
         .appliesWhen = "Not on flat, unless under the external scheduler",
         .appliesTo = [](const Scenario& s) { return hasAllocators(s) || withOwnScheduler(s); }},
        // The choices are in the order of `OnOverrun`.
        {.name = "on-overrun",
         .label = "On overrun",
         .kind = Choice,
         .help = "What becomes of a job that outlives the time that it asked for.",
         .choices = {{"raise", "Its estimate from a log is raised to its run time, from the start"},
                     {"extend", "It runs on, and the scheduler expects it to end at any moment"},
                     {"kill", "It is killed then"}},
         .usualDefault = "raise",
         .appliesWhen = "Not in a replay",
         .appliesTo = [](const Scenario& s) { return !isReplay(s); }},

        {.name = "workload",
         .label = "Jobs from",
         .group = "Workload",
         .kind = Path,
         .help = "A file of jobs (SWF, Slurm, PBS, Batsim or CSV), plain or gzip; or synthetic, or "
                 "none.",
         .choices = {{kSyntheticWorkload, "Seeded random jobs"},
                     {kNoWorkload, "Only the jobs written in the scenario"}},
         .usualDefault = kSyntheticWorkload,
         .defaultRule = "synthetic; none if the scenario has [[job]] tables",
         .specialDefault =
             [](const Scenario& s) { return s.jobs.empty() ? SpecialDefault() : kNoWorkload; }},
        {.name = "columns",
         .label = "Columns",
         .kind = Text,
         .help =
             "Which column of a table is what, by number or title, where its titles do not say: "
             "submit=3,run=5,size=NNodes. Also run-unit=min, dates=day-first or decimal=comma.",
         .appliesWhen = "To a log",
         .appliesTo = [](const Scenario& s) { return s.logPath().has_value(); }},
        {.name = "scale",
         .label = "Scale",
         .kind = Scale,
         .help = "Multiplies a log's job sizes, rounding up: a number, a fraction such as 1/4, or "
                 "fit to map the log's machine onto this one.",
         .range = {1e-9, 1e6},
         .usualDefault = "1",
         .appliesWhen = "To a log, and not in a replay",
         .appliesTo = [](const Scenario& s) { return s.logPath() && !isReplay(s); }},
        {.name = "load",
         .label = "Load",
         .kind = Number,
         .help =
             "Stretches the gaps between submissions, or the run times, until the work offered is "
             "this share of the machine. Without it, times stay as given.",
         .range = {1e-6, 1e6},
         .defaultRule = "0.9 for synthetic jobs without mean-gap",
         .specialDefault =
             [](const Scenario& s) {
                 const bool needsGaps = onSyntheticJobs(s) && s.integer("jobs") != 1;
                 return needsGaps && !s.settings.isSet("mean-gap") ? "0.9" : SpecialDefault();
             },
         .appliesWhen = "Not in a replay",
         .appliesTo = [](const Scenario& s) { return !isReplay(s); }},
        // The choices are in the order of `LoadBy`.
        {.name = "load-by",
         .label = "Reach load by",
         .kind = Choice,
         .help = "Which times are scaled to reach the load. It matters beside times that stay as "
                 "they are, such as those of failures and repairs.",
         .choices = {{"gaps", "The gaps between submissions; jobs keep their run times"},
                     {"run-times", "Run times and estimates; jobs keep their dates"}},
         .usualDefault = "gaps",
         .appliesWhen = "With a load, and not to synthetic jobs",
         .appliesTo =
             [](const Scenario& s) {
                 return s.settings.isSet("load") && s.applies("load") && !onSyntheticJobs(s);
             }},
        // The choices are in the order of `ShapeBias`.
        {.name = "shape-bias",
         .label = "Shapes",
         .kind = Choice,
         .help = "Which box a job gets when only its size is known.",
         .choices = {{"slim", "The longest and thinnest"},
                     {"cubic", "The nearest to a cube"},
                     {"fat", "The nearest to a cube, and at least 2 on every side"}},
         .usualDefault = "cubic",
         .appliesWhen = "On a switched machine, or under first-fit or external",
         .appliesTo =
             [](const Scenario& s) {
                 return networkHas(s, "shape-bias") || allocatorAtWork(s) == "first-fit" ||
                        (withProgram(s) && !networkHas(s, "cubes"));
             }},
        {.name = "torus-fraction",
         .label = "Torus share",
         .kind = Number,
         .help = "The share of jobs that ask for a torus and not a mesh. The seed decides which.",
         .range = {0, 1},
         .usualDefault = "1",
         .defaultRule = "1; 0 on mesh",
         .specialDefault =
             [](const Scenario& s) { return networkOf(s).closesTori ? SpecialDefault() : "0"; },
         .appliesWhen = "On a switched machine",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "torus-fraction"); }},
        {.name = "seed",
         .label = "Seed",
         .kind = Integer,
         .help = "Decides every random draw. The same seed gives the same run.",
         .range = {0, 0x1p63},
         .usualDefault = "1"},
        {.name = "jobs",
         .label = "Job count",
         .kind = Integer,
         .help = "How many synthetic jobs to make, or how many of a log's usable jobs to keep, "
                 "earliest first.",
         .range = {1, kMaxJobs},
         .defaultRule = "1000 for synthetic jobs",
         .specialDefault =
             [](const Scenario& s) { return onSyntheticJobs(s) ? "1000" : SpecialDefault(); },
         .appliesWhen = "To a log or synthetic jobs",
         .appliesTo = [](const Scenario& s) { return s.text("workload") != kNoWorkload; }},
        {.name = "mean-gap",
         .label = "Mean gap",
         .kind = Seconds,
         .help = "Mean seconds between synthetic submissions, when load is not set.",
         .range = {0, 1e9},
         .appliesWhen = "To synthetic jobs, unless load is set",
         .appliesTo =
             [](const Scenario& s) { return onSyntheticJobs(s) && !s.settings.isSet("load"); },
         .displaces = "load"},
        {.name = "mean-run",
         .label = "Mean run time",
         .kind = Seconds,
         .help = "Mean seconds that a synthetic job runs. 0 needs a mean-gap.",
         .range = {0, 1e9},
         .usualDefault = "3600",
         .appliesWhen = "To synthetic jobs",
         .appliesTo = onSyntheticJobs},
        // The choices are in the order of `SizeMix`.
        {.name = "sizes",
         .label = "Sizes",
         .kind = Choice,
         .help = "How the sizes of synthetic jobs are spread.",
         .choices = {{"uniform", "Every size up to the whole machine is as likely"},
                     {"decreasing", "Small jobs are likelier than large ones"},
                     {"realistic", "Like a production log: mostly small, powers of two favoured, "
                                   "heavy-tailed run times, loose estimates"},
                     {"tpu", "The slices of TPU v4 pods in production (Jouppi et al., ISCA 2023), "
                             "with realistic's run times"}},
         .usualDefault = "realistic",
         .defaultRule = "realistic; tpu on optical-pod",
         .specialDefault =
             [](const Scenario& s) { return networkHas(s, "cubes") ? "tpu" : SpecialDefault(); },
         .appliesWhen = "To synthetic jobs, unless job-size is set",
         .appliesTo =
             [](const Scenario& s) { return onSyntheticJobs(s) && !s.settings.isSet("job-size"); },
         .displaces = "job-size"},
        {.name = "job-size",
         .label = "One size",
         .kind = Integer,
         .help = "Gives every synthetic job this size, and an exact estimate.",
         .range = {1, kMaxUnits},
         .appliesWhen = "To synthetic jobs",
         .appliesTo = onSyntheticJobs},

        // The choices are in the order of `Pattern`.
        {.name = "pattern",
         .label = "Pattern",
         .group = "Communication",
         .kind = Choice,
         .help = "Whom the ranks of a job on a grid send messages to.",
         .choices = {{"none", "Jobs only compute, so placement costs no time"},
                     {"all-to-all", "Every rank spreads its messages over all the others"},
                     {"near-neighbour", "Ranks fill a square, and send to their four neighbours"},
                     {"one-to-all", "Rank 0 spreads its messages over all the others"},
                     {"complete-exchange", "Every rank sends all its messages to every other"},
                     {"linear-neighbour", "Each rank sends to the one before and the one after"}},
         .usualDefault = "none",
         // Messages would move the ends that the log records.
         .appliesWhen = "On a grid, and not in a replay",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "pattern") && !isReplay(s); }},
        // The choices are in the order of `CommModel`.
        {.name = "comm-model",
         .label = "Model",
         .kind = Choice,
         .help = "How the time that messages take is worked out.",
         .choices = {{"flow", "From a job's mean hops and the load on its busiest link"},
                     {"flit",
                      "By moving every flit through wormhole routers, on up to 8,192 nodes"}},
         .usualDefault = "flow",
         .appliesWhen = "With a pattern",
         .appliesTo = withMessages},
        {.name = "comm-fraction",
         .label = "Share of run time",
         .kind = Number,
         .help = "The share of a job's run time that was spent communicating, as in a real log. "
                 "Without it, a job communicates after its run time. The flit model refuses it.",
         .range = {0, 1},
         .appliesWhen = "With a pattern",
         .appliesTo = withMessages},
        {.name = "messages",
         .label = "Messages",
         .kind = Integer,
         .help = "How many messages each rank sends, spread evenly over its partners. Under "
                 "complete-exchange, it sends this many to each.",
         .range = {1, 1e9},
         .usualDefault = "5",
         .appliesWhen = "With a pattern, and no comm-fraction",
         .appliesTo = withCommunicationPhase},
        {.name = "flits",
         .label = "Flits",
         .kind = Integer,
         .help = "The length of a message, in flits.",
         .range = {1, 1e6},
         .usualDefault = "8",
         .appliesWhen = "With a pattern",
         .appliesTo = withMessages},
        {.name = "flit-time",
         .label = "Flit time",
         .kind = Number,
         .help = "Seconds for a flit to cross a link. Messages × flits × flit-time is at most "
                 "10,000,000.",
         .range = {1e-9, 1e5},
         .usualDefault = "1",
         .appliesWhen = "With a pattern, and no comm-fraction",
         .appliesTo = withCommunicationPhase},
        {.name = "hop-delay",
         .label = "Hop delay",
         .kind = Number,
         .help = "Flit times that a message's header waits at each hop. The flit model needs a "
                 "whole number from 1 up.",
         .range = {0, 1e6},
         .usualDefault = "3",
         .appliesWhen = "With a pattern",
         .appliesTo = withMessages},
        {.name = "virtual-channels",
         .label = "Virtual channels",
         .kind = Integer,
         .help = "How many worms can share a link, in the flit model. A torus needs at least 2.",
         .range = {1, flit::kMaxVirtualChannels},
         .usualDefault = "2",
         .appliesWhen = "Under the flit model",
         .appliesTo = withFlitModel},
        {.name = "buffer-flits",
         .label = "Buffer flits",
         .kind = Integer,
         .help = "How many flits a router holds for each virtual channel, in the flit model.",
         .range = {1, 1e6},
         .usualDefault = "8",
         .appliesWhen = "Under the flit model",
         .appliesTo = withFlitModel},

        {.name = "failure-rate",
         .label = "Link failures",
         .group = "Failures",
         .kind = Number,
         .help = "Random failures of each working link in a week, such as 0.002. On a Slurm tree, "
                 "of each switch.",
         .range = kWeeklyRates,
         .usualDefault = "0",
         .appliesWhen = "Not on flat or crossbar",
         .appliesTo = [](const Scenario& s) { return networkHas(s, "failure-rate"); }},
        {.name = "unit-failure-rate",
         .label = "Unit failures",
         .kind = Number,
         .help = "Random failures of each working unit in a week; or of each host, where a host "
                 "has several units.",
         .range = kWeeklyRates,
         .usualDefault = "0",
         .appliesWhen = "Unless availability is set",
         .appliesTo = [](const Scenario& s) { return !s.settings.isSet("availability"); },
         .displaces = "availability"},
        {.name = "availability",
         .label = "Availability",
         .kind = Number,
         .help =
             "The share of time that each host or unit is up, such as 0.995. With repair-hours, "
             "it sets how often they fail at random. Some are already down when the run begins.",
         .range = {0.01, 1}},
        {.name = "repair-hours",
         .label = "Repair hours",
         .kind = Number,
         .help = "Hours until a part that failed at random works again.",
         .range = {0, 1e7},
         .usualDefault = "336",
         .appliesWhen = "With a failure rate above 0, or an availability",
         .appliesTo = withRandomFailures},
        {.name = "faults",
         .label = "Recorded faults",
         .kind = Path,
         .help = "A list of faults to replay: a CSV file with node, start, and end or duration; or "
                 "JSON with fault_start and fault_end events."},
        // The choices are in the order of `OnFailure`.
        {.name = "on-failure",
         .label = "On failure",
         .kind = Choice,
         .help = "What becomes of a job that loses a link or a unit.",
         .choices = {{"resume", "It goes to the head of the queue, and on from its checkpoint"},
                     {"restart", "It goes to the head of the queue, and starts over"},
                     {"kill", "It ends there"}},
         .usualDefault = "resume"},
        {.name = "checkpoint-interval",
         .label = "Checkpoints",
         .kind = Seconds,
         .help = "Seconds of work between a job's checkpoints. A stopped job redoes its work since "
                 "the last one; with 0, it loses none.",
         .range = kAnySeconds,
         .usualDefault = "0",
         .appliesWhen = "If on-failure is resume, or with preempt",
         .appliesTo =
             [](const Scenario& s) { return s.text("on-failure") == "resume" || preempts(s); }},
        {.name = "restart-time",
         .label = "Restart time",
         .kind = Seconds,
         .help = "Seconds for which a stopped job holds its new units before it works again, as "
                 "while it loads its checkpoint. They count as lost.",
         .range = kAnySeconds,
         .usualDefault = "0",
         .appliesWhen = "Unless on-failure is kill; or with preempt",
         .appliesTo =
             [](const Scenario& s) { return s.text("on-failure") != "kill" || preempts(s); }},

        {.name = "from",
         .label = "From",
         .group = "Period",
         .kind = Seconds,
         .help =
             "Keeps the jobs submitted at or after this second or date, on the log's own clock.",
         .range = kAnySeconds},
        {.name = "to",
         .label = "To",
         .kind = Seconds,
         .help = "Keeps the jobs submitted before this second or date, on the log's own clock.",
         .range = kAnySeconds},
        {.name = "warm-up",
         .label = "Warm-up",
         .kind = Seconds,
         .help = "Seconds after the first submission to leave out of the metrics. The lead-in "
                 "of an accounting dump is left out too.",
         .range = kAnySeconds,
         .usualDefault = "0"},
        {.name = "repeat",
         .label = "Repeat",
         .kind = Integer,
         .help = "Makes this run one repeat of a comparison: jobs run up to 1% shorter, by draws "
                 "that follow from this number.",
         .range = {1, 1e9}},
        {.name = "repeat-from",
         .label = "Repeat from",
         .kind = Seconds,
         .help = "Jobs that start before this time are not disturbed.",
         .range = kAnySeconds,
         .usualDefault = "0",
         .appliesWhen = "With a repeat",
         .appliesTo = [](const Scenario& s) { return s.settings.isSet("repeat"); }},
    };
}

} // namespace

std::span<const Setting> settingTable() {
    static const std::vector<Setting> kTable = [] {
        std::vector<Setting> table = declareSettings();
        for (std::size_t row = 1; row < table.size(); ++row)
            if (table[row].group.empty()) table[row].group = table[row - 1].group;
        return table;
    }();
    return kTable;
}

} // namespace toroscope
