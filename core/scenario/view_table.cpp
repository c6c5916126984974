#include "core/scenario/view_table.h"

#include "core/base/text.h"
#include "core/machine/machine.h"
#include "core/scenario/breakpoint_table.h"
#include "core/scenario/lab_scene.h"
#include "core/scenario/toml_section.h"
#include "core/scenario/toml_values.h"
#include "core/scenario/values.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <span>

namespace toroscope {
namespace {

/// Calls `visit(key, member)` for each key, in the order that they are written.
template <typename Visit>
void forEachViewKey(Visit visit) {
    visit("step", &SavedView::step);
    visit("job", &SavedView::job);
    visit("part", &SavedView::part);
    visit("second-node", &SavedView::secondNode);
    visit("line", &SavedView::line);
    visit("camera", &SavedView::camera);
    visit("level", &SavedView::level);
    visit("unfold", &SavedView::unfold);
    visit("explode", &SavedView::explode);
    visit("slice", &SavedView::slice);
    visit("isolate", &SavedView::isolate);
    visit("ring-order", &SavedView::ringOrder);
    visit("free-space", &SavedView::freeSpace);
    visit("weak-spots", &SavedView::weakSpots);
    visit("links", &SavedView::links);
    visit("side-by-side", &SavedView::sideBySide);
    visit("gantt", &SavedView::gantt);
    visit("gantt-times", &SavedView::ganttTimes);
    visit("gantt-rows", &SavedView::ganttRows);
    visit("fragmentation-chart", &SavedView::fragmentationChart);
    visit("panel", &SavedView::panel);
    visit("horizon", &SavedView::horizon);
    visit("breakpoints", &SavedView::breakpoints);
    visit("projection", &SavedView::projection);
    visit("axes", &SavedView::axes);
    visit("flat-blocks", &SavedView::flatBlocks);
    visit("link-load", &SavedView::linkLoad);
    visit("allocation-step", &SavedView::allocationStep);
    visit("slice-node", &SavedView::sliceNode);
    visit("perspective", &SavedView::perspective);
    visit("turn-plane", &SavedView::turnPlane);
    visit("spin", &SavedView::spin);
    visit("rotation", &SavedView::rotation);
    visit("lab", &SavedView::lab);
}

KeyNames viewChoices(SavedView::Preset /*kind*/) {
    return {"isometric", "front", "right", "top", "flat"};
}
KeyNames viewChoices(SavedView::Level /*kind*/) {
    return {"jobs", "layers", "job", "line", "unit"};
}

KeyNames viewChoices(SavedView::Unfold /*kind*/) {
    return {"no", "flat", "rolled"};
}

KeyNames viewChoices(SavedView::Links /*kind*/) {
    return {"all", "held", "selected"};
}
KeyNames viewChoices(SavedView::Panel /*kind*/) {
    return {"details", "decision", "breakpoints", "failures", "compare", "blame"};
}
KeyNames viewChoices(SavedView::Projection /*kind*/) {
    return {"nested", "slice", "collapsed", "rotating"};
}

template <typename Value>
concept ViewChoice = requires(Value value) { viewChoices(value); };

double viewNumber(std::string_view name, const toml::node& node, double least, double most) {
    const std::string text = tomlScalarText(name, node);
    const auto number = parseNumber(text);
    if (!number || *number < least || *number > most)
        throw InputError(fmt::format("{} must be a number from {} to {}, not {}", name, least, most,
                                     inQuotes(text)));
    return *number;
}

/// Reads one value, of whichever type its member has.
struct ViewValueReader {
    std::string_view key;
    const toml::node& node;
    Origin origin;

    void operator()(bool& value) const {
        if (!node.is_boolean())
            throw InputError(fmt::format("{} must be true or false, without quotes", key));
        value = node.as_boolean()->get();
    }
    void operator()(std::size_t& value) const {
        value = integerFrom(key, tomlScalarText(key, node), {0, 1e9});
    }
    void operator()(double& share) const { share = viewNumber(key, node, 0, 1); }
    void operator()(Time& span) const {
        span = secondsFrom(key, tomlScalarText(key, node), {1, kMaxSeconds});
    }

    void operator()(SavedView::Name& name) const {
        name = {tomlScalarText(key, node), origin};
        if (name.text.empty()) throw InputError(fmt::format("{} is empty", key));
    }
    template <ViewChoice Choice>
    void operator()(Choice& value) const {
        value = static_cast<Choice>(
            indexOfName(key, lowerCase(tomlScalarText(key, node)), viewChoices(value)));
    }
    template <typename Value>
    void operator()(std::optional<Value>& value) const {
        (*this)(value.emplace());
    }
    void operator()(std::variant<SavedView::Preset, SavedView::Pose>& camera) const {
        if (node.is_string()) return (*this)(camera.emplace<SavedView::Preset>());
        const toml::array* list = node.as_array();
        if (list == nullptr || list->size() != 6)
            throw InputError(R"(camera must be a name such as "front", or six numbers: )"
                             "[azimuth, elevation, zoom, x, y, z]");
        constexpr double kFar = 1e4;
        camera = SavedView::Pose{viewNumber("the camera's azimuth", (*list)[0], -720, 720),
                                 viewNumber("the camera's elevation", (*list)[1], -90, 90),
                                 viewNumber("the camera's zoom", (*list)[2], 0.001, kFar),
                                 viewNumber("the camera's x", (*list)[3], -kFar, kFar),
                                 viewNumber("the camera's y", (*list)[4], -kFar, kFar),
                                 viewNumber("the camera's z", (*list)[5], -kFar, kFar)};
    }
    template <typename End>
    void operator()(std::pair<End, End>& range) const {
        const toml::array* list = node.as_array();
        const auto end = [&](std::size_t index) {
            if constexpr (std::is_same_v<End, Time>) {
                return secondsFrom(key, tomlScalarText(key, (*list)[index]));
            } else {
                return viewNumber(key, (*list)[index], 0, kMaxUnits);
            }
        };
        if (list != nullptr && list->size() == 2) range = {end(0), end(1)};
        if (range.first >= range.second)
            throw InputError(fmt::format("{} must be two numbers, the smaller first", key));
    }

    void operator()(std::vector<SavedView::Stop>& stops) const {
        stops = readBreakpoints(node, origin);
    }

    void operator()(std::vector<double>& matrix) const {
        const toml::array* list = node.as_array();
        const std::size_t size = list != nullptr ? list->size() : 0;
        const auto side = static_cast<std::size_t>(std::sqrt(size));
        if (side < 3 || side > 8 || side * side != size)
            throw InputError("rotation must list a square matrix of 3 to 8 rows, row by row");
        for (const toml::node& item : *list)
            matrix.push_back(viewNumber("each part of rotation", item, -1, 1));
    }
    void operator()(SavedView::Lab& lab) const {
        if (!node.is_table())
            throw InputError(R"(lab must be a table, such as { tool = "gallery" })");
        for (const auto& [name, value] : *node.as_table()) {
            Origin place = origin;
            place.line = static_cast<int>(value.source().begin.line);
            const auto* truth = value.as_boolean();
            lab[std::string(name.str())] = {truth != nullptr ? fmt::to_string(truth->get())
                                                             : tomlListText(name.str(), value, " "),
                                            place};
        }
        labSceneFrom(lab);
    }
};

struct ViewValueWriter {
    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(std::size_t value) const { return std::to_string(value); }
    std::string operator()(double value) const { return fmt::format("{}", value); }
    std::string operator()(Time span) const { return exactSeconds(span); }
    std::string operator()(const SavedView::Name& name) const { return asTomlString(name.text); }
    template <ViewChoice Choice>
    std::string operator()(Choice value) const {
        return asTomlString(viewChoices(value)[static_cast<std::size_t>(value)]);
    }
    template <typename Value>
    std::string operator()(const std::optional<Value>& value) const {
        return (*this)(value.value());
    }
    std::string operator()(const std::variant<SavedView::Preset, SavedView::Pose>& camera) const {
        if (const auto* preset = std::get_if<SavedView::Preset>(&camera)) return (*this)(*preset);
        return (*this)(std::span<const double>(std::get<SavedView::Pose>(camera)));
    }
    std::string operator()(std::span<const double> numbers) const {
        return fmt::format("[{:.6g}]", fmt::join(numbers, ", "));
    }
    std::string operator()(const std::pair<Time, Time>& range) const {
        return fmt::format("[{}, {}]", exactSeconds(range.first), exactSeconds(range.second));
    }

    std::string operator()(const std::pair<double, double>& range) const {
        return fmt::format("[{}, {}]", range.first, range.second);
    }

    std::string operator()(const std::vector<SavedView::Stop>& stops) const {
        return asTomlBreakpoints(stops);
    }

    std::string operator()(const SavedView::Lab& lab) const {
        std::vector<std::string> pairs;
        for (const auto& [key, value] : lab)
            pairs.push_back(key + " = " + asTomlString(value.text));
        return fmt::format("{{ {} }}", fmt::join(pairs, ", "));
    }
};

} // namespace

std::vector<std::string_view> savedViewKeys() {
    KeyNames keys;
    forEachViewKey([&](std::string_view key, auto /*member*/) { keys.push_back(key); });
    return keys;
}

SavedView readSavedView(const TomlSection& table) {
    SavedView view;
    forEachViewKey([&](std::string_view key, auto member) {
        const auto node = table.find(key, tomlItself);
        if (!node) return;
        const Origin origin = table.originOf(key);
        blaming(origin, [&] { ViewValueReader{key, **node, origin}(view.*member); });
    });
    if (view.step && !table.find("at", tomlItself))
        throw InputError(table.originOf("step"), R"(step counts within an instant, so needs "at")");
    return view;
}

std::string savedViewLines(const SavedView& view) {
    const SavedView defaults;
    std::string text;
    forEachViewKey([&](std::string_view key, auto member) {
        if (view.*member != defaults.*member)
            text += tomlLine(key, ViewValueWriter{}(view.*member));
    });
    return text;
}

} // namespace toroscope
