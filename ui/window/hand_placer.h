#pragma once

#include "core/allocate/bitboard.h"
#include "core/engine/snapshot.h"
#include "core/workload/hand_job.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace toroscope {

class Workspace;

/// The bar that guides the user through placing a job by clicking units. A partition is a product
/// of positions, so each click adds that unit's row, column and layer.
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

signals:
    void activeChanged();

private:
    void activate();
    PositionSets pickedSets() const;
    void refresh();
    QString verdict(const Snapshot& shown, const PartList& taken) const;
    void place();

    Workspace* m_workspace;
    QLabel* m_text;
    QPushButton* m_place;
    std::optional<JobId> m_waiting;
    std::optional<HandJob> m_fresh;
    std::vector<PartId> m_picked;
    std::optional<Placement> m_wired;
};

} // namespace toroscope
