#include "core/machine/names.h"
#include "core/machine/switched/bitboard.h"
#include "core/machine/switched/switches.h"
#include "tests/support/run_builder.h"
#include "tests/support/switch_tracer.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

/// A machine that jobs are put on one after another, each checked by the tracer.
class Bench {
public:
    explicit Bench(Network network, int maxHops = 4, Dims dims = {8})
        : m_machine(machineFor(network, std::move(dims), maxHops)), m_free(m_machine->allParts()) {}

    void occupy(std::initializer_list<PartId> units) {
        for (const PartId unit : units)
            m_free.remove(unit);
    }

    std::optional<Placement> ask(const Request& request) const {
        return makeAllocator("fewest-links", {m_machine})->propose({m_free, request}, nullptr);
    }

    std::optional<Placement> put(const Request& request) {
        auto placement = ask(request);
        if (!placement) return placement;
        m_free.remove(placement->parts);
        m_jobs.push_back({request, *placement});
        EXPECT_EQ(tracingFault(*m_machine, m_jobs), "");
        return placement;
    }

    std::string linksOf(const Placement& placement) const {
        std::string text;
        for (const PartId link : placement.links())
            text += (text.empty() ? "" : " ") + m_machine->partName(link).substr(6);
        return text;
    }

    std::vector<int> passesThrough(const Placement& placement) const {
        std::vector<int> switches;
        for (const Connection& connection : connectionsOn(*m_machine, placement, {}))
            if (connection.passesThrough()) switches.push_back(connection.position);
        return switches;
    }

private:
    MachinePtr m_machine;
    PartSet m_free;
    std::vector<TracedJob> m_jobs;
};

TEST(WorkedExamples, ATorusTakesAWholeLineOfThePlainTorus) {
    for (int size = 2; size <= 8; ++size) {
        Bench line(Network::Torus);
        EXPECT_EQ(line.put(torusOf({size})).value().linkCount(), 8);
        EXPECT_FALSE(line.ask(meshOf({2})));
        EXPECT_FALSE(line.ask(torusOf({2})));
        EXPECT_EQ(line.put(torusOf({1})).has_value(), size < 8);
    }
}

TEST(WorkedExamples, ThreeToriShareALineOfTheMultiTorus) {
    Bench line(Network::MultiTorus);
    EXPECT_TRUE(line.put(pinnedAt(Topology::Torus, {0, 1, 2})));
    const Placement middle = line.put(pinnedAt(Topology::Torus, {3, 4})).value();
    EXPECT_TRUE(line.put(pinnedAt(Topology::Torus, {5, 6, 7})));
    EXPECT_THAT(line.passesThrough(middle), testing::ElementsAre(testing::AnyOf(2, 5)));
}

TEST(WorkedExamples, APairTakesTwoLinksAtTheEndAndThreeInTheMiddle) {
    Bench line(Network::MultiTorus);
    EXPECT_EQ(line.linksOf(line.put(torusOf({2})).value()), "0-1 0-1b");
    EXPECT_EQ(line.put(pinnedAt(Topology::Torus, {4, 5})).value().linkCount(), 3);
}

TEST(WorkedExamples, AJobStepsOverABusyUnit) {
    Bench line(Network::MultiTorus, 1);
    line.occupy({2});
    const Placement mesh = line.ask(pinnedAt(Topology::Mesh, {0, 1, 3})).value();
    EXPECT_EQ(line.linksOf(mesh), "0-1 1-3");
    EXPECT_FALSE(isMultiHop(mesh));
    const Placement torus = line.put(pinnedAt(Topology::Torus, {0, 1, 3})).value();
    EXPECT_EQ(line.linksOf(torus), "0-1 0-2 1-3 2-3");
    EXPECT_TRUE(isMultiHop(torus));
}

TEST(WorkedExamples, MoreHopsJoinScatteredUnits) {
    Bench singleHop(Network::MultiTorus, 1);
    singleHop.occupy({1, 2, 5, 6});
    EXPECT_FALSE(singleHop.ask(meshOf({3})));

    Bench line(Network::MultiTorus);
    line.occupy({1, 2, 5, 6});
    EXPECT_EQ(line.linksOf(line.ask(pinnedAt(Topology::Mesh, {3, 4, 7})).value()), "3-4 4-5 5-7");
    EXPECT_EQ(line.ask(meshOf({3})).value().linkCount(), 3);
    EXPECT_EQ(line.linksOf(line.put(meshOf({4})).value()), "0-1 1-3 3-4 4-5 5-7");
}

TEST(WorkedExamples, AMeshNetworkHostsOnlyTheToriOfOneUnit) {
    Bench machine(Network::Mesh, 8, {8, 8, 8});
    EXPECT_FALSE(machine.ask(torusOf({2})));
    EXPECT_EQ(machine.put(torusOf({1})).value().linkCount(), 0);
}

TEST(WorkedExamples, LongSideFirstLeavesRoomForASquare) {
    Bench machine(Network::Mesh, 1, {4, 4, 1});
    EXPECT_THAT(machine.put(meshOf({2})).value().units(), testing::ElementsAre(0, 1));
    EXPECT_THAT(machine.put(meshOf({2})).value().units(), testing::ElementsAre(2, 3));
    EXPECT_TRUE(machine.put(meshOf({3, 3})));
}

TEST(WorkedExamples, OrientationsGoLongestSideFirst) {
    const Orientations all({3, 2, 1}, {8, 8, 8});
    EXPECT_EQ(
        std::vector(all.begin(), all.end()),
        (std::vector<Sides>{{3, 2, 1}, {3, 1, 2}, {2, 3, 1}, {2, 1, 3}, {1, 3, 2}, {1, 2, 3}}));
}

} // namespace
} // namespace toroscope::test
