#pragma once

#include <QStringList>

class QMenu;

namespace toroscope {

/// Marks a different letter or digit in each text that has none yet, an initial if it can.
QStringList withMnemonics(const QStringList& texts);
/// Gives its items mnemonics until it closes. Their texts are also those of buttons, and change.
void lendMnemonics(QMenu& menu);

} // namespace toroscope
