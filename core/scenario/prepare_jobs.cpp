#include "core/scenario/prepare_steps.h"

#include "core/base/table/dates.h"
#include "core/engine/logged_figures.h"
#include "core/scenario/dated_settings.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/prepare_replay.h"
#include "core/scenario/values.h"
#include "core/workload/log_repairs.h"
#include "core/workload/slice_mix.h"
#include "core/workload/synthetic.h"

#include <fmt/core.h>

namespace toroscope {
namespace {

/// The submissions to keep: [from, to).
class SubmitPeriod {
public:
    explicit SubmitPeriod(const Scenario& scenario, const JobLog* log = nullptr)
        : m_from(momentOfSetting(scenario, "from", log).value_or(Time::min())),
          m_to(momentOfSetting(scenario, "to", log).value_or(kNever)),
          m_origin(scenario.settings.originOf(m_from == Time::min() ? "to" : "from")),
          m_calendar(log != nullptr ? log->calendarOrigin : std::nullopt) {
        if (m_to <= m_from)
            throw InputError(scenario.settings.originOf("to"),
                             fmt::format("to ({}) must be later than from ({})",
                                         scenario.text("to"), scenario.text("from")));
    }

    Time from() const { return m_from; }
    Time to() const { return m_to; }
    bool holds(Time submit) const { return submit >= m_from && submit < m_to; }

    /// An empty period is nearly always a mistake about the clock, such as a log in epoch time.
    template <typename Jobs>
    void requireAnyOf(const Jobs& jobs) const {
        if (jobs.empty()) return;
        Time first = kNever;
        Time last = Time::min();
        for (const auto& job : jobs) {
            if (holds(job.submit)) return;
            first = std::min(first, job.submit);
            last = std::max(last, job.submit);
        }
        throw InputError(m_origin, fmt::format("from and to leave no job: submit times run from "
                                               "{} to {}",
                                               textOf(first), textOf(last)));
    }

private:
    std::string textOf(Time time) const {
        return exactSeconds(time) + (m_calendar ? " (" + dateText(*m_calendar, time) + ')' : "");
    }

    Time m_from;
    Time m_to;
    Origin m_origin;
    std::optional<std::chrono::sys_days> m_calendar;
};

void settleScenarioLoad(const Scenario& scenario, WorkloadBuilder& builder) {
    const auto by = scenario.choice<LoadBy>("load-by");
    blaming(scenario.settings.originOf("load"),
            [&] { builder.settleLoad(scenario.number("load"), by); });
}

void addLoggedJobs(const Scenario& scenario, const JobLog& log, double scale,
                   ReplayPreparer* replay, WorkloadBuilder& builder) {
    const SubmitPeriod period(scenario, &log);
    period.requireAnyOf(log.records);
    std::size_t wanted = scenario.integer("jobs").value_or(kMaxJobs);
    builder.nameOwnersAs(log);
    builder.reserve(std::min(wanted, log.records.size()) + scenario.jobs.size() +
                    scenario.events.size());
    for (std::size_t index = 0; index < log.records.size() && wanted > 0; ++index) {
        const LogRecord& record = log.records[index];
        if (!period.holds(record.submit)) continue;
        const LogDetail* detail = log.detailOf(record);
        if (detail != nullptr && detail->steps > 0) builder.skip(kJobStepReason, detail->steps);
        if (const auto reason = record.skipReason(); !reason.empty()) {
            builder.skip(reason);
        } else if (replay != nullptr) {
            if (replay->add(index, builder)) --wanted;
        } else if (detail != nullptr && detail->earlierRun > Time::zero()) {
            LogRecord whole = record;
            whole.run += detail->earlierRun;
            whole.estimate = std::max(whole.estimate, whole.run);
            builder.add(whole, index, scale, detail);
            --wanted;
        } else {
            builder.add(record, index, scale, detail);
            --wanted;
        }
    }
    if (const auto end = endOfLeadIn(log); end && !builder.jobs().empty()) {
        if ((wanted == 0 || period.to() != kNever) && builder.jobs().back().submit < *end)
            throw InputError(scenario.settings.originOf(wanted == 0 ? "jobs" : "to"),
                             fmt::format("that keeps only the dump's lead-in, of which most jobs "
                                         "are missing; set from to {} or later",
                                         exactSeconds(*end)));
        builder.noteLeadIn(*end);
    }
    settleScenarioLoad(scenario, builder);
}

void addSyntheticJobs(const Scenario& scenario, const Machine& machine, WorkloadBuilder& builder) {
    // Any gap will do when `load` stretches it afterwards.
    constexpr double kGapBeforeLoad = 1000;
    const Settings& settings = scenario.settings;
    const SyntheticRecipe recipe{.seed = static_cast<std::uint64_t>(*scenario.integer("seed")),
                                 .jobs = static_cast<int>(*scenario.integer("jobs")),
                                 .machineSize = machine.unitCount(),
                                 .sizes = scenario.choice<SizeMix>("sizes"),
                                 .meanGap = scenario.number("mean-gap").value_or(kGapBeforeLoad),
                                 .meanRun = *scenario.number("mean-run"),
                                 .size = scenario.integer("job-size")};
    if (recipe.meanRun == 0 && scenario.number("load"))
        throw InputError(settings.originOf("mean-run"),
                         "with mean-run 0 there is no work to make a load; set mean-gap, not load");
    const auto records = blaming(settings.originOf("mean-gap"), [&] { return synthesize(recipe); });
    builder.reserve(records.size() + scenario.jobs.size() + scenario.events.size());
    // Other machines get only the mix's sizes.
    const bool inSlices =
        !recipe.size && recipe.sizes == SizeMix::Tpu && networkHas(scenario, "twist");
    for (std::size_t index = 0; index < records.size(); ++index) {
        LogDetail detail;
        if (inSlices) {
            const SliceShare& slice = sliceOfJob(recipe, index);
            detail.shape.assign(slice.sides.begin(), slice.sides.end());
            if (slice.twisted) detail.topology = Topology::Twisted;
        }
        builder.add(records[index], index, 1, inSlices ? &detail : nullptr);
    }
    // These jobs have no clock of their own until `load` has set it.
    settleScenarioLoad(scenario, builder);
    const SubmitPeriod period(scenario);
    period.requireAnyOf(builder.jobs());
    builder.keepBetween(period.from(), period.to());
}

void addOnlyHandJobs(const Scenario& scenario, WorkloadBuilder& builder) {
    const SubmitPeriod period(scenario);
    period.requireAnyOf(scenario.jobs);
    for (const HandJob& job : scenario.jobs)
        if (period.holds(job.submit)) builder.add(job);
    settleScenarioLoad(scenario, builder);
}

} // namespace

double scaleFor(const Scenario& scenario, const Machine& machine, const JobLog& log) {
    // Shapes cannot be scaled, and whoever wrote them had a machine in mind.
    return scaleFrom(settingNamed("scale"), scenario.text("scale"))
        .value_or(log.hasShapes ? 1 : machine.unitCount() / log.machineSize);
}

std::shared_ptr<const LoggedFigures> loggedFiguresFor(const Scenario& scenario,
                                                      const RunSetup& setup) {
    const Workload& workload = *setup.workload;
    if (!workload.log) return nullptr;
    const JobLog& log = *workload.log;
    // The records that the run was given, with those that this machine cannot hold.
    const SubmitPeriod period(scenario, &log);
    const auto ran = [](const LogRecord& record) { return record.skipReason().empty(); };
    const auto first = std::ranges::find_if(log.records, [&](const LogRecord& record) {
        return period.holds(record.submit) && ran(record);
    });
    if (first == log.records.end()) return nullptr;
    auto last = first;
    for (auto wanted = scenario.integer("jobs").value_or(kMaxJobs);
         wanted > 0 && last != log.records.end() && period.holds(last->submit); ++last)
        wanted -= ran(*last) ? 1 : 0;

    // A log that does not state its machine shows only how large it was at least.
    double size = log.machineSize;
    if (log.machineMayBeLarger) size = std::max(size, log.mostInUse());
    if (isReplay(scenario)) size = std::max<double>(size, setup.machine->unitCount());
    const double warmUp = std::min(toSeconds(setup.warmUp) / workload.stretch, kMaxSeconds);
    const auto figures =
        loggedFiguresOf(log, {first, last}, size, first->submit + fromSeconds(warmUp));
    return figures ? std::make_shared<const LoggedFigures>(*figures) : nullptr;
}

WorkloadBuilder arrivingJobs(const Scenario& scenario, const Machine& machine, Sizing sizing,
                             const JobLog* log, ReplayPreparer* replay) {
    WorkloadBuilder builder(machine, sizing, scenario.choice<ShapeBias>("shape-bias"),
                            *scenario.number("torus-fraction"), *scenario.integer("seed"));
    if (scenario.text("workload") == kNoWorkload) {
        addOnlyHandJobs(scenario, builder);
    } else {
        if (log != nullptr) {
            addLoggedJobs(scenario, *log, scaleFor(scenario, machine, *log), replay, builder);
        } else {
            addSyntheticJobs(scenario, machine, builder);
        }
        for (const HandJob& job : scenario.jobs)
            builder.add(job);
    }
    builder.closeArrivals();
    return builder;
}

} // namespace toroscope
