#pragma once

#include "core/scenario/saved_view.h"

#include <QObject>

namespace toroscope {

class MachineArea;
class Workspace;
struct ViewTargets;
struct WindowParts;

/// Tells the session how the window shows the run, and shows each study that opens as it was saved.
class ViewMemory : public QObject {
    Q_OBJECT

public:
    /// Make it after the rest of `window`, so that it has the last word when a study opens.
    ViewMemory(Workspace* workspace, const WindowParts& parts, QObject* window);

    SavedView capture() const;
    /// All but the moment. A name that fits nothing in the run is warned of.
    void restore(const SavedView& view);
    /// Plays the movement that leads to what is on show: an unfolding, a message on its route, a
    /// job's new wiring or an allocation. False if there is none.
    bool replay();

private:
    void captureSelection(SavedView& view) const;
    void captureCamera(SavedView& view) const;
    void captureGrid(SavedView& view) const;
    void restoreScene(const SavedView& view, const ViewTargets& targets);
    void restoreProjection(const SavedView& view, const ViewTargets& targets);
    void restoreAllocation(const SavedView& view);
    void restoreCamera(const SavedView& view, const ViewTargets& targets);
    bool showsGrid() const;

    Workspace* m_workspace;
    const WindowParts& m_parts;
    const MachineArea& m_area;
};

} // namespace toroscope
