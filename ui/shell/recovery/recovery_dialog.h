#pragma once

#include "ui/shell/recovery/copy_file.h"
#include "ui/widgets/qt_classes.h"

#include <QDialog>

namespace toroscope {

/// Offers the copies that crashes have left. It has them until it closes, and then leaves the rest
/// for another time.
class RecoveryDialog : public QDialog {
    Q_OBJECT

public:
    RecoveryDialog(std::vector<CopyFilePtr> copies, QWidget* window);

    void showOpening();
    /// The copy leaves the list, unless there was a problem.
    void showOutcome(const CopyFilePtr& copy, const std::optional<QString>& problem);
    void done(int result) override;

signals:
    void recoveryWanted(const toroscope::CopyFilePtr& copy);

private:
    CopyFilePtr current() const;
    void drop(const CopyFilePtr& copy);
    void describeCurrent();
    void setOpening(bool opening);

    std::vector<CopyFilePtr> m_copies; ///< by row
    QTreeWidget* m_list;
    QLabel* m_note;
    QPushButton* m_recover = nullptr;
    QPushButton* m_discard = nullptr;
};

} // namespace toroscope
