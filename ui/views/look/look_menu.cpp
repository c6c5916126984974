#include "ui/views/look/look_menu.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/views/look/theme.h"
#include "ui/widgets/actions.h"

#include <QActionGroup>
#include <QSettings>

#include <algorithm>

namespace toroscope {
namespace {

constexpr auto kLookKey = "look";

} // namespace

Look lookNamed(std::string_view name) {
    const auto found = std::ranges::find(kLooks, name, &LookEntry::name);
    if (found != kLooks.end()) return found->look;
    std::vector<std::string_view> names(kLooks.size());
    std::ranges::transform(kLooks, names.begin(), &LookEntry::name);
    throw InputError(unknownName("look", name, names));
}

Look rememberedLook() {
    const std::string name = QSettings().value(kLookKey).toString().toStdString();
    const auto found = std::ranges::find(kLooks, name, &LookEntry::name);
    return found != kLooks.end() ? found->look : desktopLook();
}

void addLookMenu(QMenu* menu) {
    QMenu* looks = menu->addMenu("&Look");
    looks->setObjectName("looks");
    looks->setToolTipsVisible(true);
    auto* group = new QActionGroup(looks);
    for (const LookEntry& entry : kLooks) {
        const auto choose = [entry] {
            setLook(entry.look);
            QSettings().setValue(kLookKey, qText(entry.name));
        };
        QAction* action =
            addCommand(looks, "look " + qText(entry.name), entry.title, {}, choose, entry.tip);
        action->setCheckable(true);
        group->addAction(action);
    }
    followLook(group,
               [group] { group->actions().at(static_cast<int>(presentLook()))->setChecked(true); });
}

} // namespace toroscope
