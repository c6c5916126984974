#include "core/base/text.h"
#include "core/machine/slots.h"
#include "core/machine/slurm/cluster_machine.h"
#include "core/machine/slurm/generated_cluster.h"
#include "core/machine/slurm/topology_file.h"
#include "core/policy/allocate/slurm/allocators.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/replay_dims.h"

#include <fmt/core.h>

namespace toroscope {
namespace {

constexpr std::array kSlurmNetworks{
    NetworkEntry{"slurm", "A Slurm cluster of racks, rings, tori or a tree of switches",
                 "topology-file slots segment failure-rate"}};

constexpr std::array kSlurmAllocators{
    AllocatorEntry{"slurm", "The nodes that Slurm would choose under the cluster's topology",
                   &makeSlurmAllocator, &inNodes},
    AllocatorEntry{"any-nodes", "The lowest free nodes of a cluster, whatever its topology",
                   &makeAnyNodes, &inNodes},
};

Cluster clusterOfScenario(const Scenario& scenario) {
    const Settings& settings = scenario.settings;
    const std::string file = scenario.text("topology-file");
    if (file.empty())
        return blaming(settings.originOf("cluster"),
                       [&] { return generatedCluster(scenario.text("cluster")); });
    if (std::error_code unknown; !std::filesystem::exists(file, unknown) && !unknown)
        throw InputError(settings.originOf("topology-file"),
                         fmt::format(R"(the topology file "{}" does not exist)", printable(file)));
    return blaming(settings.originOf("topology-name"),
                   [&] { return readCluster(file, scenario.text("topology-name")); });
}

MachinePtr makeClusterMachine(const Scenario& scenario) {
    Cluster cluster = clusterOfScenario(scenario);
    const int each = static_cast<int>(scenario.integer("slots").value_or(1));
    blaming(scenario.settings.originOf("slots"),
            [&] { checkedSlotCount(std::ssize(cluster.hosts), each); });
    return std::make_shared<ClusterMachine>(slurmKind(), std::move(cluster), each,
                                            static_cast<int>(*scenario.integer("segment")));
}

} // namespace

const MachineKind& slurmKind() {
    static constexpr MachineKind kRow{
        .name = "slurm",
        .noun = "a Slurm cluster",
        .networks = kSlurmNetworks,
        .make = &makeClusterMachine,
        .dimsToHold = [](const LoggedNodes& nodes) { return Dims{nodes.count}; },
        .allocators = kSlurmAllocators,
        .makeAnyFit = &makeAnyNodes};
    return kRow;
}

} // namespace toroscope
