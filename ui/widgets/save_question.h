#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace toroscope {

/// Save, Discard or Cancel. It returns at once. With nothing `unsaved`, it discards without asking.
void askWhetherToSave(bool unsaved, QWidget* window, const QString& question,
                      const std::function<void()>& save, const std::function<void()>& discard);
/// Remove or Cancel, for what no undo brings back. It returns at once.
void askWhetherToRemove(QWidget* window, const QString& question,
                        const std::function<void()>& remove);

} // namespace toroscope
