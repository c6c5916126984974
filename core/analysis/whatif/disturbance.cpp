#include "core/analysis/whatif/disturbance.h"

#include "core/base/random.h"

namespace toroscope {

bool isComparedExactly(const RunSetup& setup) {
    constexpr std::size_t kFewJobs = 100;
    const Workload& workload = *setup.workload;
    return !workload.log && workload.name == "hand-written" && workload.jobs.size() <= kFewJobs;
}

Simulation stateBefore(const History& history, Time time) {
    return history.stateAfter(history.at(time - kTick).step);
}

RunSetupPtr disturbedSetup(const Simulation& fork, Time from, int repeat) {
    constexpr double kMostShortened = 0.01;
    auto workload = std::make_shared<Workload>(*fork.setup()->workload);
    const auto disturb = [&](Job& job) {
        const double share = kMostShortened * Random(repeat, job.name).uniform();
        job.run -= Time(static_cast<Time::rep>(share * static_cast<double>(job.run.count())));
    };
    for (Job& job : workload->jobs)
        if (job.submit >= from) disturb(job);
    for (const WaitingJob& waiting : fork.queue().inOrder())
        if (waiting.attempt == 0) disturb(workload->jobs[indexOf(waiting.job)]);
    auto setup = std::make_shared<RunSetup>(*fork.setup());
    setup->workload = std::move(workload);
    return setup;
}

} // namespace toroscope
