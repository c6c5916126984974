#include "ui/panels/import/swf_export.h"

#include "core/base/files.h"
#include "core/report/swf_out.h"
#include "ui/model/background.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/file_chooser.h"

#include <QDir>
#include <QFileInfo>
#include <QWidget>

namespace toroscope {

SwfExport::SwfExport(Workspace* workspace, QWidget* window)
    : QObject(window), m_workspace(workspace), m_window(window),
      m_background(new Background(this)) {}

void SwfExport::begin() {
    if (!m_workspace->run.shown()) return;
    const Session& session = m_workspace->session;
    const QFileInfo source(session.source().empty() ? session.name() : pathText(session.source()));
    chooseFileToSave(
        m_window, "Export the workload", source.dir().filePath(source.baseName() + "-jobs.swf"),
        "Standard Workload Format (*.swf)", [this](const QString& name) { write(name); });
}

void SwfExport::write(const QString& name) {
    const std::filesystem::path path = pathOf(name);
    m_background->run(
        [setup = m_workspace->run.shown()->setup, path](const std::stop_token&) {
            try {
                writeAtomically(path, workloadAsSwf(*setup));
                return QString();
            } catch (const InputError& error) {
                return qText(error.what());
            }
        },
        [this, name](const QString& refusal) {
            if (refusal.isEmpty()) {
                emit m_workspace->notice("Saved " + name);
            } else {
                emit m_workspace->session.refused(refusal);
            }
        });
}

} // namespace toroscope
