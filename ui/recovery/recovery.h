#pragma once

#include "ui/recovery/copy_file.h"

#include <QObject>
#include <QPointer>

#include <map>

namespace toroscope {

class CopyKeeper;
class MainWindow;
class RecoveryDialog;

/// Keeps copies of a window's unsaved work, and offers those that crashes have left. No copy is
/// opened unasked, so none can keep the program from starting.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(MainWindow* window, QString folder);

    /// In the user's data folder.
    static QString usualFolder();
    /// False if there is nothing to offer.
    bool offer();

private:
    void addCommandToFileMenu();
    void keepCopies();
    void warnOnce(const QString& cause);
    CopyKeeper& reveal(WorkKind kind);
    void recover(const CopyFilePtr& copy);
    void takeUp(const CopyFilePtr& copy, const WorkLabel& label, CopyKeeper& keeper);
    void conclude(const CopyFilePtr& copy, const std::optional<QString>& cause);

    MainWindow* m_window;
    QString m_folder;
    std::map<WorkKind, CopyKeeper*> m_keepers;
    QPointer<RecoveryDialog> m_dialog;
    CopyFilePtr m_opening;
    bool m_hasWarned = false;
};

} // namespace toroscope
