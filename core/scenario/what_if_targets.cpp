#include "core/scenario/what_if_targets.h"

#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/machine/switched/lines.h"
#include "core/scenario/part_event.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

namespace toroscope {
namespace {

struct TargetKind {
    std::string name;
    std::function<std::vector<std::string>()> targets;
};

std::vector<std::string> namesOfParts(const Machine& machine, bool links) {
    std::vector<std::string> names;
    for (const PartId part : machine.allParts().ids())
        if (machine.isUnit(part) != links) names.push_back(machine.partName(part));
    return names;
}

std::vector<std::string> namesOfPlanes(const Machine& machine, const std::vector<int>& axes) {
    std::vector<std::string> names;
    for (const int axis : axes)
        for (int position = 0; position < machine.dims()[axis]; ++position)
            names.push_back(planeName(axis, position));
    return names;
}

std::vector<std::string> namesOfLines(const Lines& lines, const std::vector<int>& axes) {
    std::vector<std::string> names;
    for (const int axis : axes)
        for (const LineId line : lines.along(axis))
            names.push_back(lineName(line));
    return names;
}

std::vector<TargetKind> kindsOfTarget(const Machine& machine, Action action) {
    const bool links = actsOnLinks(action);
    if (links && !machine.linksCanFail()) return {};
    std::vector<TargetKind> kinds;
    std::vector<int> axes;
    for (int axis = 0; machine.hasTopology() && axis < std::ssize(machine.dims()); ++axis)
        if (machine.dims()[axis] > 1) axes.push_back(axis);
    if (axes.size() > 1) {
        for (const int axis : axes)
            kinds.push_back({fmt::format("each-{}-plane", axisName(axis)),
                             [&machine, axis] { return namesOfPlanes(machine, {axis}); }});
        kinds.push_back({"each-plane", [&machine, axes] { return namesOfPlanes(machine, axes); }});
        if (const Lines* lines = machine.lines())
            kinds.push_back({"each-line", [=] { return namesOfLines(*lines, axes); }});
    }
    kinds.push_back({links ? "each-link" : "each-unit",
                     [&machine, links] { return namesOfParts(machine, links); }});
    return kinds;
}

} // namespace

std::vector<std::string> targetKinds(const Machine& machine, Action action) {
    std::vector<std::string> names;
    for (const TargetKind& kind : kindsOfTarget(machine, action))
        names.push_back(kind.name);
    return names;
}

bool canHappenWhenever(Action action) {
    return entryOf(action).takesDuration;
}

std::vector<TimedEvent> eventsOnTargets(const RunSetup& setup, Event model,
                                        std::span<const std::string> targets) {
    constexpr std::size_t kMostTargets = 20'000;
    const std::vector<TargetKind> kinds = kindsOfTarget(*setup.machine, model.action);
    std::vector<std::string> names;
    for (const std::string& target : targets) {
        const std::string word = lowerCase(trimmed(target));
        if (word.starts_with("each-") && !kinds.empty()) {
            const TargetKind& kind = kinds[blaming(model.origin, [&] {
                return indexOfName("kind of target", word, kinds, &TargetKind::name);
            })];
            std::ranges::move(kind.targets(), std::back_inserter(names));
        } else {
            names.push_back(target);
        }
        if (names.size() > kMostTargets)
            throw InputError(model.origin,
                             fmt::format("that makes {} targets, and the limit is {}",
                                         withCommas(std::ssize(names)), withCommas(kMostTargets)));
    }
    std::vector<TimedEvent> events;
    std::set<std::string_view> seen;
    for (const std::string& name : names) {
        if (!seen.insert(name).second) continue;
        model.target = name;
        events.push_back(timedEventOf(model, setup));
    }
    return events;
}

} // namespace toroscope
