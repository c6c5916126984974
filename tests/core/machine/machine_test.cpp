#include "core/base/input_error.h"
#include "core/machine/names.h"
#include "tests/support/run_builder.h"

#include <gtest/gtest.h>

#include <set>

namespace toroscope::test {
namespace {

std::string cablesText(Cabling cabling, int length) {
    std::string text;
    for (const LineLink& link : makeLine(cabling, length, blueGeneLine()).links)
        text += (text.empty() ? "" : " ") + linkName(link);
    return text;
}

TEST(Machine, LinesOfEightAreCabledAsPublished) {
    EXPECT_EQ(cablesText(Cabling::Mesh, 8), "0-1 1-2 2-3 3-4 4-5 5-6 6-7");
    EXPECT_EQ(cablesText(Cabling::Torus, 8), "0-1 0-2 1-3 2-4 3-5 4-6 5-7 6-7");
    EXPECT_EQ(cablesText(Cabling::MultiTorus, 8),
              "0-1 0-1b 0-2 1-2 1-3 2-3 2-4 3-4 3-5 4-5 4-6 5-6 5-7 6-7 6-7b");
    EXPECT_EQ(cablesText(Cabling::Custom, 8),
              "0-1 0-1b 0-7 1-2 2-3 2-7 2-7b 3-4 3-6 3-6b 4-5 4-5b 5-6 6-7");
    EXPECT_EQ(makeLine(Cabling::Torus, 8).ring, (Order{0, 2, 4, 6, 7, 5, 3, 1}));
}

TEST(Machine, ShorterLinesFollowTheSameRules) {
    EXPECT_EQ(cablesText(Cabling::MultiTorus, 1), "");
    EXPECT_EQ(cablesText(Cabling::MultiTorus, 2), "0-1 0-1b 0-1c");
    EXPECT_EQ(cablesText(Cabling::Torus, 5), "0-1 0-2 1-3 2-4 3-4");
    EXPECT_EQ(cablesText(Cabling::Crossbar, 3), "0-1 0-1b 0-2 0-2b 1-2 1-2b");
    EXPECT_EQ(cablesText(Cabling::Custom, 4), "0-1 0-1b 1-2 2-3");
    for (int length = 2; length <= 8; ++length)
        EXPECT_EQ(std::ssize(makeLine(Cabling::MultiTorus, length).links), 2 * length - 1);
}

TEST(Machine, CountsItsLinks) {
    EXPECT_EQ(machineFor(Network::Mesh, {8, 8, 8})->linkCount(), 1344);
    EXPECT_EQ(machineFor(Network::Torus, {8, 8, 8})->linkCount(), 1536);
    EXPECT_EQ(machineFor(Network::MultiTorus, {8, 8, 8})->linkCount(), 2880);
    EXPECT_EQ(machineFor(Network::MultiTorus, {5, 3, 1})->linkCount(), 3 * 9 + 5 * 5);
    EXPECT_EQ(machineFor(Network::Flat, {100})->linkCount(), 0);
}

TEST(Machine, NamesItsParts) {
    const MachinePtr machineOwner = machineFor(Network::MultiTorus, {8, 8, 8});
    const Machine& machine = *machineOwner;
    const PartId unit = machine.unitAt({3, 0, 7});
    EXPECT_EQ(unit, 3 + 7 * 64);
    EXPECT_EQ(machine.partName(unit), "3,0,7");
    const LineId line = machine.lines()->lineThrough(unit, 0);
    EXPECT_EQ(machine.partName(machine.lines()->linkPart(line, 6)), "x:0,7:2-4");
    EXPECT_EQ(machine.partName(machine.lines()->linkPart(line, 1)), "x:0,7:0-1b");
    EXPECT_EQ(switchName(line, 2), "x:0,7:2");
    EXPECT_EQ(lineName(machine.lines()->lineThrough(unit, 1)), "y:3,7");
    EXPECT_EQ(lineName(machine.lines()->lineThrough(unit, 2)), "z:3,0");
    EXPECT_EQ(planeName(2, 3), "z=3");
}

TEST(Machine, EveryPartHasANameOfItsOwn) {
    for (const Dims& dims : {Dims{8, 8, 8}, Dims{1, 5, 3}, Dims{7, 1, 2}, Dims{3, 2, 1}}) {
        const MachinePtr machineOwner = machineFor(Network::MultiTorus, dims);
        const Machine& machine = *machineOwner;
        std::set<std::string> names;
        for (const PartId part : machine.allParts().ids())
            names.insert(machine.partName(part));
        EXPECT_EQ(std::ssize(names), machine.unitCount() + machine.linkCount());
    }
}

TEST(Machine, RefusesWhatCannotBeBuilt) {
    EXPECT_THROW(machineFor(Network::Torus, {9, 1, 1}), InputError);
    EXPECT_THROW(machineFor(Network::Torus, {2, 0, 2}), InputError);
    EXPECT_THROW(machineFor(Network::Torus, {2, 2, 2, 2}), InputError);
    EXPECT_THROW(machineFor(Network::Custom, {8}, {{1, 1}}), InputError);
    EXPECT_THROW(machineFor(Network::Custom, {8}, LinkEnds(5, {0, 1})), InputError);
}

} // namespace
} // namespace toroscope::test
