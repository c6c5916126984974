#pragma once

#include "app/cli/sbatch_options.h"
#include "app/cli/sweep_outputs.h"
#include "core/studies/experiment/plan.h"

namespace toroscope::cli {

struct SlurmRequest {
    std::optional<int> shards;
    int threads = 1; ///< for each shard
    SbatchOptions sbatch;
    bool restart = false;
    bool allowsCommands = false; ///< the experiment has some, and the user has agreed to them all
};

/// Submits the shards as a job array, and their merge to follow it. Throws InputError.
void submitToSlurm(const sweep::Plan& plan, const SweepOutputs& outputs,
                   const SlurmRequest& request);

} // namespace toroscope::cli
