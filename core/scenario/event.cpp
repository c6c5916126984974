#include "core/scenario/event.h"

#include "core/base/text.h"

#include <algorithm>

namespace toroscope {
namespace {

constexpr std::array kActionTable{
    ActionEntry{"submit-job", Action::SubmitJob, true, false, false},
    ActionEntry{"place-job", Action::PlaceJob, false, true, true},
    ActionEntry{"overrule-job", Action::OverruleJob, false, true, true},
    ActionEntry{"kill-job", Action::KillJob, false, true, false},
};

} // namespace

std::span<const ActionEntry> actions() {
    return kActionTable;
}

const ActionEntry& entryOf(Action action) {
    return *std::ranges::find(kActionTable, action, &ActionEntry::action);
}

const ActionEntry& actionNamed(std::string_view name) {
    std::vector<std::string_view> names;
    for (const ActionEntry& entry : kActionTable) {
        if (entry.name == name) return entry;
        names.push_back(entry.name);
    }
    throw InputError(unknownName("action", name, names));
}

} // namespace toroscope
