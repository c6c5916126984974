#include "ui/panels/what_if/repeat_branches.h"

#include "ui/model/workspace.h"

#include <string>

namespace toroscope {

void openRepeat(Workspace& workspace, Branch a, Branch b, const Effects::Repeat& repeat,
                bool keepsTimes) {
    const std::string number = std::to_string(repeat.number);
    const auto add = [&](Study& study, Branch& side) {
        if (!keepsTimes) {
            side.scenario.settings.set("repeat", number);
            side.scenario.settings.set("repeat-from", exactSeconds(repeat.from));
        }
        const std::size_t index = study.fork("Repeat " + number + ": " + side.name);
        study.branches[index].scenario = side.scenario;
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
