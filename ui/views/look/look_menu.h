#pragma once

#include "ui/model/palette.h"
#include "ui/widgets/qt_classes.h"

#include <string_view>

namespace toroscope {

struct LookEntry {
    Look look;
    std::string_view name; ///< on the command line, and in the user's settings
    const char* title;
    const char* tip;
};

/// In the order of Look.
inline constexpr std::array<LookEntry, 3> kLooks{{
    {Look::Light, "light", "Light", "Dark on white, as for paper"},
    {Look::Dark, "dark", "Dark", "Light on near black"},
    {Look::Projector, "projector", "Projector",
     "For a lit room: black on pure white, heavier lines and larger type"},
}};

/// Throws InputError.
Look lookNamed(std::string_view name);
/// The one that the user last chose from the menu, or else the desktop's.
Look rememberedLook();

/// Adds the submenu of looks to `menu`. A choice is remembered.
void addLookMenu(QMenu* menu);

} // namespace toroscope
