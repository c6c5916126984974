#include "tests/support/random_runs.h"

#include "core/machine/names.h"
#include "core/machine/pod/pod_machine.h"

#include <algorithm>

namespace toroscope::test {
namespace {

template <typename Items>
auto anyOf(const Items& items, Random& random) {
    return items[random.between(0, static_cast<int>(items.size()) - 1)];
}

Request placeableRequest(const RunBuilder& run, Random& random) {
    // Whether the ring counts as contiguous depends on jobs not yet drawn.
    const std::array allocators{makeAllocator(run.allocator, {run.machine, false}),
                                makeAllocator(run.allocator, {run.machine, true})};
    while (true) {
        const Request request = randomRequest(*run.machine, random);
        if (allocators[0]->fits({run.machine->allParts(), request}) &&
            allocators[1]->fits({run.machine->allParts(), request}))
            return request;
    }
}

void addPartEvent(RunBuilder& run, double at, Random& random) {
    const Machine& machine = *run.machine;
    auto parts = machine.allParts().ids();
    std::erase_if(parts, [&](PartId part) { return !machine.canFail(part); });
    const PartId part = anyOf(parts, random);
    const bool unit = machine.isUnit(part);
    TimedEvent event{fromSeconds(at), unit ? Action::FailUnit : Action::FailLink};
    event.target = machine.partName(part);
    event.parts.add(part);
    while (random.chance(0.5))
        if (const PartId more = anyOf(parts, random); machine.isUnit(more) == unit)
            event.parts.add(more);
    if (unit && random.chance(0.5)) event.action = Action::DrainUnit;
    if (random.chance(0.9)) event.duration = fromSeconds(10 * random.between(1, 30));
    run.events.push_back(event);
    if (random.chance(0.6)) return;

    // Then the same parts are repaired early, or fail again.
    event.at += fromSeconds(10 * random.between(0, 8));
    event.action = unit ? Action::FailUnit : Action::FailLink;
    if (random.chance(0.5)) event.action = unit ? Action::RepairUnit : Action::RepairLink;
    run.events.push_back(event);
}

} // namespace

const std::vector<MachinePtr>& assortedMachines() {
    using enum Network;
    static const std::vector<MachinePtr> machines{machineFor(MultiTorus, {8, 2, 1}),
                                                  machineFor(MultiTorus, {4, 3, 2}, 1),
                                                  machineFor(MultiTorus, {2, 5, 3}, 2),
                                                  machineFor(MultiTorus, {1, 2, 7}, 3),
                                                  machineFor(MultiTorus, {6, 3, 1}, 8),
                                                  machineFor(Torus, {8, 3, 1}),
                                                  machineFor(Torus, {3, 4, 5}, 1),
                                                  machineFor(Torus, {2, 7, 1}, 7),
                                                  machineFor(Mesh, {5, 3, 2}, 2),
                                                  machineFor(Mesh, {2, 1, 8}, 6),
                                                  machineFor(Crossbar, {5, 2, 3}, 1),
                                                  machineFor(Custom, {8, 2, 1}),
                                                  machineFor(Custom, {2, 7, 2}, 5),
                                                  machineFor(Custom, {4, 4, 2}, 1),
                                                  machineFor(MultiTorus, {4, 4, 4}),
                                                  machineFor(MultiTorus, {3, 3, 3}),
                                                  machineFor(Flat, {70})};
    return machines;
}

Request randomRequest(const Machine& machine, Random& random) {
    if (podOf(machine) != nullptr) {
        // The pod must have at least 4 cubes.
        Need need{random.chance(0.5) ? 1 << random.between(2, 5) : 64 << random.between(0, 2)};
        if (need.units > 64 && random.chance(0.5)) need.topology = Topology::Twisted;
        return std::get<Request>(machine.requestFor(need));
    }
    Dims shape;
    for (const int side : machine.dims())
        shape.push_back(std::min(random.between(1, side), random.between(1, side)));
    if (!machine.lines()) return nodesOf(shape[0]);
    return random.chance(0.5) ? torusOf(shape) : meshOf(shape);
}

RunBuilder randomRun(int seed, int jobs, const MachinePtr& machine) {
    Random random(seed, "run");
    // The three counts have no common factor.
    RunBuilder run(machine ? machine : assortedMachines()[seed % assortedMachines().size()],
                   schedulers()[seed % schedulers().size()].name);
    // The plain scheduler, which these runs are checked against, gives allocators no outlook.
    constexpr std::array kBlindAllocators{"fewest-links", "largest-free", "first-fit"};
    run.allocator = kBlindAllocators.at(seed % kBlindAllocators.size());
    if (machine) run.allocator = machine->kind().allocators.front().name;
    std::vector<Request> requests;
    while (requests.size() < 12)
        requests.push_back(placeableRequest(run, random));
    double submit = 1000;
    for (int job = 0; job < jobs; ++job) {
        submit += 10 * random.between(0, 3);
        const double length = 10 * random.between(0, 16);
        const double estimate = std::max(0.0, length + 10 * random.between(-3, 8));
        run.add(submit, length, anyOf(requests, random), estimate);
    }
    return run;
}

void addRandomEvent(RunBuilder& run, Random& random) {
    const Workload& workload = run.workload;
    const auto job = static_cast<JobId>(random.between(0, static_cast<int>(workload.arriving) - 1));
    const double at = toSeconds(workload[job].submit) + 10 * random.between(-2, 10);
    if (random.chance(0.75)) {
        addPartEvent(run, at, random);
    } else if (random.chance(0.5)) {
        run.act(at, Action::KillJob, job);
    } else {
        run.submit(at, 10 * random.between(0, 16), placeableRequest(run, random));
    }
}

RunBuilder eventfulRun(int seed, int jobs, const MachinePtr& machine) {
    RunBuilder run = randomRun(seed, jobs, machine);
    Random random(seed, "events");
    for (int event = 0; event < jobs / 3; ++event)
        addRandomEvent(run, random);
    run.failures.onFailure = static_cast<OnFailure>(random.between(0, 4) % 3);
    run.failures.checkpointInterval = fromSeconds(anyOf(std::array{0, 0, 20, 35}, random));
    return run;
}

void addRandomWindow(RunBuilder& run, Random& random) {
    const int last = static_cast<int>(run.workload.arriving) - 1;
    const Time at =
        run.workload.jobs[random.between(0, last)].submit + fromSeconds(10 * random.between(0, 40));
    TimedEvent window{.at = at,
                      .action = Action::Maintenance,
                      .target = "some",
                      .duration = fromSeconds(10 * random.between(1, 25))};
    const double share = anyOf(std::array{0.1, 0.4, 1.0}, random);
    window.parts.add(random.between(0, run.machine->unitCount() - 1));
    for (PartId unit = 0; run.machine->isUnit(unit); ++unit)
        if (random.chance(share)) window.parts.add(unit);
    if (random.chance(0.6)) window.announced = at - fromSeconds(10 * random.between(0, 30));
    run.events.push_back(window);
}

RunBuilder maintainedRun(int seed, int jobs) {
    RunBuilder run = eventfulRun(seed, jobs);
    Random random(seed, "windows");
    for (int windows = random.between(1, 6); windows > 0; --windows)
        addRandomWindow(run, random);
    run.failures.restartTime = fromSeconds(anyOf(std::array{0, 10, 45}, random));
    return run;
}

void addOwnersAndOrder(RunBuilder& run, int seed) {
    Random random(seed, "owners");
    for (Job& job : run.workload.jobs)
        job.owner = {.user = run.workload.users.add(anyOf(std::array{"", "a", "b", "c"}, random)),
                     .priority = random.between(-1, 2)};
    run.rules.order = static_cast<QueueOrder>(random.between(0, 4));
    run.rules.halfLife = fromSeconds(anyOf(std::array{70, 900}, random));
    run.rules.mostReservations = anyOf(std::array{1, 3, 500, 500}, random);
    run.rules.onOverrun = static_cast<OnOverrun>(random.between(0, 2));
}

void addRearranging(RunBuilder& run, int seed) {
    addOwnersAndOrder(run, seed);
    Random random(seed, "rearranging");
    const int cures = random.between(1, 3);
    run.rules.preempt = (cures & 1) != 0;
    run.rules.defragment = (cures & 2) != 0;
    run.rules.migrationTime = fromSeconds(anyOf(std::array{0, 10, 25}, random));
    for (int event = 0; event < 3; ++event)
        run.events.push_back({anyOf(run.workload.jobs, random).submit, Action::Defragment});
}

RunBuilder stormyRun(int seed, int jobs, const MachinePtr& machine) {
    RunBuilder run = eventfulRun(seed, jobs, machine);
    constexpr double kWeek = 7 * 86400;
    run.failures.linkRate = kWeek / 100 / std::max(run.machine->linkCount(), 1);
    run.failures.unitRate = kWeek / 200 / run.machine->unitCount();
    run.failures.repairTime = fromSeconds(90);
    run.failures.seed = seed;
    return run;
}

} // namespace toroscope::test
