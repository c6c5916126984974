#pragma once

#include "core/scenario/saved_view.h"

#include <QTabWidget>

namespace toroscope {

class CyclePlayer;
class DesignerTab;
class Gallery;
class LatencyTab;
class SwitchingTab;
class TrafficTab;
class UnsavedWork;
class Workspace;

/// The workspace for networks apart from jobs: one tab for each of its tools.
class NetworkLab : public QTabWidget {
    Q_OBJECT

public:
    explicit NetworkLab(Workspace* workspace);

    /// The tool on show, and its inputs.
    SavedView::Lab capture() const;
    void restore(const SavedView::Lab& keys);
    UnsavedWork* prices() const;
    /// Finishes the pictures on show.
    void settle();

private:
    /// Of the tool on show; null if it has none.
    CyclePlayer* player() const;

    Gallery* m_gallery;
    DesignerTab* m_designer;
    SwitchingTab* m_switching;
    TrafficTab* m_traffic;
    LatencyTab* m_latency;
};

} // namespace toroscope
