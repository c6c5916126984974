#pragma once

#include "ui/shell/recovery/copy_file.h"
#include "ui/widgets/qt_classes.h"

#include <QObject>
#include <QPointer>

#include <functional>
#include <map>

namespace toroscope {

class CopyKeeper;
class RecoveryDialog;
class Workspace;

/// Keeps copies of a window's unsaved work, and offers those that crashes have left. No copy is
/// opened unasked, so none can keep the program from starting.
class Recovery : public QObject {
    Q_OBJECT

public:
    /// `reveal` shows the part that holds a kind of work, which must then be given to keepCopiesOf.
    Recovery(Workspace* workspace, QWidget* window, QString folder,
             std::function<void(WorkKind)> reveal);

    /// In the user's data folder.
    static QString usualFolder();
    /// False if there is nothing to offer.
    bool offer();
    void keepCopiesOf(UnsavedWork* work);
    /// For a clean exit.
    void finish();

private:
    void warnOnce(const QString& cause);
    void recover(const CopyFilePtr& copy);
    void takeUp(const CopyFilePtr& copy, const WorkLabel& label, CopyKeeper& keeper);
    void conclude(const CopyFilePtr& copy, const std::optional<QString>& cause);

    Workspace* m_workspace;
    QWidget* m_window;
    QString m_folder;
    std::function<void(WorkKind)> m_reveal;
    std::map<WorkKind, CopyKeeper*> m_keepers;
    QPointer<RecoveryDialog> m_dialog;
    CopyFilePtr m_opening;
    bool m_hasWarned = false;
};

} // namespace toroscope
