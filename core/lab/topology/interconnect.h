#pragma once

#include "core/machine/graphs/registry.h"
#include "core/machine/grid/grid.h"
#include "core/machine/switched/lines.h"

#include <memory>

namespace toroscope::topology {

/// A topology that has been built, with some of its links failed. Copies share their graphs.
class Interconnect {
public:
    explicit Interconnect(Spec spec);
    /// Throws InputError, as `parseSpec` does.
    explicit Interconnect(std::string_view text) : Interconnect(parseSpec(text)) {}

    const Spec& spec() const { return m_spec; }
    const Shape& shape() const { return m_spec.shape; }
    const Graph& intact() const { return *m_intact; }
    const Graph& working() const { return *m_working; }
    /// Ascending.
    const std::vector<int>& failed() const { return m_failed; }
    bool isFailed(int link) const;

    /// With those links failed, and no others.
    Interconnect withFailed(std::vector<int> links) const;

    /// "5"; "1,2,0" in a mesh or torus; "0110" in a hypercube; "s2.5" for a fat-tree's switch;
    /// "3,1" for a dragonfly's group and router, or a butterfly's stage and row.
    std::string nodeName(int node) const;
    /// "1,2-1,3"
    std::string linkName(int link) const;
    /// Takes a node's number as well as its name. Throws InputError.
    int nodeNamed(std::string_view name) const;
    /// Names between spaces or semicolons. Throws InputError.
    std::vector<int> linksNamed(std::string_view names) const;

private:
    std::optional<int> nodeWithName(std::string_view name) const;

    Spec m_spec;
    std::shared_ptr<const Graph> m_intact;
    std::shared_ptr<const Graph> m_working;
    std::vector<int> m_failed;
};

} // namespace toroscope::topology
