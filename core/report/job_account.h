#pragma once

#include "core/analysis/explain/contention.h"
#include "core/analysis/explain/decision.h"
#include "core/analysis/explain/slowing.h"
#include "core/analysis/explain/waiting.h"
#include "core/base/share_listener.h"
#include "core/workload/job_log.h"

namespace toroscope {

struct JobQuestion {
    std::string job;
    std::optional<Time> at;  ///< after all that happens then; when absent, the job's first start
    std::size_t fewEach = 2; ///< how many candidates to tell of, in each group
    std::optional<std::string> secondOpinion; ///< an allocator's name
};

struct ToldCandidate {
    Candidate candidate;
    CandidateStory story;
};

/// All that `toroscope-cli explain` says of one job at one moment.
struct JobAccount {
    RunSetupPtr setup;
    JobQuestion question;
    std::string_view state; ///< a JobLife state, "rejected" or "skipped"
    std::string whyLeftOut; ///< for the last two, which have nothing below
    std::optional<JobId> job;

    Time time{};
    std::optional<std::string> cannotCopeCause; ///< if the run has ended so, with this job in it
    std::vector<Step> life;
    std::vector<ReasonSpan> reasons;
    std::optional<WaitReport> wait;
    std::optional<DecisionReport> decision;       ///< its latest start, unless it waits again
    std::vector<std::vector<ToldCandidate>> told; ///< for each of the decision's groups
    std::optional<SecondOpinion> opinion;
    /// On a grid: the allocator's first and last few steps, by their numbers from 1.
    std::map<std::size_t, std::string> allocatorSteps;
    std::optional<Contention> contention; ///< while it runs on a grid
    std::optional<Slowing> slowing;
};

/// Simulates only as far as the question needs. `log` is the workload's, or null. Throws InputError
/// for a job that the scenario does not have. `listener` hears how near the clock is to the time
/// asked about, or else to the job's submission.
JobAccount accountFor(const RunSetupPtr& setup, const JobLog* log, const JobQuestion& question,
                      const ShareListener& listener = {});

/// For people.
std::string accountText(const JobAccount& account);
/// One JSON object.
std::string accountJson(const JobAccount& account);

} // namespace toroscope
