#include "core/teaching/lesson/student_edits.h"

#include "core/base/number_ranges.h"
#include "core/base/text.h"
#include "core/scenario/values.h"
#include "core/teaching/lesson/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace toroscope {
namespace {

HandPlace deedPlace(std::string text) {
    if (text.find('/') == std::string::npos) {
        std::ranges::replace(text, ',', ' ');
        return nodesFrom("on", text);
    }
    const auto lists = splitAtAny(text, "/");
    if (lists.size() != kAxes) throw InputError("write positions as 0,1/0/0, for x, y and z");
    Orders orders{};
    for (int axis = 0; axis < kAxes; ++axis) {
        for (const std::string_view item : splitAtAny(lists[axis], ","))
            appendPosition(orders, axis, item);
        if (orders[axis].size() == 0) throw InputError("each axis needs a position");
    }
    return orders;
}

std::string deedPlaceText(const HandPlace& place) {
    if (const auto* on = std::get_if<Orders>(&place))
        return fmt::format("{}/{}/{}", fmt::join((*on)[0], ","), fmt::join((*on)[1], ","),
                           fmt::join((*on)[2], ","));
    std::string nodes = nodeRanges(std::get<std::vector<PartId>>(place));
    std::ranges::replace(nodes, ' ', ',');
    return nodes;
}

Event deedEvent(std::span<const LessonWord> words, Time now) {
    const auto refuse = [] {
        throw InputError("write a change as network = torus, or as fail-link x:0,0:2-4 at 60");
    };
    const std::size_t firstKey = words[0].is(entryOf(Action::Defragment).name) ? 1 : 2;
    if (words.size() % 2 != firstKey % 2) refuse();
    const ActionEntry& entry = actionNamed(words[0].text);
    Event event{.at = now + kTick, .action = entry.action};
    if (entry.action != Action::Defragment) {
        event.target = words[1].text;
    } else if (firstKey != 1) {
        refuse();
    }
    for (std::size_t index = firstKey; index < words.size(); index += 2) {
        const std::string& value = words[index + 1].text;
        if (words[index].is("at")) {
            event.at = secondsFrom("at", value);
        } else if (words[index].is("for") && entry.takesDuration) {
            event.duration = secondsFrom("for", value);
        } else if (words[index].is("announced") && entry.isPlanned) {
            event.announced = secondsFrom("announced", value);
        } else if (words[index].is("on") && entry.takesPlace) {
            event.place = deedPlace(value);
        } else {
            refuse();
        }
    }
    if (entry.takesPlace && !event.place)
        throw InputError(fmt::format(
            "{} needs positions, as in: on 0,1/0/0; or nodes, as in: on 0-3,8", entry.name));
    return event;
}

} // namespace

StudentEdits StudentEdits::parse(std::string_view text, Time now) {
    const std::vector<LessonWord> all = lessonWords(text);
    StudentEdits edits;
    for (auto first = all.begin(); first != all.end();) {
        const auto last =
            std::find_if(first, all.end(), [](const LessonWord& word) { return word.is(";"); });
        const std::span words(first, last);
        if (words.size() == 3 && words[1].is("=")) {
            edits.settings.push_back(
                {std::string(settingNamed(words[0].text).name), words[2].text});
        } else if (!words.empty()) {
            edits.events.push_back(deedEvent(words, now));
        }
        first = last == all.end() ? last : last + 1;
    }
    return edits;
}

StudentEdits StudentEdits::between(const Scenario& before, const Scenario& after) {
    StudentEdits edits;
    for (const Setting& setting : settingTable()) {
        const auto given = after.settings.given(setting.name);
        if (given != before.settings.given(setting.name) &&
            after.text(setting.name) != before.text(setting.name))
            edits.settings.push_back({std::string(setting.name), std::string(given.value_or(""))});
    }
    for (std::size_t index = before.events.size(); index < after.events.size(); ++index)
        edits.events.push_back(after.events[index]);
    return edits;
}

std::string StudentEdits::text() const {
    std::vector<std::string> changes;
    changes.reserve(settings.size() + events.size());
    for (const Override& setting : settings)
        changes.push_back(setting.name + " = " + asLessonWord(setting.text));
    for (const Event& event : events) {
        std::string change(entryOf(event.action).name);
        if (event.action != Action::Defragment)
            change += ' ' + asLessonWord(event.job ? event.job->id : event.target);
        if (event.place) change += " on " + deedPlaceText(*event.place);
        change += " at " + exactSeconds(event.at);
        if (event.announced) change += " announced " + exactSeconds(*event.announced);
        changes.push_back(event.duration ? change + " for " + exactSeconds(*event.duration)
                                         : change);
    }
    return fmt::format("{}", fmt::join(changes, "; "));
}

std::vector<std::string_view> StudentEdits::names() const {
    std::vector<std::string_view> all;
    all.reserve(settings.size() + events.size());
    for (const Override& setting : settings)
        all.emplace_back(setting.name);
    for (const Event& event : events)
        all.push_back(entryOf(event.action).name);
    return all;
}

void StudentEdits::applyTo(Study& study) const {
    study.shown = study.fork("your change");
    Scenario& scenario = study.scenario();
    for (const Override& setting : settings) {
        if (setting.text.empty()) {
            scenario.settings.unset(setting.name);
        } else {
            scenario.apply(std::span(&setting, 1));
        }
    }
    for (const Event& event : events) {
        checkDeedName(entryOf(event.action).name);
        scenario.events.push_back(event);
        study.view.step.reset();
        study.at = std::max(study.at.value_or(Time{}), event.at);
    }
}

void checkDeedName(std::string_view name) {
    // An answer must not name a file for whoever marks it to read.
    std::vector<std::string_view> names;
    for (const Setting& setting : settingTable())
        if (setting.kind != SettingKind::Path) names.push_back(setting.name);
    for (const ActionEntry& entry : actions())
        if (!entry.takesJob) names.push_back(entry.name);
    if (name == "workload" || name == "submit-job")
        throw InputError(fmt::format("a question cannot allow {}", name));
    indexOfName("setting or action", name, names);
}

} // namespace toroscope
