#pragma once

#include "core/analysis/whatif/impact.h"
#include "ui/model/heat_map.h"
#include "ui/widgets/qt_classes.h"

#include <QObject>

namespace toroscope {

class Background;
class MachineArea;
class Workspace;

/// The commands for breaking things, and for seeing beforehand what that would do.
class FailureTools : public QObject {
    Q_OBJECT

public:
    FailureTools(Workspace* workspace, QMenu* menu, MachineArea* area);

    QAction* weakSpots() const { return m_weakSpots; }
    /// For the Failures panel to show as buttons.
    QList<QAction*> buttons() const {
        return {m_breakTool, m_weakSpots, m_weakness, m_designer, m_whenever};
    }
    /// Those that say what a failure would do, without one.
    QList<QAction*> forecasts() const { return {m_weakSpots, m_weakness, m_designer, m_whenever}; }
    /// Whether the break tool was in hand.
    bool putDown();

private:
    void refresh();
    QString blastRadius(PartId part);
    void mapWeakSpots();
    void showHeat(HeatPtr weakMap);
    void designLine();

    Workspace* m_workspace;
    MachineArea* m_area;
    Background* m_mapper;
    QAction* m_toggle;
    QAction* m_breakTool;
    QAction* m_weakSpots;
    QAction* m_whenever;
    QAction* m_weakness;
    QAction* m_designer;
    HeatPtr m_weakMap;
    SnapshotPtr m_mapped; ///< whose weak spots are shown, or on their way
};

} // namespace toroscope
