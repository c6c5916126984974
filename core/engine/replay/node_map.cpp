#include "core/engine/replay/node_map.h"

#include "core/base/input_error.h"
#include "core/base/natural_order.h"
#include "core/base/node_list.h"
#include "core/base/table/table_reader.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/workload/job_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace toroscope {
namespace {

std::optional<std::size_t> hostColumnIn(std::span<const std::string> titles) {
    return findColumn(titles, {"host", "hostname", "nodename", "node", "name"});
}

std::string shortHostName(std::string_view host) {
    return lowerCase(oneLine(host.substr(0, host.find('.'))));
}

struct NodeMapColumns {
    Dims dims; ///< the machine's, and a side of 1 for each further axis that the map has
    std::size_t host = 0;
    std::vector<std::optional<std::size_t>> axes; ///< absent where the machine's side is 1
    std::optional<std::size_t> coordinates;       ///< all in one cell, in place of `axes`
};

NodeMapColumns readNodeMapColumns(TableReader& table, const Dims& machineDims) {
    NodeMapColumns columns{machineDims};
    Dims& dims = columns.dims;
    if (!table.readTitles([](auto titles) { return hostColumnIn(titles).has_value(); })) {
        for (std::size_t axis = 0; axis < dims.size(); ++axis)
            columns.axes.emplace_back(axis + 1);
        return columns;
    }
    columns.host = *hostColumnIn(table.titles());
    columns.coordinates = findColumn(table.titles(), {"coordinates", "coords", "position"});
    while (dims.size() < kAxisNames.size() &&
           findColumn(table.titles(), {kAxisNames.substr(dims.size(), 1)}))
        dims.push_back(1);
    for (int axis = 0; !columns.coordinates && axis < std::ssize(dims); ++axis) {
        const std::string name(1, axisName(axis));
        columns.axes.push_back(dims[axis] > 1 ? table.requireColumn({name})
                                              : findColumn(table.titles(), {name}));
    }
    return columns;
}

std::vector<std::string_view> coordinateCells(const TableReader& table,
                                              const NodeMapColumns& columns) {
    if (columns.coordinates) return splitAtAny(table.cell(*columns.coordinates), ",;x() ");
    std::vector<std::string_view> cells;
    if (table.titles().empty()) {
        for (std::size_t column = 1; column < table.cellCount(); ++column)
            if (!table.cell(column).empty()) cells.push_back(table.cell(column));
        return cells;
    }
    for (const auto& column : columns.axes)
        cells.push_back(column ? table.cell(*column) : "0");
    return cells;
}

PartId unitOnRow(const TableReader& table, const NodeMapColumns& columns) {
    const Dims& dims = columns.dims;
    std::vector<std::string_view> cells = coordinateCells(table, columns);
    while (cells.size() < dims.size() && dims[cells.size()] == 1)
        cells.emplace_back("0");
    if (cells.size() != dims.size())
        table.refuse(fmt::format("the {} machine needs a host and {} coordinate{}; this row has {}",
                                 dimsText(dims), dims.size(), dims.size() == 1 ? "" : "s",
                                 cells.size()));
    PartId unit = 0;
    PartId stride = 1;
    for (int axis = 0; axis < std::ssize(dims); ++axis) {
        const auto position = parseInteger(cells[axis]);
        if (!position)
            table.refuse(
                fmt::format("{} {} is not a whole number", axisName(axis), inQuotes(cells[axis])));
        if (*position < 0 || *position >= dims[axis])
            table.refuse(fmt::format("{} {} is outside the {} machine, where it runs from 0 to {}",
                                     axisName(axis), *position, dimsText(dims), dims[axis] - 1));
        unit += stride * static_cast<PartId>(*position);
        stride *= dims[axis];
    }
    return unit;
}

} // namespace

Dims dimsOfNodeMap(const std::filesystem::path& path, const std::stop_token& stop) {
    TableReader table(path, stop);
    Dims dims{1};
    const NodeMapColumns columns = readNodeMapColumns(table, Dims(kAxisNames.size(), 1));
    while (table.next()) {
        const std::vector<std::string_view> cells = coordinateCells(table, columns);
        for (std::size_t axis = 0; axis < cells.size(); ++axis) {
            // A cell that is no position is refused once the map is read for its hosts.
            const auto position = parseInteger(cells[axis]).value_or(0);
            if (position <= 0) continue;
            dims.resize(std::max(dims.size(), axis + 1), 1);
            dims[axis] = std::max<int>(dims[axis], std::min<std::int64_t>(position, kMaxUnits) + 1);
        }
    }
    return dims;
}

NodeMap NodeMap::inNameOrder(std::vector<std::string> hosts) {
    std::ranges::stable_sort(hosts, naturallyBefore);
    NodeMap map;
    std::vector<std::string> unclear;
    for (const std::string& host : hosts) {
        if (!map.m_unitsByShortName
                 .try_emplace(shortHostName(host), static_cast<PartId>(map.m_hosts.size()))
                 .second)
            unclear.push_back(shortHostName(host));
        map.m_units.emplace(lowerCase(oneLine(host)), static_cast<PartId>(map.m_hosts.size()));
        map.m_hosts.push_back(oneLine(host));
    }
    for (const std::string& name : unclear)
        map.m_unitsByShortName.erase(name);
    return map;
}

NodeMap::NodeMap(const std::filesystem::path& path, const Machine& machine,
                 const std::stop_token& stop)
    : m_hosts(machine.unitCount()) {
    TableReader table(path, stop);
    const NodeMapColumns columns = readNodeMapColumns(table, machine.dims());
    std::vector<int> lines(m_hosts.size());
    while (table.next()) {
        const std::string_view host = table.cell(columns.host);
        if (host.empty()) table.refuse("the host has no name");
        if (host.find_first_of("[], ") != std::string_view::npos)
            table.refuse(fmt::format("{} is not the name of one host", inQuotes(host)));
        const PartId unit = unitOnRow(table, columns);
        const auto [known, isNew] = m_units.try_emplace(lowerCase(oneLine(host)), unit);
        if (!isNew && known->second == unit) continue;
        if (!isNew)
            table.refuse(fmt::format("host {} is already at {}, on line {}", inQuotes(host),
                                     machine.partName(known->second), lines[known->second]));
        if (!m_hosts[unit].empty())
            table.refuse(fmt::format("{} is already host {}, on line {}; where hosts share a "
                                     "position, give the machine another axis to tell them apart",
                                     machine.partName(unit), inQuotes(m_hosts[unit]), lines[unit]));
        m_hosts[unit] = oneLine(host);
        m_unitsByShortName.try_emplace(shortHostName(host), unit);
        lines[unit] = table.origin().line;
    }
    if (empty()) throw InputError({path.string()}, "the node map names no host");
}

std::optional<PartId> NodeMap::unitOf(std::string_view host) const {
    const auto found = m_units.find(lowerCase(oneLine(host)));
    return found == m_units.end() ? std::nullopt : std::optional(found->second);
}

std::string_view NodeMap::namesakeOf(std::string_view host) const {
    const auto found = m_unitsByShortName.find(shortHostName(host));
    return found == m_unitsByShortName.end() ? std::string_view() : hostOf(found->second);
}

std::string_view NodeMap::hostOf(PartId part) const {
    return part < std::ssize(m_hosts) ? std::string_view(m_hosts[part]) : std::string_view();
}

std::string NodeMap::hostsOf(std::span<const PartId> units) const {
    std::vector<std::string_view> hosts;
    for (const PartId unit : units)
        if (!hostOf(unit).empty()) hosts.push_back(hostOf(unit));
    return hostListText(hosts);
}

} // namespace toroscope
