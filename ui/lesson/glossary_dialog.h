#pragma once

#include <QString>

class QWidget;

namespace toroscope {

/// Opens the window's one glossary, at `term` if there is one.
void showGlossary(QWidget* window, const QString& term = {});

} // namespace toroscope
