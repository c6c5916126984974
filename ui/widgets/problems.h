#pragma once

#include "core/base/files.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/file_chooser.h"

namespace toroscope {

/// Puts what it is given in the window's banner.
inline auto problemTeller(Workspace* workspace) {
    return [workspace](const QString& problem) { emit workspace->problem(problem); };
}

/// Returns false if `work` throws InputError, and then tells the user why.
inline bool tryOrTell(Workspace* workspace, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const InputError& error) {
        emit workspace->problem(qText(error.what()));
        return false;
    }
}

/// Asks for a file, writes it, and says how that went.
inline void offerCsv(QWidget* parent, Workspace* workspace, const QString& title,
                     const QString& suggestion, const std::string& csv) {
    chooseFileToSave(parent, title, suggestion, "CSV (*.csv)", [=](const QString& path) {
        if (tryOrTell(workspace, [&] { writeAtomically(pathOf(path), csv); }))
            emit workspace->notice("Saved " + path);
    });
}

} // namespace toroscope
