#include "core/base/line_reader.h"
#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "core/machine/slurm/generated_cluster.h"
#include "core/machine/slurm/topology_file.h"
#include "core/policy/allocate/slurm/allocators.h"
#include "core/policy/allocate/stepwise.h"
#include "core/policy/allocate/tailored.h"
#include "tests/support/clusters.h"
#include "tests/support/paths.h"
#include "tests/support/plain_slurm.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace toroscope::test::slurm_allocator {
namespace {

std::vector<int> numbersIn(std::string_view cell) {
    std::vector<int> numbers;
    for (const std::string_view number : splitAtAny(cell, ",-"))
        numbers.push_back(static_cast<int>(parseInteger(number).value()));
    std::ranges::sort(numbers);
    return numbers;
}

/// Returns how many answers there are.
int expectTheAnswersIn(const std::filesystem::path& folder) {
    int answers = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        std::filesystem::path path = entry.path();
        if (path.extension() != ".conf" && path.extension() != ".yaml") continue;
        const MachinePtr machine = machineFor(readCluster(path));
        const AllocatorPtr allocator = makeSlurmAllocator({machine});
        LineReader rows(path.replace_extension(".tsv"));
        rows.next();
        for (; const auto row = rows.next(); ++answers) {
            const auto cells = splitAtAny(*row, "\t");
            PartSet free = machine->allParts();
            for (const int busy : numbersIn(cells[2]))
                free.remove(busy);
            const auto asked = machine->requestFor(
                {.units = numbersIn(cells[0])[0], .segment = numbersIn(cells[1])[0]});
            const auto* request = std::get_if<Request>(&asked);
            const auto placed =
                request ? allocator->propose({free, *request}, nullptr) : std::nullopt;
            EXPECT_EQ(placed ? placed->units() : std::vector<int>(), numbersIn(cells[3]))
                << path << ':' << rows.lineNumber();
        }
    }
    return answers;
}

TEST(SlurmAllocator, ChoosesAsSlurmDid) {
    EXPECT_GT(expectTheAnswersIn(sourceDir() / "tests/core/policy/slurm_answers"), 190);
}

TEST(SlurmAllocator, ChoosesAsSlurmDidInEveryRecordedAnswer) {
    const auto folder = realLog("../slurm/answers");
    if (!folder) GTEST_SKIP() << "the whole set of answers is not beside the real logs";
    EXPECT_GE(expectTheAnswersIn(*folder), 2756);
}

struct Trial {
    PartSet available;
    std::set<int> hosts; ///< with room
    Request request;
};

Trial randomTrial(const Machine& machine, Random& random) {
    const int slots = machine.unitsPerHost();
    Trial trial{machine.allParts()};
    const int onEach = random.between(1, slots);
    const double busy = 0.6 * random.uniform() * random.uniform();
    for (int host = 0; host < machine.hostCount(); ++host) {
        int free = slots;
        for (const PartId unit : machine.unitsOfHost(host).ids()) {
            if (!random.chance(busy)) continue;
            trial.available.remove(unit);
            --free;
        }
        if (free >= onEach) trial.hosts.insert(host);
    }
    const int size = random.between(1, random.between(1, random.between(1, machine.hostCount())));
    const int segments = random.chance(0.3) ? random.between(2, 4) : 1;
    trial.request = {.units = size * segments * onEach,
                     .slotsPerHost = slots > 1 ? onEach : 0,
                     .segment = segments > 1 ? size : 0};
    return trial;
}

template <typename Check>
void onRandomTrials(int seeds, const Check& check) {
    for (int seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, "slurm");
        const Cluster cluster = randomCluster(static_cast<TopologyPlugin>(seed % 5), random);
        const MachinePtr machine = machineFor(cluster, seed % 7 == 0 ? 3 : 1);
        const AllocatorPtr allocator = makeSlurmAllocator({machine});
        for (int trial = 0; trial < 10; ++trial)
            check(cluster, machine, allocator, randomTrial(*machine, random));
    }
}

TEST(SlurmAllocator, MatchesThePlainRulesOnRandomTopologies) {
    int placedJobs = 0;
    onRandomTrials(500, [&](const Cluster& cluster, const MachinePtr& machine,
                            const AllocatorPtr& allocator, const Trial& trial) {
        const Request& request = trial.request;
        if (request.hosts() == 1 && request.units < machine->unitsPerHost()) return;
        const auto plain = plainSlurmChoice(cluster, trial.hosts, request.hosts(), request.segment);
        const auto placed = allocator->propose({trial.available, request}, nullptr);
        EXPECT_EQ(placed ? hostsUnder(*machine, placed->units()) : std::vector<int>(),
                  std::vector(plain.begin(), plain.end()));
        EXPECT_EQ(allocator->fits({trial.available, request}), placed.has_value());
        if (!placed) return;
        ++placedJobs;
        EXPECT_EQ(placed->parts.count(), request.units);
        EXPECT_TRUE(trial.available.containsAll(placed->parts));
    });
    EXPECT_GT(placedJobs, 2500);
}

TEST(SlurmAllocator, AWalkEndsInThePlacementOrSaysWhyNot) {
    onRandomTrials(200, [](const Cluster&, const MachinePtr& machine, const AllocatorPtr& allocator,
                           const Trial& trial) {
        const Question question{trial.available, trial.request};
        AllocationWalk walk(machine);
        const auto placed = allocator->stepwise()->place(question, &walk);
        ASSERT_EQ(placed, allocator->propose(question, nullptr));
        const WalkFrame last = walk.frame(walk.size() - 1);
        EXPECT_LT(last.line, std::ssize(walk.code()));
        EXPECT_EQ(last.sentence.starts_with("It takes"), placed.has_value()) << last.sentence;
        EXPECT_TRUE(placed ? std::ranges::is_permutation(last.moved, placed->units())
                           : !last.sentence.starts_with("Segment"));
    });
}

TEST(SlurmAllocator, KeepsItsPromises) {
    onRandomTrials(200, [](const Cluster&, const MachinePtr& machine, const AllocatorPtr& general,
                           const Trial& trial) {
        const AllocatorPtr allocator = tailored(general, {&trial.request, 1});
        const bool fits = allocator->fits({trial.available, trial.request});
        const int free = machine->unitsIn(trial.available);
        EXPECT_TRUE(!allocator->anyUnitsWillDo() || fits == (free >= trial.request.units));
        PartSet fuller = trial.available;
        for (PartId unit = 0; !fits && allocator->fullerNeverHelps() && machine->isUnit(unit);
             unit += 3) {
            fuller.remove(unit);
            EXPECT_FALSE(allocator->fits({fuller, trial.request}));
        }
        const Request largest = allocator->stepwise()->largestRequest(trial.available);
        EXPECT_TRUE(largest.units == 0 || allocator->fits({trial.available, largest}));
        for (int size = largest.units + 1; machine->unitsPerHost() == 1 && size <= free; ++size)
            EXPECT_FALSE(allocator->fits({trial.available, Request{size}})) << size;
    });
}

/// The hosts of a job, or the last sentence of its walk.
std::string answerOn(const Cluster& cluster, const Request& request, std::string_view busy = {}) {
    const MachinePtr machine = machineFor(cluster);
    PartSet free = machine->allParts();
    if (!busy.empty()) free.remove(machine->unitsNamed(busy));
    AllocationWalk walk(machine);
    const auto placed = makeSlurmAllocator({machine})->stepwise()->place({free, request}, &walk);
    return placed ? machine->placeText(*placed) : walk.sentenceAt(walk.size() - 1);
}

TEST(SlurmAllocator, SaysWhyRacksRefuse) {
    const Cluster racks = generatedCluster("racks:2x18");
    EXPECT_EQ(answerOn(racks, {20}), "r1n[01-02],r2n[01-18]");
    EXPECT_EQ(answerOn(racks, {18}, "r[1-2]n07"),
              "Slurm keeps 18 nodes to one block, and the most that are free in that way is 17.");
    EXPECT_TRUE(answerOn(racks, {.units = 27, .segment = 9}, "r[1-2]n07")
                    .starts_with("Only 2 of its 3 segments can be placed"));
}

TEST(SlurmAllocator, KeepsAJobUnderOneRoot) {
    const Cluster tangled = clusterOf("SwitchName=a Nodes=n[1-4]\nSwitchName=b Nodes=n[4-6]\n"
                                      "SwitchName=c Nodes=n[7-9]\nSwitchName=p Switches=a,b\n"
                                      "SwitchName=q Switches=a,b\n");
    EXPECT_EQ(answerOn(tangled, {6}), "n[1-6]");
    EXPECT_EQ(answerOn(tangled, {3}, "n[1-4]"), "n[7-9]");
    EXPECT_EQ(answerOn(tangled, {7}),
              "Slurm keeps 7 nodes under one switch, and the most that are free under any is 6.");
}

TEST(SlurmAllocator, SegmentsOnATorusCanSpoilEachOthersRoom) {
    const Cluster line = clusterOf(R"(
- topology: t
  torus3d:
    toruses:
      - name: t
        dims: {x: 6, y: 1, z: 1}
        nodes: n[0-5]
        placements: [{dims: {x: 2, y: 1, z: 1}, anchor_spacing: {x: 1}}]
)");
    // With n3 and n4 busy, n[0-1] splits the run n5, n0, n1, n2.
    const Request twoPairs{.units = 4, .segment = 2};
    EXPECT_TRUE(answerOn(line, twoPairs, "n[3-4]").starts_with("Only 1 of its 2 segments"));
    const AllocatorPtr allocator = makeSlurmAllocator({machineFor(line)});
    EXPECT_FALSE(tailored(allocator, {&twoPairs, 1})->fullerNeverHelps());
    EXPECT_TRUE(tailored(allocator, std::array{Request{2}})->fullerNeverHelps());
}

} // namespace
} // namespace toroscope::test::slurm_allocator
