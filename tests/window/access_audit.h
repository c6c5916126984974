#pragma once

#include <Qt>

#include <set>
#include <string>
#include <vector>

class QWidget;

namespace toroscope::test {

/// What in an active window would stop someone with no mouse, or no sight of it: a control with no
/// name or that Tab misses, a trap for Tab, and keys or mnemonics that are given twice.
std::set<std::string> accessFaultsOf(QWidget& window);
/// The controls that Tab visits, from the focus and once round.
std::vector<QWidget*> tabRound(Qt::KeyboardModifiers modifiers = {});

} // namespace toroscope::test
