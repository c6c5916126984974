#pragma once

#include "ui/shell/recovery/copy_file.h"

#include <QObject>
#include <QThreadPool>
#include <QTimer>

namespace toroscope {

/// Keeps a copy of one piece of work for as long as it is unsaved. The disk is left to a thread.
class CopyKeeper : public QObject {
    Q_OBJECT

public:
    CopyKeeper(UnsavedWork* work, const QString& folder, QObject* parent);

    UnsavedWork& work() const { return *m_work; }
    /// The copy that the work was recovered from. It goes once there is a newer one.
    void supersede(CopyFilePtr copy);
    /// For a clean exit. The files have gone when it returns.
    void finish();

signals:
    void failed(const QString& cause);

private:
    /// What only the thread touches.
    struct Files {
        CopyFilePtr own;
        std::vector<CopyFilePtr> superseded;
        WorkLabel label; ///< as last written, like the text
        std::string text;

        void write(const WorkDraft& draft);
        void discardSuperseded();
        void discardAll();
    };

    void followChange();
    void write();
    void discard();

    UnsavedWork* m_work;
    QTimer m_soon;
    bool m_mayHaveFiles = false;
    bool m_finished = false;
    Files m_files;
    QThreadPool m_thread; ///< last, so that it ends first
};

} // namespace toroscope
