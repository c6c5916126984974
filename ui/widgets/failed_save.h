#pragma once

#include "core/base/input_error.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/message_box.h"

namespace toroscope {

/// For a widget that has no workspace, and so no banner, to tell.
inline void showFailedSave(QWidget* parent, const QString& title, const InputError& error) {
    auto* box =
        plainMessageBox(QMessageBox::Warning, title, qText(error.what()), QMessageBox::Ok, parent);
    box->open();
}

} // namespace toroscope
