#pragma once

#include "core/engine/snapshot.h"
#include "core/workload/hand_job.h"
#include "ui/widgets/qt_classes.h"

#include <QDialog>

namespace toroscope {

class Background;

/// Asks for a new job, and says where it would go now. It deletes itself when closed.
class SubmitDialog : public QDialog {
    Q_OBJECT

public:
    SubmitDialog(const Snapshot& shown, const std::string& freshId, QWidget* parent);

    /// For a run that moves on under the dialog.
    void follow(const Snapshot& shown);
    void accept() override;

signals:
    /// With `byHand`, the job has no size yet: the user is to click its units.
    void submitted(const toroscope::HandJob& job, bool byHand);

private:
    void offerWirings();
    HandJob job() const;
    /// Its size or shape, and all else that decides where it goes. Throws InputError.
    void readNeed(HandJob& job) const;
    void tellWhere();

    RunSetupPtr m_setup;
    PartSet m_available;
    Background* m_placer;
    QLineEdit* m_id;
    QLineEdit* m_size;
    QComboBox* m_topology;
    QLineEdit* m_hosts;
    QLineEdit* m_segment;
    QDoubleSpinBox* m_run;
    QDoubleSpinBox* m_estimate;
    QComboBox* m_user;
    QComboBox* m_queue;
    QLineEdit* m_priority;
    QCheckBox* m_byHand;
    QLabel* m_where;
    QLabel* m_problem;
};

} // namespace toroscope
