#include "core/scenario/breakpoint_table.h"

#include "core/base/text.h"
#include "core/scenario/toml_values.h"
#include "core/scenario/values.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace toroscope {
namespace {

/// In the order of Breakpoint::Kind.
constexpr std::array<std::string_view, 10> kBreakpointNames{
    "job-arrives", "job-starts", "job-ends",         "multi-hop",   "failure",
    "time",        "job-waits",  "missed-placement", "utilization", "fragmentation"};

SavedView::Stop readBreakpoint(const TomlSection& table) {
    SavedView::Stop stop{.origin = table.origin()};
    Breakpoint& breakpoint = stop.breakpoint;
    const auto needed = [&](std::string_view key) {
        if (auto text = table.find(key, tomlScalarText)) return *text;
        throw InputError(fmt::format(R"(this breakpoint needs "{}")", key));
    };
    table.allowOnly({"when", "job", "reason", "level", "at", "ticked"});
    const std::string when = lowerCase(needed("when"));
    breakpoint.kind =
        static_cast<Breakpoint::Kind>(indexOfName("breakpoint", when, kBreakpointNames));
    for (const auto& [key, taken] : {std::pair("job", breakpoint.takesJob()),
                                     {"reason", breakpoint.takesReason()},
                                     {"level", breakpoint.takesLevel()},
                                     {"at", breakpoint.takesTime()}})
        if (!taken && table.find(key, tomlItself))
            throw InputError(fmt::format(R"(a breakpoint on {} takes no "{}")", when, key));

    breakpoint.job = table.find("job", tomlScalarText).value_or("");
    if (breakpoint.takesReason())
        breakpoint.reason = static_cast<WaitReason>(
            indexOfName("reason", lowerCase(needed("reason")), kWaitReasonNames));
    if (breakpoint.takesLevel()) {
        const std::string text = needed("level");
        breakpoint.level = parseNumber(text).value_or(0);
        if (breakpoint.level <= 0 || breakpoint.level > 1)
            throw InputError("level must be a share above 0 and up to 1, such as 0.8, not " +
                             inQuotes(text));
    }
    if (breakpoint.takesTime()) breakpoint.time = secondsFrom("at", needed("at"));
    if (const auto ticked = table.find("ticked", tomlItself)) {
        if (!(*ticked)->is_boolean())
            throw InputError("ticked must be true or false, without quotes");
        stop.ticked = (*ticked)->as_boolean()->get();
    }
    return stop;
}

} // namespace

std::vector<SavedView::Stop> readBreakpoints(const toml::node& list, const Origin& origin) {
    const toml::array* items = list.as_array();
    if (items == nullptr || !(items->empty() || items->is_array_of_tables()))
        throw InputError(origin,
                         R"(breakpoints must be a list of tables, as in [{ when = "failure" }])");
    std::vector<SavedView::Stop> stops;
    for (const toml::node& item : *items) {
        const TomlSection table(*item.as_table(), origin.source, "view.breakpoints");
        stops.push_back(blaming(table.origin(), [&] { return readBreakpoint(table); }));
    }
    return stops;
}

std::string asTomlBreakpoints(std::span<const SavedView::Stop> stops) {
    std::vector<std::string> tables;
    for (const auto& [breakpoint, ticked, origin] : stops) {
        std::string keys =
            "when = " + asTomlString(kBreakpointNames[static_cast<std::size_t>(breakpoint.kind)]);
        if (!breakpoint.job.empty()) keys += ", job = " + asTomlString(breakpoint.job);
        if (breakpoint.takesReason())
            keys += ", reason = " + asTomlString(nameOf(breakpoint.reason));
        if (breakpoint.takesLevel()) keys += fmt::format(", level = {}", breakpoint.level);
        if (breakpoint.takesTime()) keys += ", at = " + exactSeconds(breakpoint.time);
        if (!ticked) keys += ", ticked = false";
        tables.push_back("{ " + keys + " }");
    }
    return fmt::format("[{}]", fmt::join(tables, ", "));
}

} // namespace toroscope
