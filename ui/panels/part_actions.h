#pragma once

#include "core/engine/run_setup.h"
#include "ui/widgets/qt_classes.h"

#include <QString>
#include <initializer_list>
#include <utility>

namespace toroscope {

/// Fills the box with those of the actions that the machine has parts for, and keeps the choice if
/// it can. In a text, "%1" stands for the parts, as in "Fail switches". It sends no signal.
void offerPartActions(QComboBox& box, const Machine& machine,
                      std::initializer_list<std::pair<Action, const char*>> actions);

/// A target to show as an example, such as "c0/h0".
QString exampleTarget(const Machine& machine, Action action);
/// Every form that a target may take, for a tooltip.
QString targetHelp(const Machine& machine, Action action);

} // namespace toroscope
