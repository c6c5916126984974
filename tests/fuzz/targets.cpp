#include "tests/fuzz/targets.h"

#include "core/base/node_list.h"
#include "core/base/text.h"
#include "core/engine/replay/node_map.h"
#include "core/lab/design/price_list.h"
#include "core/lab/latency/ping_pong.h"
#include "core/machine/slurm/topology_file.h"
#include "core/machine/switched/switched_machine.h"
#include "core/policy/external/protocol.h"
#include "core/policy/external/scheduler_protocol.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/scenario_file.h"
#include "core/studies/experiment/experiment_file.h"
#include "core/teaching/homework/homework.h"
#include "core/teaching/lesson/lesson_file.h"
#include "core/workload/fault_list.h"
#include "core/workload/log_preview.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

namespace toroscope::fuzz {
namespace {

using Path = std::filesystem::path;

void require(bool holds, const char* what) {
    if (!holds) throw std::logic_error(what);
}

void writeInput(const Path& file, std::string_view text) {
    std::ofstream(file, std::ios::binary) << text;
}

void checkLog(const JobLog& log) {
    const Time most = fromSeconds(2 * kMaxSeconds);
    require(!log.records.empty(), "a log with no records");
    require(std::ranges::is_sorted(log.records, {}, &LogRecord::submit), "records out of order");
    require(log.machineSize >= 1, "no machine");
    for (const LogRecord& record : log.records) {
        require(record.detail < std::ssize(log.details), "a detail that is not there");
        if (!record.skipReason().empty()) continue;
        require(record.submit <= most && record.estimate <= most, "a time that could overflow");
        require(record.run <= record.estimate, "an estimate below the run time");
        require(std::isfinite(record.processors), "a size that is no number");
    }
    for (const LogDetail& detail : log.details)
        require(detail.title == printable(detail.title), "a name that is not text");
}

void readAnyLog(std::string_view, const Path& file) {
    previewLog(file, {});
    const JobLog log = readLog(file);
    checkLog(log);
    if (log.columns.empty()) return;
    const auto figures = [](const LogRecord& job) {
        return std::tie(job.name, job.submit, job.start, job.run, job.processors);
    };
    require(std::ranges::equal(readLog(file, ColumnMap::parse(log.columns)).records, log.records,
                               {}, figures, figures),
            "columns that give other jobs");
}

/// The first line is the `columns` setting, and the rest is the table.
void readMappedLog(std::string_view input, const Path& file) {
    const std::size_t end = std::min(input.find('\n'), input.size());
    const ColumnMap map = ColumnMap::parse(input.substr(0, end));
    require(ColumnMap::parse(map.text()) == map, "columns that change when they are saved");
    writeInput(file, input.substr(end));
    checkLog(readLog(file, map));
}

void readNodeList(std::string_view input, const Path&) {
    const auto numbers = resourceNumbers(input);
    require((numbers ? numbers->size() : hostNames(input).size()) <= kMostListedNodes,
            "too many nodes");
}

const Machine& fuzzedMachine() {
    static const SwitchedMachine machine(switchedKind(), Cabling::MultiTorus, Dims{4, 4, 2});
    return machine;
}

/// The first line is the program's terms, and the second its answer to question 1.
void readAllocatorReply(std::string_view input, const Path&) {
    static const LinkNumbers links(fuzzedMachine());
    const std::size_t end = std::min(input.find('\n'), input.size());
    protocol::readTerms(input.substr(0, end));
    protocol::readReply(trimmed(input.substr(end)), 1, fuzzedMachine(), links);
}

/// The same for a scheduler.
void readSchedulerReply(std::string_view input, const Path&) {
    static const LinkNumbers links(fuzzedMachine());
    const std::size_t end = std::min(input.find('\n'), input.size());
    protocol::readSchedulerTerms(input.substr(0, end));
    protocol::readSchedulerReply(trimmed(input.substr(end)), 1, fuzzedMachine(), links);
}

void readNodeMap(std::string_view, const Path& file) {
    const Machine& machine = fuzzedMachine();
    const NodeMap map(file, machine);
    for (PartId unit = 0; machine.isUnit(unit); ++unit)
        require(map.hostOf(unit).empty() || map.unitOf(map.hostOf(unit)) == unit,
                "a host in two places");
}

void readFaults(std::string_view, const Path& file) {
    const FaultList list = readFaultList(file);
    require(std::ranges::is_sorted(list.faults, {}, &RecordedFault::start), "faults out of order");
    for (const RecordedFault& fault : list.faults)
        require(!fault.target.empty() && fault.start <= fromSeconds(kMaxSeconds) &&
                    fault.duration.value_or(kTick) >= Time::zero(),
                "a fault that cannot be");
}

void readTopology(std::string_view input, const Path& file) {
    // An Include must not lead out of the scratch folder.
    if (input.find('/') != std::string_view::npos) return;
    for (const ListedTopology& topology : readTopologies(file)) {
        const Cluster& cluster = topology.cluster;
        std::set<int> hosts;
        const auto note = [&](const std::vector<int>& some) {
            hosts.insert(some.begin(), some.end());
        };
        for (const SwitchFabric& fabric : cluster.fabrics)
            note(fabric.hosts.ids());
        for (const NodeBlock& block : cluster.blocks)
            note(block.hosts.ids());
        for (const NodeRing& ring : cluster.rings)
            note(ring.hosts);
        for (const NodeTorus& torus : cluster.tori)
            note(torus.cells);
        hosts.erase(NodeTorus::kNoHost);
        require(!cluster.hosts.empty(), "a cluster with no hosts");
        require(cluster.plugin == TopologyPlugin::Flat || hosts.size() == cluster.hosts.size(),
                "a host that is nowhere");
    }
}

constexpr std::array kTargets{
    Target{"allocator-reply", readAllocatorReply},
    Target{"scheduler-reply", readSchedulerReply},
    Target{"swf", readAnyLog},
    Target{"sacct", readAnyLog},
    Target{"sacct-json", readAnyLog},
    Target{"jobcomp", readAnyLog},
    Target{"pbs", readAnyLog},
    Target{"batsim", readAnyLog},
    Target{"job-table", readAnyLog},
    Target{"columns", readMappedLog},
    Target{"node-list", readNodeList},
    Target{"node-map", readNodeMap},
    Target{"topology-conf", readTopology},
    Target{"topology-yaml", readTopology},
    Target{"faults", readFaults},
    Target{"scenario", [](std::string_view, const Path& file) { openScenario(file); }},
    Target{"lesson", [](std::string_view, const Path& file) { openLesson(file); }},
    Target{"homework", [](std::string_view, const Path& file) { openHomework(file); }},
    Target{"prices", [](std::string_view, const Path& file) { design::openPriceList(file); }},
    Target{"ping-pong", [](std::string_view, const Path& file) { latency::readPingPong(file); }},
    Target{"experiment", [](std::string_view, const Path& file) { sweep::openExperiment(file); }},
};

} // namespace

std::span<const Target> targets() {
    return kTargets;
}

bool attempt(const Target& target, std::string_view input, const Path& scratch) {
    const Path file = scratch / target.name;
    writeInput(file, input);
    try {
        target.read(input, file);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace toroscope::fuzz
