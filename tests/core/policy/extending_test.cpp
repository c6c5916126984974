#include "core/base/text.h"
#include "core/engine/timeline.h"
#include "core/policy/allocate/grid/grid_allocator.h"
#include "core/policy/allocate/switched/boxes.h"
#include "core/report/job_account.h"
#include "core/report/report.h"
#include "core/teaching/lesson/judge.h"
#include "core/teaching/lesson/lesson_file.h"
#include "tests/support/random_runs.h"
#include "tests/support/run_text.h"
#include "tests/support/source_text.h"
#include "tests/support/switch_tracer.h"
#include "tests/support/toy_machine.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>

// What docs/extending.md promises: a new allocator is tested unasked, and the examples work.

namespace toroscope::test::extending {
namespace {

class LastFit final : public Allocator {
public:
    explicit LastFit(const AllocatorContext& context)
        : m_machine(context.machine), m_contiguity(context) {}

    std::optional<Placement> propose(const Question& question, Trace* trace) const override {
        FreeSpace space(*m_machine, question.available, question.request.topology);
        const Orientations orientations(question.request.shape, m_machine->dims());
        std::vector<Candidate> boxes;
        forEachPartition(orientations, m_contiguity, [&](const PositionSets& sets) {
            boxes.push_back(examine(space, sets));
            return true;
        });
        const auto last = std::ranges::find_if(boxes.rbegin(), boxes.rend(), &Candidate::serves);
        std::optional<Placement> placement;
        if (last != boxes.rend()) {
            last->verdict = Verdict::Chosen;
            placement = space.place(space.wire(last->sets).value());
        }
        if (trace != nullptr) trace->candidates = std::move(boxes);
        return placement;
    }

private:
    std::shared_ptr<const Machine> m_machine;
    Contiguity m_contiguity;
};

class Highest final : public GridAllocator {
public:
    using GridAllocator::GridAllocator;

    std::optional<Placement> place(const Question& question, AllocationWalk* walk) const override {
        static constexpr std::array<std::string_view, 2> kCode{
            "if too few nodes are free: wait",
            "take the free nodes with the highest numbers",
        };
        if (!hasEnoughNodes(question, kCode, walk)) return std::nullopt;
        const int size = question.request.units;
        const std::vector<PartId> free = nodesIn(question.available).ids();
        const auto nodes = std::span(free).last(size);
        if (walk != nullptr) {
            walk->move(nodes);
            walk->changeAvailable(-size);
            walk->step(1, "Nodes taken: {0}, from node {3} up.", {size}, nodes.front());
        }
        return placementOf(nodes, nullptr);
    }
};

/// From the first `begin` to the end of the next `end`.
std::string passage(const std::string& text, const std::string& begin, const std::string& end) {
    const std::string rest = text.substr(text.find(begin));
    return rest.substr(0, rest.find(end) + end.size());
}

void expectTracedAlike(const Allocator& allocator, const Question& question,
                       const std::optional<Placement>& answer) {
    Trace trace;
    EXPECT_EQ(allocator.propose(question, &trace), answer);
    EXPECT_EQ(std::ranges::count(trace.candidates, Verdict::Chosen, &Candidate::verdict),
              answer ? 1 : 0);
    EXPECT_EQ(allocator.fits(question), answer.has_value());
}

/// Fills each small machine, less a few of its parts, with what the allocator proposes.
void expectSoundPlacements(AllocatorPtr (*make)(const AllocatorContext&)) {
    std::size_t placed = 0;
    for (int seed = 0; seed < 68 && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const MachinePtr& machine = assortedMachines()[seed % assortedMachines().size()];
        if (!machine->lines()) continue;
        Random random(seed, "contract");
        const AllocatorPtr allocator = make({machine, random.chance(0.5)});
        PartSet free = machine->allParts();
        for (const PartId part : free.ids())
            if (machine->canFail(part) && random.chance(0.03)) free.remove(part);
        std::vector<TracedJob> jobs;
        for (int job = 0; job < 8; ++job) {
            const Request request = randomRequest(*machine, random);
            const auto answer = allocator->propose({free, request}, nullptr);
            expectTracedAlike(*allocator, {free, request}, answer);
            if (!answer) continue;
            EXPECT_TRUE(free.containsAll(answer->parts));
            free.remove(answer->parts);
            jobs.push_back({request, *answer});
        }
        EXPECT_EQ(tracingFault(*machine, jobs), "");
        placed += jobs.size();
    }
    EXPECT_GT(placed, 100U);
}

TEST(Extending, EverySwitchedAllocatorPlacesSoundly) {
    for (const AllocatorEntry& entry : switchedKind().allocators) {
        SCOPED_TRACE(entry.name);
        expectSoundPlacements(entry.make);
    }
}

TEST(Extending, TheManualsAllocatorsAreTheOnesTestedHere) {
    for (const char* begin : {"class LastFit", "class Highest"})
        EXPECT_EQ(passage(sourceText("docs/extending.md"), begin, "\n};"),
                  passage(sourceText("tests/core/policy/extending_test.cpp"), begin, "\n};"));
}

TEST(Extending, LastFitTakesTheFarEnd) {
    const MachinePtr line = machineFor(Network::Mesh, {8});
    EXPECT_THAT(LastFit({line}).propose({line->allParts(), meshOf({2})}, nullptr).value().units(),
                testing::ElementsAre(6, 7));
    expectSoundPlacements([](const AllocatorContext& context) -> AllocatorPtr {
        return std::make_shared<LastFit>(context);
    });
}

TEST(Extending, HighestTakesTheLastFreeNodes) {
    const auto machine = machineFor(Grid({3, 2}, 0));
    PartSet free = machine->allParts();
    free.remove(4);
    AllocationWalk walk(machine);
    EXPECT_THAT(Highest(AllocatorContext{machine}).place({free, nodesOf(2)}, &walk).value().ranks(),
                testing::ElementsAre(3, 5));
    EXPECT_EQ(walk.sentenceAt(1), "Nodes taken: 2, from node 0,1 up.");
}

TEST(Extending, AKindOfTheTestsOwnIsNamedExplainedAndReported) {
    RunBuilder run(racksOf(2));
    run.allocator = "first-rack";
    run.add(0, 100, nodesOf(4));
    run.add(0, 200, nodesOf(4));
    run.add(10, 10, nodesOf(3));
    run.act(5, Action::FailUnit, "r1n5", 1000);
    EXPECT_EQ(scheduleOf(run.setup()), "0:0-100 1:0-200 2:100-110");
    EXPECT_EQ(run.machine->unitsNamed("r1").count(), kRackSize);

    const std::string waiting =
        accountText(accountFor(run.setup(), nullptr, {.job = "2", .at = fromSeconds(20)}));
    EXPECT_THAT(waiting, testing::HasSubstr("Why it waits: no-shape"));
    EXPECT_THAT(waiting, testing::HasSubstr("first-rack finds no 3 nodes"));
    EXPECT_THAT(summaryTable(*run.setup(), runToEnd(run.setup()).summary),
                testing::HasSubstr("racks 12: 12 nodes"));
    Timeline timeline(run.setup());
    timeline.extendToEnd();
    timeline.seek(timeline.history().at(fromSeconds(20)));
    EXPECT_DOUBLE_EQ(timeline.snapshot().fragmentation, 1 - 2 / 3.0);
}

TEST(Extending, EveryNetworkNamesItsMachineAndRealSettings) {
    for (const MachineKind* kind : machineKinds()) {
        for (const NetworkEntry& network : kind->networks) {
            for (const std::string_view name : splitAtAny(network.settings, " "))
                EXPECT_EQ(settingNamed(name).name, name);
            Scenario scenario;
            scenario.settings.set("network", network.name);
            scenario.settings.set("dims", "2x2");
            scenario.settings.set("line-links", "0-1");
            const MachinePtr machine = kind->make(scenario);
            EXPECT_EQ(machine->network(), network.name);
            EXPECT_EQ(&machine->kind(), kind);
            EXPECT_EQ(machine->unitsNamed(machine->partName(3)).ids(), std::vector{3});
        }
    }
}

TEST(Extending, TheManualsLessonIsBorneOut) {
    std::string text = passage(sourceText("docs/lessons.md"), "format = 2", "```");
    text.erase(text.rfind('\n'));
    const Lesson lesson = parseLesson(text, "rings.toml");
    proveLesson(lesson);
    EXPECT_EQ(modelAnswer(lesson.steps.at(0)), "8");
}

} // namespace
} // namespace toroscope::test::extending
