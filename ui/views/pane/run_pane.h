#pragma once

#include "core/engine/snapshot.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>
#include <map>
#include <vector>

namespace toroscope {

class GridView;
class MachineView;
class Selection;
class StageView;
struct SceneOptions;
struct StageEntry;

/// One run's machine under a title, in whichever view suits it.
class RunPane : public QWidget {
    Q_OBJECT

public:
    /// `prefix` begins the names of its widgets.
    RunPane(Selection* selection, const QString& prefix, QWidget* parent = nullptr);

    MachineView& machineView() const;
    GridView& gridView() const;
    /// The one on show.
    StageView& view() const { return *m_views.at(m_stage); }
    std::vector<StageView*> views() const;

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
    std::map<const StageEntry*, StageView*> m_views;
    const StageEntry* m_stage;
    bool m_unfolds = false;
};

} // namespace toroscope
