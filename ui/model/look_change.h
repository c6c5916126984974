#pragma once

#include <QPalette>

#include <functional>

class QObject;

// The look, and with it the size of the type, changes while the program runs. What is painted from
// `colours()`, or takes a role of the application's palette, follows by itself. Whatever keeps a
// colour or a size of the font must be made again. All of this belongs to the GUI thread.

namespace toroscope {

// For `setForegroundRole`. A style sheet has the second as palette(bright-text).
inline constexpr QPalette::ColorRole kMutedRole = QPalette::PlaceholderText;
inline constexpr QPalette::ColorRole kFailureRole = QPalette::BrightText;

/// Calls `remake` after each change, for as long as `owner` lives.
void onLookChange(QObject* owner, std::function<void()> remake);
/// The same, and now as well.
void followLook(QObject* owner, std::function<void()> make);

/// For the theme, once the colours, the palette and the font are all the new ones.
void announceLookChange();

} // namespace toroscope
