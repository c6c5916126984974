#pragma once

#include "core/machine/machine.h"

#include <filesystem>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace toroscope {

/// Which host each unit of a machine is. Names are matched whatever their case.
class NodeMap {
public:
    NodeMap() = default;
    /// Reads a table with a host and its coordinates on each row. Throws InputError or Cancelled.
    NodeMap(const std::filesystem::path& path, const Machine& machine,
            const std::stop_token& stop = {});
    /// A guess, for want of a table: the hosts take the units from 0 up, n9 before n10. They must
    /// be distinct.
    static NodeMap inNameOrder(std::vector<std::string> hosts);

    bool empty() const { return m_units.empty(); }
    std::optional<PartId> unitOf(std::string_view host) const;
    /// A host of the map whose name is the same up to the first dot; empty if there is none.
    std::string_view namesakeOf(std::string_view host) const;
    /// Empty for a link, and for a unit that the map leaves out.
    std::string_view hostOf(PartId part) const;
    /// As Slurm writes them, such as "nid[001-004,009],login1". Leaves out units with no host.
    std::string hostsOf(std::span<const PartId> units) const;

private:
    std::vector<std::string> m_hosts; ///< by unit
    std::unordered_map<std::string, PartId> m_units;
    std::unordered_map<std::string, PartId> m_unitsByShortName;
};

/// The smallest machine that has every position in a node map. Throws InputError or Cancelled.
Dims dimsOfNodeMap(const std::filesystem::path& path, const std::stop_token& stop = {});

} // namespace toroscope
