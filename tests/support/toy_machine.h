#pragma once

#include "core/policy/allocate/registry.h"

#include <fmt/core.h>

// A kind of machine that the core knows nothing of.

namespace toroscope::test {

inline constexpr int kRackSize = 6;

/// Racks of nodes, with no sides, lines or routes. A job must fit in one rack.
class RackMachine final : public Machine {
public:
    RackMachine(const MachineKind& kind, int racks) : Machine(kind, "racks", {racks * kRackSize}) {}

    std::string caption() const override {
        return fmt::format("{} racks", unitCount() / kRackSize);
    }
    std::string_view unitNoun() const override { return "node"; }
    std::string partName(PartId node) const override {
        return fmt::format("r{}n{}", node / kRackSize, node % kRackSize);
    }
    /// A node "r1n2", or a rack "r1".
    PartList unitsNamed(std::string_view target) const override {
        PartList nodes;
        for (PartId node = 0; node < unitCount(); ++node)
            if (target == partName(node) || target == fmt::format("r{}", node / kRackSize))
                nodes.add(node);
        return requireUnits(nodes, target, ", or a rack as r0");
    }
};

class FirstRack final : public Allocator {
public:
    explicit FirstRack(int nodes) : m_nodes(nodes) {}

    std::optional<Placement> propose(const Question& question, Trace* /*trace*/) const override {
        Placement placement;
        for (PartId node = 0; node < m_nodes; ++node) {
            if (node % kRackSize == 0) placement = {};
            if (!question.available.contains(node)) continue;
            placement.parts.add(node);
            if (++placement.unitCount == question.request.units) return placement;
        }
        return std::nullopt;
    }

private:
    int m_nodes;
};

inline AllocatorPtr makeFirstRack(const AllocatorContext& context) {
    return std::make_shared<FirstRack>(context.machine->unitCount());
}

inline constexpr std::array kRackAllocators{
    AllocatorEntry{"first-rack", "The first rack with room", &makeFirstRack, &inNodes}};

inline constexpr MachineKind kRackKind{
    .name = "rack", .allocators = kRackAllocators, .makeAnyFit = &makeFirstRack};

inline MachinePtr racksOf(int racks) {
    return std::make_shared<RackMachine>(kRackKind, racks);
}

} // namespace toroscope::test
