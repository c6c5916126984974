#include "ui/shell/window/topology_watcher.h"

#include "core/machine/slurm/topology_file.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"

#include <QCryptographicHash>
#include <QFile>
#include <utility>

namespace toroscope {

TopologyWatcher::TopologyWatcher(Workspace* workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(300));
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, &TopologyWatcher::reload);
    connect(&workspace->session, &Session::changed, this, &TopologyWatcher::followSession);
}

void TopologyWatcher::followSession() {
    const std::string file = m_workspace->session.scenario().text("topology-file");
    if (std::exchange(m_file, file) != file || m_watcher.files().empty()) m_digest = watchFiles();
}

// Afresh each time, since a file that an editor has replaced is watched no longer.
QByteArray TopologyWatcher::watchFiles() {
    if (!m_watcher.files().empty()) m_watcher.removePaths(m_watcher.files());
    if (std::error_code missing; !std::filesystem::is_regular_file(m_file, missing)) return {};
    std::vector<std::filesystem::path> paths = includedTopologyFiles(m_file);
    paths.emplace_back(m_file);
    QCryptographicHash digest(QCryptographicHash::Sha1);
    for (const std::filesystem::path& path : paths) {
        QFile file(pathText(path));
        if (std::error_code missing;
            !std::filesystem::is_regular_file(path, missing) || !file.open(QIODevice::ReadOnly))
            continue;
        digest.addData(&file);
        m_watcher.addPath(file.fileName());
    }
    return digest.result();
}

void TopologyWatcher::reload() {
    const QByteArray digest = watchFiles();
    if (std::exchange(m_digest, digest) == digest || digest.isEmpty()) return;
    emit m_workspace->notice("The topology file has changed, so it is read again.");
    m_workspace->session.rerun({});
}

} // namespace toroscope
