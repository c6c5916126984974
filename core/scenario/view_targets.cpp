#include "core/scenario/view_targets.h"

#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/scenario/part_targets.h"

#include <fmt/format.h>

#include <algorithm>

namespace toroscope {
namespace {

PartId onlyPartOf(const PartList& parts, std::string_view name) {
    const std::vector<PartId> ids = parts.ids();
    if (ids.size() != 1) throw InputError(inQuotes(name) + " is several parts; name one");
    return ids.front();
}

PartId viewedPart(const Machine& machine, const std::string& name) {
    if (namesItsHosts(machine))
        return onlyPartOf(targetUnitsOrSwitches(machine, nullptr, name), name);
    if (name.find('-') == std::string::npos) return onlyPartOf(machine.unitsNamed(name), name);
    // A crossbar's links can be selected, though they are no target for a failure.
    for (const PartId part : machine.allParts().ids())
        if (!machine.canFail(part) && machine.partName(part) == name) return part;
    return onlyPartOf(machine.linksNamed(name), name);
}

PartId viewedNode(const Machine& machine, const std::string& name) {
    if (!machine.grid()) throw InputError("only a grid has nodes");
    return onlyPartOf(machine.unitsNamed(name), name);
}

LineId viewedLine(const Machine& machine, const std::string& name) {
    if (!machine.lines()) throw InputError("only a switched machine has lines");
    for (int axis = 0; axis < kAxes; ++axis)
        for (const LineId line : machine.lines()->along(axis))
            if (lineName(line) == name) return line;
    throw InputError(fmt::format("this {} machine has no line {}; name one as x:0,0",
                                 dimsText(machine.dims()), inQuotes(name)));
}

std::pair<int, int> viewedSlice(const Machine& machine, const std::string& name) {
    if (!machine.lines()) throw InputError("slice is for switched machines; a grid has slice-node");
    for (int axis = 0; axis < kAxes; ++axis)
        for (int position = 0; position < machine.dims()[axis]; ++position)
            if (planeName(axis, position) == name) return {axis, position};
    throw InputError(fmt::format("this {} machine has no slice {}; name one as z=0",
                                 dimsText(machine.dims()), inQuotes(name)));
}

std::vector<int> viewedAxes(const Machine& machine, const std::string& letters) {
    if (!machine.grid()) throw InputError("only a grid has axes to arrange");
    std::vector<int> axes;
    for (const char letter : letters) {
        const std::size_t axis = kAxisNames.find(letter);
        if (axis >= machine.dims().size() || machine.dims()[axis] == 1)
            throw InputError(fmt::format("this {} machine has no axis {} longer than 1",
                                         dimsText(machine.dims()), inQuotes({&letter, 1})));
        if (std::ranges::count(axes, axis) > 0)
            throw InputError(fmt::format("axis {} is named twice", letter));
        axes.push_back(static_cast<int>(axis));
    }
    return axes;
}

std::vector<int> viewedAxisOrder(const Machine& machine, const std::string& letters) {
    std::vector<int> axes = viewedAxes(machine, letters);
    for (int axis = 0; axis < std::ssize(machine.dims()); ++axis)
        if (machine.dims()[axis] > 1 && std::ranges::count(axes, axis) == 0) axes.push_back(axis);
    return axes;
}

std::array<int, 2> viewedPlane(const Machine& machine, const std::string& letters) {
    const std::vector<int> axes = viewedAxes(machine, letters);
    if (axes.size() != 2) throw InputError(R"(turn-plane is two axes, as in "xw")");
    return {axes[0], axes[1]};
}

} // namespace

ViewTargets findViewTargets(const SavedView& view, const Machine& machine,
                            const Workload& workload) {
    ViewTargets targets;
    const auto find = [&](auto& target, const SavedView::Name& name, auto lookUp) {
        try {
            if (!name.text.empty()) target = lookUp(machine, name.text);
        } catch (const InputError& error) {
            targets.misfits.emplace_back(name.origin, error.cause());
        }
    };
    const auto viewedJob = [&](const Machine& /*machine*/, const std::string& name) {
        if (const auto job = workload.find(name)) return *job;
        throw InputError("the run has no job " + inQuotes(name));
    };
    find(targets.job, view.job, viewedJob);
    for (const SavedView::Stop& stop : view.breakpoints) {
        std::optional<JobId> job;
        find(job, {stop.breakpoint.job, stop.origin}, viewedJob);
        if (job || stop.breakpoint.job.empty()) targets.breakpoints.push_back(stop);
    }
    find(targets.part, view.part, viewedPart);
    find(targets.secondNode, view.secondNode, [&](const Machine& grid, const std::string& name) {
        if (!targets.part || !grid.isUnit(*targets.part))
            throw InputError(R"(second-node ends a route, so "part" must name its first node)");
        return viewedNode(grid, name);
    });
    find(targets.line, view.line, viewedLine);
    find(targets.slice, view.slice, viewedSlice);
    find(targets.sliceNode, view.sliceNode, viewedNode);
    find(targets.axes, view.axes, viewedAxisOrder);
    find(targets.turnPlane, view.turnPlane, viewedPlane);
    return targets;
}

} // namespace toroscope
