#pragma once

#include "core/base/number_ranges.h"
#include "core/base/text.h"
#include "core/machine/machine.h"

namespace toroscope {

/// Units with no links: a job fits whenever enough are free.
class FlatMachine final : public Machine {
public:
    FlatMachine(const MachineKind& kind, Dims dims) : Machine(kind, "flat", std::move(dims)) {}

    bool hasTopology() const override { return false; }
    std::string caption() const override {
        return withCommas(unitCount()) + (unitCount() == 1 ? " unit, flat" : " units, flat");
    }
    std::string_view whyNoPositions() const override { return "a flat machine has no positions"; }
    std::string placeText(const Placement& placement) const override {
        return (placement.unitCount == 1 ? "node " : "nodes ") + nodeRanges(placement.units());
    }
};

} // namespace toroscope
