#pragma once

#include "core/studies/experiment/experiment.h"
#include "ui/widgets/qt_classes.h"

#include <QString>

#include <functional>
#include <memory>

namespace toroscope {

struct ProgramCommand;

/// The command and its folder as rich text, every character as it is.
QString commandHtml(const ProgramCommand& command);

/// Whether the user has agreed to every command that the experiment would run. If not, this asks,
/// and calls `agreed` after a yes.
bool confirmCommands(QWidget* parent, const std::shared_ptr<ProgramHost>& host,
                     const sweep::Experiment& experiment, std::function<void()> agreed);

} // namespace toroscope
