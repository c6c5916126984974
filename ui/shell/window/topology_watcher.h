#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace toroscope {

class Workspace;

/// Makes the run again when its topology file, or one that it includes, is edited elsewhere.
class TopologyWatcher : public QObject {
public:
    TopologyWatcher(Workspace* workspace, QObject* parent);

private:
    void followSession();
    /// Returns a digest of what the files hold.
    QByteArray watchFiles();
    void reload();

    Workspace* m_workspace;
    QFileSystemWatcher m_watcher;
    QTimer m_pause; ///< an editor saves in several steps
    std::string m_file;
    QByteArray m_digest;
};

} // namespace toroscope
