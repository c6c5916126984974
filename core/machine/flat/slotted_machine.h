#pragma once

#include "core/machine/machine.h"

#include <unordered_map>

namespace toroscope {

/// A flat machine whose nodes have several slots each, so that jobs can share them.
class SlottedMachine final : public Machine {
public:
    /// Without `siteNames`, the nodes are n0, n1 and so on. Throws InputError if it is too large.
    SlottedMachine(const MachineKind& kind, int nodes, int slotsPerNode,
                   std::vector<std::string> siteNames = {});

    std::string_view siteNameOf(int host) const override { return m_names[host]; }
    std::vector<PartGroup> groupsAround(PartId part) const override;

    std::string caption() const override;
    std::string_view unitNoun() const override;
    /// "n5/3"
    std::string partName(PartId part) const override;
    PartList unitsNamed(std::string_view target) const override;
    std::string_view targetForms() const override {
        return "A node such as n5, a list such as n[0-3], or a slot such as n5/3";
    }
    nlohmann::ordered_json layoutJson() const override;

    std::string_view whyNoPositions() const override { return "a flat machine has no positions"; }
    std::string placeText(const Placement& placement) const override;

private:
    bool isBuiltLike(const Machine& other) const override;

    std::vector<std::string> m_names;
    std::unordered_map<std::string, int> m_hosts; ///< by name in lower case
};

} // namespace toroscope
