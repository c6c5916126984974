#pragma once

#include "ui/views/scene/camera_pose.h"
#include "ui/views/scene/scene_options.h"

#include <QToolBar>

#include <array>
#include <functional>
#include <vector>

class QMenu;
class QSlider;

namespace toroscope {

class Machine;
struct Projection;

/// The controls for seeing inside the machine: a button for each level, and a menu of the rest.
class ViewBar : public QToolBar {
    Q_OBJECT

public:
    /// Its actions go into `menu` too.
    explicit ViewBar(QMenu* menu, QWidget* parent = nullptr);

    const SceneOptions& options() const { return m_options; }
    QAction* freeSpace() const { return m_freeSpace; }
    /// Leaves the legend as it is.
    void setOptions(const SceneOptions& options);
    void setLevel(Level level);

    /// Offers only what applies to one of these machines.
    void suit(const std::vector<const Machine*>& machines);
    /// The same for how the grids among them are drawn.
    void suitProjection(const Projection& projection);

signals:
    void optionsChanged();
    void presetWanted(toroscope::CameraPreset preset);

private:
    void addLevels(QMenu* menu);
    void addCameras(QMenu* menu);
    void addSlices(QMenu* menu);
    /// Makes a change, and shows and announces what comes of it.
    void change(const std::function<void(SceneOptions&)>& edit);
    void showOptions();
    void leaveFlatDiagram();

    SceneOptions m_options;
    std::optional<SceneOptions> m_beforeFlat; ///< to go back to from the flat diagram
    std::vector<int> m_dims;
    std::array<QAction*, 5> m_levels{};
    QAction* m_freeSpace = nullptr;
    QAction* m_unfold = nullptr;
    QAction* m_flat = nullptr;
    QAction* m_explode = nullptr;
    QAction* m_legend = nullptr;
    QAction* m_isolate = nullptr;
    QAction* m_ringOrder = nullptr;
    QAction* m_flatCamera = nullptr;
    QList<QAction*> m_cameraControls;
    QMenu* m_slices = nullptr;
    QMenu* m_links = nullptr;
    QSlider* m_sliceLayer = nullptr;
    QAction* m_layerSlot = nullptr;
    bool m_gridsOnly = false;
    bool m_ownLevelsOnly = false;
    bool m_anyDepth = true;
};

} // namespace toroscope
