#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace toroscope {

/// Save, Discard or Cancel. It returns at once.
void askWhetherToSave(QWidget* window, const QString& question, const std::function<void()>& save,
                      const std::function<void()>& discard);

} // namespace toroscope
