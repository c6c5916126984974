#include "ui/panels/what_if/repeat_branches.h"

#include "core/scenario/redraw.h"
#include "ui/model/workspace.h"

#include <string>

namespace toroscope {

void openRepeat(Workspace& workspace, const Branch& a, const Branch& b,
                const Effects::Repeat& repeat, Variation variation) {
    const std::string prefix = "Repeat " + std::to_string(repeat.number) + ": ";
    const auto add = [&](Study& study, const Branch& side) {
        const std::size_t index = study.fork(prefix + side.name);
        study.branches[index].scenario =
            asInRepeat(side.scenario, variation, repeat.number, repeat.from);
        return index;
    };
    emit workspace.bothMachinesWanted();
    workspace.session.edit("opening of a repeat",
                           [&](Study& study) {
                               study.beside = add(study, a);
                               study.shown = add(study, b);
                           },
                           {.at = repeat.from, .play = false});
}

bool isRepeat(const Scenario& scenario) {
    return scenario.settings.isSet("repeat");
}

} // namespace toroscope
