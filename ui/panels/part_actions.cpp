#include "ui/panels/part_actions.h"

#include "core/machine/group_text.h"
#include "core/machine/slots.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"

#include <QComboBox>
#include <algorithm>

namespace toroscope {

void offerPartActions(QComboBox& box, const Machine& machine,
                      std::initializer_list<std::pair<Action, const char*>> actions) {
    const QSignalBlocker notTheUser(box);
    const QVariant chosen = box.currentData();
    const QString links = qText(linksWord(machine));
    const QString units = hasSlots(machine) ? "nodes" : qText(pluralOf(machine.unitNoun()));
    box.clear();
    box.setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const auto& [action, text] : actions)
        if (!actsOnLinks(action) || machine.linksCanFail())
            box.addItem(QString(text).replace("%1", actsOnLinks(action) ? links : units),
                        static_cast<int>(action));
    box.setCurrentIndex(std::max(box.findData(chosen), 0));
}

QString exampleTarget(const Machine& machine, Action action) {
    if (actsOnLinks(action))
        return qText(machine.partName(machine.allParts().ids()[machine.unitCount()]));
    return qText(machine.unitsPerHost() > 1 ? machine.groupsAround(0).front().name
                                            : machine.partName(0));
}

QString targetHelp(const Machine& machine, Action action) {
    const QString forms = qText(machine.targetForms());
    if (namesItsHosts(machine) || !machine.groups().empty())
        return forms + "\nAlso all; or several, with spaces between";
    return forms + "\nAlso all; a range, such as " +
           (actsOnLinks(action) ? "x=0-1" : qText("0-1" + machine.partName(0).substr(1))) +
           "; several, with spaces between; and in a replay, hosts such as nid[001-016]";
}

} // namespace toroscope
