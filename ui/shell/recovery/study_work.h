#pragma once

#include "ui/widgets/unsaved_work.h"

#include <QObject>

namespace toroscope {

class Workspace;

/// The open study, with its branches, events and view, as work that may be unsaved.
class StudyWork : public QObject, public UnsavedWork {
    Q_OBJECT

public:
    /// Goes ahead once the user has saved or given up the study.
    using Guard = std::function<void(const std::function<void()>& proceed)>;

    StudyWork(Workspace* workspace, Guard guard, QObject* window);

    bool isUnsaved() const override;
    WorkDraft draft() const override;
    void afterSaving(const std::function<void()>& proceed) override { m_guard(proceed); }
    void recover(const std::filesystem::path& copy, const WorkLabel& label,
                 const Recovered& done) override;

private:
    void watchView();

    Workspace* m_workspace;
    Guard m_guard;
};

} // namespace toroscope
