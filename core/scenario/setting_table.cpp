#include "core/scenario/scenario.h"
#include "core/workload/job_log.h"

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

bool onSwitchedMachine(const Scenario& scenario) {
    return scenario.text("network") != "flat";
}

bool onSyntheticJobs(const Scenario& scenario) {
    return scenario.text("workload") == kSyntheticWorkload;
}

bool withLimitedLinks(const Scenario& scenario) {
    return onSwitchedMachine(scenario) && scenario.text("network") != "crossbar";
}

bool withRandomFailures(const Scenario& scenario) {
    return scenario.number("failure-rate") > 0 || scenario.number("unit-failure-rate") > 0;
}

std::vector<Setting> declareSettings() {
    using enum SettingKind;
    return {
        // The choices are in the order of `Network`.
        {.name = "network",
         .label = "Network",
         .group = "Machine",
         .kind = Choice,
         .help = "How the switches of each line are cabled.",
         .choices = {{"mesh", "Each switch is linked to the next"},
                     {"torus", "One folded ring"},
                     {"multi-torus", "The links of the torus and of the mesh together"},
                     {"crossbar", "Two links between every pair, so wiring never fails"},
                     {"custom", "The links listed in line-links"},
                     {"flat", "No topology: any free units will do"}},
         .unsupported = {"grid-mesh", "grid-torus"},
         .usualDefault = "multi-torus"},
        {.name = "dims",
         .label = "Size",
         .group = "Machine",
         .kind = Dimensions,
         .help = "Units along each side, at most 8x8x8. A flat machine takes one count.",
         .usualDefault = "8x8x8"},
        {.name = "line-links",
         .label = "Links",
         .group = "Machine",
         .kind = Links,
         .help = "The links of a custom line, such as 0-1, 0-2; at most four at a switch.",
         .appliesTo = [](const Scenario& s) { return s.text("network") == "custom"; }},
        {.name = "max-hops",
         .label = "Max hops",
         .group = "Machine",
         .kind = Integer,
         .help = "The most links between neighbouring units of a job. The path that closes a "
                 "torus has no limit.",
         .range = {1, kMaxSide},
         .usualDefault = "4",
         .appliesTo = withLimitedLinks},

        {.name = "allocator",
         .label = "Allocator",
         .group = "Policy",
         .kind = Choice,
         .help = "Chooses where a job goes.",
         .choices = choicesFrom(allocators()),
         .usualDefault = allocators().front().name,
         .appliesTo = onSwitchedMachine},
        {.name = "scheduler",
         .label = "Scheduler",
         .group = "Policy",
         .kind = Choice,
         .help = "Chooses which job starts next.",
         .choices = choicesFrom(schedulers()),
         .usualDefault = "easy"},

        {.name = "workload",
         .label = "Jobs from",
         .group = "Workload",
         .kind = Path,
         .help = "A log in the Standard Workload Format, plain or gzip; or synthetic; or none, "
                 "which is the default when the scenario has [[job]] tables.",
         .choices = {{kSyntheticWorkload, "Seeded random jobs"},
                     {kNoWorkload, "Only the jobs written in the scenario"}},
         .usualDefault = kSyntheticWorkload,
         .specialDefault =
             [](const Scenario& s) { return s.jobs.empty() ? SpecialDefault() : kNoWorkload; }},
        {.name = "scale",
         .label = "Scale",
         .group = "Workload",
         .kind = Scale,
         .help = "Multiplies a log's job sizes, rounding up: a number, a fraction such as 1/4, or "
                 "fit to map the log's machine onto this one.",
         .range = {1e-9, 1e6},
         .usualDefault = "1",
         .appliesTo = [](const Scenario& s) { return s.logPath().has_value(); }},
        {.name = "load",
         .label = "Load",
         .group = "Workload",
         .kind = Number,
         .help = "Stretches the gaps between submissions until the work offered is this share of "
                 "the machine. Without it, times stay as given; synthetic jobs get 0.9 unless "
                 "mean-gap is set.",
         .range = {1e-6, 1e6},
         .specialDefault =
             [](const Scenario& s) {
                 const bool needsGaps = onSyntheticJobs(s) && s.integer("jobs") != 1;
                 return needsGaps && !s.settings.isSet("mean-gap") ? "0.9" : SpecialDefault();
             }},
        // The choices are in the order of `ShapeBias`.
        {.name = "shape-bias",
         .label = "Shapes",
         .group = "Workload",
         .kind = Choice,
         .help = "Which box a job gets when only its size is known.",
         .choices = {{"slim", "The longest and thinnest"},
                     {"cubic", "The nearest to a cube"},
                     {"fat", "The nearest to a cube, and at least 2 on every side"}},
         .usualDefault = "cubic",
         .appliesTo = onSwitchedMachine},
        {.name = "torus-fraction",
         .label = "Torus share",
         .group = "Workload",
         .kind = Number,
         .help = "The share of jobs that ask for a torus and not a mesh. On a mesh network the "
                 "default is 0.",
         .range = {0, 1},
         .usualDefault = "1",
         .specialDefault =
             [](const Scenario& s) { return s.text("network") == "mesh" ? "0" : SpecialDefault(); },
         .appliesTo = onSwitchedMachine},
        {.name = "seed",
         .label = "Seed",
         .group = "Workload",
         .kind = Integer,
         .help = "Decides every random draw. The same seed gives the same run.",
         .range = {0, 0x1p63},
         .usualDefault = "1"},
        {.name = "jobs",
         .label = "Job count",
         .group = "Workload",
         .kind = Integer,
         .help = "How many synthetic jobs to make (1000 by default), or how many of a log's usable "
                 "jobs to keep.",
         .range = {1, kMaxJobs},
         .specialDefault =
             [](const Scenario& s) { return onSyntheticJobs(s) ? "1000" : SpecialDefault(); },
         .appliesTo = [](const Scenario& s) { return s.text("workload") != kNoWorkload; }},
        {.name = "mean-gap",
         .label = "Mean gap",
         .group = "Workload",
         .kind = Seconds,
         .help = "Mean seconds between synthetic submissions, when load is not set.",
         .range = {0, 1e9},
         .appliesTo =
             [](const Scenario& s) { return onSyntheticJobs(s) && !s.settings.isSet("load"); },
         .displaces = "load"},
        {.name = "mean-run",
         .label = "Mean run time",
         .group = "Workload",
         .kind = Seconds,
         .help = "Mean seconds that a synthetic job runs.",
         .range = {0, 1e9},
         .usualDefault = "3600",
         .appliesTo = onSyntheticJobs},
        // The choices are in the order of `SizeMix`.
        {.name = "sizes",
         .label = "Sizes",
         .group = "Workload",
         .kind = Choice,
         .help = "How the sizes of synthetic jobs are spread.",
         .choices = {{"uniform", "Every size up to the whole machine is as likely"},
                     {"decreasing", "Small jobs are likelier than large ones"},
                     {"realistic", "Like a production log: mostly small, powers of two favoured, "
                                   "heavy-tailed run times, loose estimates"}},
         .usualDefault = "realistic",
         .appliesTo = onSyntheticJobs},

        {.name = "failure-rate",
         .label = "Link failures",
         .group = "Failures",
         .kind = Number,
         .help = "Random failures of each working link in a week, such as 0.002.",
         .range = kWeeklyRates,
         .usualDefault = "0",
         .appliesTo = withLimitedLinks},
        {.name = "unit-failure-rate",
         .label = "Unit failures",
         .group = "Failures",
         .kind = Number,
         .help = "Random failures of each working unit in a week.",
         .range = kWeeklyRates,
         .usualDefault = "0"},
        {.name = "repair-hours",
         .label = "Repair hours",
         .group = "Failures",
         .kind = Number,
         .help = "Hours until a part that failed at random works again.",
         .range = {0, 1e7},
         .usualDefault = "336",
         .appliesTo = withRandomFailures},
        // The choices are in the order of `OnFailure`.
        {.name = "on-failure",
         .label = "On failure",
         .group = "Failures",
         .kind = Choice,
         .help = "What becomes of a job that loses a link or a unit.",
         .choices = {{"resume", "It goes to the head of the queue, and on from its checkpoint"},
                     {"restart", "It goes to the head of the queue, and starts over"},
                     {"kill", "It ends there"}},
         .usualDefault = "resume"},
        {.name = "checkpoint-interval",
         .label = "Checkpoints",
         .group = "Failures",
         .kind = Seconds,
         .help = "Seconds of work between a job's checkpoints. A stopped job redoes its work since "
                 "the last one; with 0, it loses none.",
         .range = kAnySeconds,
         .usualDefault = "0",
         .appliesTo = [](const Scenario& s) { return s.text("on-failure") == "resume"; }},

        {.name = "from",
         .label = "From",
         .group = "Period",
         .kind = Seconds,
         .help = "Keeps the jobs submitted at or after this second, on the log's own clock.",
         .range = kAnySeconds},
        {.name = "to",
         .label = "To",
         .group = "Period",
         .kind = Seconds,
         .help = "Keeps the jobs submitted before this second, on the log's own clock.",
         .range = kAnySeconds},
        {.name = "warm-up",
         .label = "Warm-up",
         .group = "Period",
         .kind = Seconds,
         .help = "Seconds after the first submission to leave out of the metrics.",
         .range = kAnySeconds,
         .usualDefault = "0"},
    };
}

} // namespace

std::span<const Setting> settingTable() {
    static const std::vector<Setting> kTable = declareSettings();
    return kTable;
}

} // namespace toroscope
