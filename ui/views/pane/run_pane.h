#pragma once

#include "core/engine/snapshot.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class GridView;
class MachineView;
class Selection;
class StageView;
struct SceneOptions;

/// One run's machine under a title, in whichever view suits it.
class RunPane : public QWidget {
    Q_OBJECT

public:
    /// `prefix` begins the names of its widgets.
    RunPane(Selection* selection, const QString& prefix, QWidget* parent = nullptr);

    MachineView& machineView() const { return *m_machineView; }
    GridView& gridView() const { return *m_gridView; }
    StageView& view() const;

    /// Hidden when empty.
    void setTitle(const QString& text);
    /// May be null.
    void setSnapshot(const SnapshotPtr& snapshot);
    void setOptions(const SceneOptions& options);
    /// Looks from where the other does, as far as their machines are alike.
    void follow(const RunPane& other);

signals:
    void cameraMoved();

private:
    void chooseView();

    SnapshotPtr m_snapshot;
    QLabel* m_title;
    MachineView* m_machineView;
    GridView* m_gridView;
    bool m_showsGrid = false;
    bool m_unfolds = false;
};

} // namespace toroscope
