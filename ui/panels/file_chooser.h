#pragma once

#include <QString>

#include <functional>

class QWidget;

// These return at once, and call back only if a file is chosen.

namespace toroscope {

using FileChosen = std::function<void(const QString& path)>;

void chooseFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                      FileChosen chosen);
/// A name that is typed without an extension gets that of `suggestion`.
void chooseFileToSave(QWidget* parent, const QString& title, const QString& suggestion,
                      const QString& filter, FileChosen chosen);

} // namespace toroscope
