#include "core/workload/column_map.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace toroscope {
namespace {

constexpr std::array kLogFields{
    LogFieldEntry{LogField::Submit, "submit", "submit time",
                  "When the job joined the queue: a date, or seconds",
                  "submit submittime submissiontime submitted submittedat submitdate submission "
                  "subtime timesubmit arrival arrivaltime queued queuedat queuedtimestamp qtime",
                  true},
    LogFieldEntry{LogField::Run, "run", "run time",
                  "How long it ran. Without this, its end less its start",
                  "elapsedraw run runtime executiontime elapsed elapsedtime duration exectime "
                  "actualruntime walltimeused usedwalltime wallclockused",
                  true},
    LogFieldEntry{LogField::Size, "size", "size", "How many nodes it took",
                  "nnodes allocnodes requestednumberofresources requestednumberofprocessors nodes "
                  "nodecount numnodes numberofnodes nodesused nodesalloc reqnodes nodesrequested "
                  "requestednodes size jobsize units res"},
    LogFieldEntry{LogField::Shape, "shape", "shape", "The box that it asks for, such as 4x2x2",
                  "shape geometry dims"},
    LogFieldEntry{LogField::Estimate, "estimate", "estimate",
                  "The run time that its owner asked for",
                  "estimate timelimit timelimitraw requestedtime reqtime estimatedruntime "
                  "requestedwalltime walltimerequested walltimereq wallclockreq walltime wallclock",
                  true},
    LogFieldEntry{LogField::Id, "id", "id", "Without this, jobs are numbered from 1",
                  "jobid jobidraw id job jobnumber jobno idjob"},
    LogFieldEntry{LogField::Name, "name", "name", "What its owner called it", "jobname name"},
    LogFieldEntry{LogField::Wiring, "topology", "topology", "mesh or torus", "topology"},
    LogFieldEntry{LogField::Start, "start", "start time", "When it really started",
                  "start starttime startingtime started startedat startdate timestart "
                  "starttimestamp",
                  true},
    LogFieldEntry{LogField::End, "end", "end time", "When it really ended",
                  "end endtime finishtime finish finished ended endedat enddate timeend "
                  "endtimestamp",
                  true},
    LogFieldEntry{LogField::Nodes, "nodes", "node list",
                  "Where it really ran: host names, or node numbers such as 0-3 8",
                  "nodelist allocatedresources allocatedprocessors hosts hostlist nodes"},
    LogFieldEntry{LogField::Suspended, "suspended", "suspended time", "", "suspended", true},
    LogFieldEntry{LogField::Cluster, "cluster", "cluster", "", "cluster"},
    LogFieldEntry{LogField::User, "user", "user", "", "user username userid uid iduser owner"},
    LogFieldEntry{LogField::Group, "group", "group", "",
                  "group groupname groupid gid idgroup account project"},
    LogFieldEntry{LogField::Queue, "queue", "queue", "", "queuename queue qos"},
    LogFieldEntry{LogField::Partition, "partition", "partition", "", "partition"},
    LogFieldEntry{LogField::Status, "status", "status", "", "state jobstate status"},
    LogFieldEntry{LogField::Priority, "priority", "priority", "", "priority prio"},
};

std::size_t mappedChoice(std::string_view key, std::string_view value,
                         const std::vector<std::string_view>& choices) {
    const auto choice = std::ranges::find(choices, lowerCase(value));
    if (choice == choices.end())
        throw InputError(fmt::format("{}={} must be one of: {}", key, printable(value),
                                     fmt::join(choices, ", ")));
    return choice - choices.begin();
}

void takeMapping(ColumnMap& map, const std::string& key, std::string_view value) {
    if (key == "dates") {
        const auto choice = mappedChoice(key, value, {"day-first", "month-first", "serial"});
        map.serialDates = choice == 2;
        if (!map.serialDates) map.dayOrder = static_cast<DayOrder>(choice);
        return;
    }
    if (key == "decimal") {
        map.decimalMark = static_cast<DecimalMark>(mappedChoice(key, value, {"point", "comma"}));
        return;
    }
    std::vector<std::string> keys;
    for (const LogFieldEntry& entry : kLogFields) {
        if (key == keys.emplace_back(entry.key)) {
            if (parseNumber(value) && parseInteger(value).value_or(0) < 1)
                throw InputError(
                    fmt::format("{}={} is no column; they are numbered from 1", key, value));
            map.columns[entry.field] = value;
            return;
        }
        if (entry.isTime && key == keys.emplace_back(std::string(entry.key) + "-unit")) {
            if (!secondsInUnit(value)) mappedChoice(key, value, {"ms", "s", "min", "h", "d"});
            map.units[entry.field] = lowerCase(value);
            return;
        }
    }
    std::vector<std::string_view> known(keys.begin(), keys.end());
    known.insert(known.end(), {"dates", "decimal"});
    throw InputError(unknownName("column key", key, known));
}

} // namespace

std::span<const LogFieldEntry> logFields() {
    return kLogFields;
}

const LogFieldEntry& logFieldEntry(LogField field) {
    return kLogFields[static_cast<std::size_t>(field)];
}

ColumnMap ColumnMap::parse(std::string_view text) {
    ColumnMap map;
    std::set<std::string> seen;
    for (const std::string_view pair : splitAtAny(text, ",")) {
        if (trimmed(pair).empty()) continue;
        const std::size_t equals = pair.find('=');
        const std::string key = lowerCase(trimmed(pair.substr(0, equals)));
        if (equals == std::string_view::npos || trimmed(pair.substr(equals + 1)).empty())
            throw InputError(fmt::format("{} is not a pair such as submit=3 or size=NNodes",
                                         inQuotes(trimmed(pair))));
        takeMapping(map, key, trimmed(pair.substr(equals + 1)));
        if (!seen.insert(key).second)
            throw InputError(fmt::format("column key {} is given twice", key));
    }
    return map;
}

std::string ColumnMap::text() const {
    std::vector<std::string> pairs;
    pairs.reserve(columns.size() + units.size());
    for (const auto& [field, column] : columns)
        pairs.push_back(fmt::format("{}={}", logFieldEntry(field).key, column));
    for (const auto& [field, unit] : units)
        pairs.push_back(fmt::format("{}-unit={}", logFieldEntry(field).key, unit));
    if (serialDates) pairs.emplace_back("dates=serial");
    if (dayOrder)
        pairs.emplace_back(dayOrder == DayOrder::DayFirst ? "dates=day-first"
                                                          : "dates=month-first");
    if (decimalMark)
        pairs.emplace_back(decimalMark == DecimalMark::Point ? "decimal=point" : "decimal=comma");
    return fmt::to_string(fmt::join(pairs, ","));
}

} // namespace toroscope
