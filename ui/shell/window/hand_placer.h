#pragma once

#include "core/engine/snapshot.h"
#include "core/machine/switched/bitboard.h"
#include "core/workload/hand_job.h"
#include "ui/model/unit_picker.h"
#include "ui/widgets/qt_classes.h"

#include <QFrame>

namespace toroscope {

class Workspace;

/// The bar that guides the user through placing a job by clicking units.
class HandPlacer : public QFrame {
    Q_OBJECT

public:
    explicit HandPlacer(Workspace* workspace, QWidget* parent = nullptr);

    void begin(JobId waiting);
    /// For a job that will have whatever shape is clicked.
    void begin(const HandJob& fresh);
    void end();
    bool isActive() const { return m_waiting || m_fresh; }
    /// Toggles a unit; with Shift, adds the whole box from the last one.
    void pick(PartId part, Qt::KeyboardModifiers modifiers);
    void placeOnEnterIn(QWidget* view);

signals:
    void activeChanged();

private:
    void activate();
    void refresh();
    void place();

    Workspace* m_workspace;
    QLabel* m_text;
    QPushButton* m_place;
    std::optional<JobId> m_waiting;
    std::optional<HandJob> m_fresh;
    UnitPicker m_picker;
    std::optional<Placement> m_wired;
};

} // namespace toroscope
