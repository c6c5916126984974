#include "core/scenario/settings.h"

#include "core/base/text.h"
#include "core/scenario/values.h"

#include <algorithm>

namespace toroscope {

std::vector<std::string_view> settingNames() {
    std::vector<std::string_view> names;
    for (const Setting& setting : settingTable())
        names.push_back(setting.name);
    return names;
}

const Setting* findSetting(std::string_view name) {
    const auto table = settingTable();
    const auto setting = std::ranges::find(table, name, &Setting::name);
    return setting == table.end() ? nullptr : &*setting;
}

const Setting& settingNamed(std::string_view name) {
    if (const Setting* setting = findSetting(name)) return *setting;
    throw InputError(unknownName("setting", name, settingNames()));
}

void Settings::set(std::string_view name, std::string_view text, const Origin& origin) {
    blaming(origin, [&] {
        const Setting& setting = settingNamed(name);
        m_values.insert_or_assign(setting.name, Value{standardText(setting, text), origin});
    });
}

void Settings::unset(std::string_view name) {
    m_values.erase(settingNamed(name).name);
}

std::optional<std::string_view> Settings::given(std::string_view name) const {
    const auto value = m_values.find(settingNamed(name).name);
    if (value == m_values.end()) return std::nullopt;
    return value->second.text;
}

Origin Settings::originOf(std::string_view name) const {
    const auto value = m_values.find(settingNamed(name).name);
    return value == m_values.end() ? Origin{} : value->second.origin;
}

} // namespace toroscope
