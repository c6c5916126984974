#pragma once

#include "ui/widgets/qt_classes.h"

#include <QString>

namespace toroscope {

/// The folder of README.md and docs, for a program that is installed in `programFolder` or was
/// built there. Empty if there is none.
QString manualFolderFor(const QString& programFolder);
/// Opens the manual in that folder at its first page, or says that it is missing and returns null.
QWidget* showManual(QWidget* window, const QString& folder);

} // namespace toroscope
