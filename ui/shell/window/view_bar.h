#pragma once

#include "core/machine/machine.h"
#include "ui/views/scene/camera_pose.h"
#include "ui/views/scene/scene_options.h"

#include <QToolBar>

class QComboBox;
class QMenu;
class QSlider;

namespace toroscope {

class Machine;
struct Projection;

/// The controls for seeing inside the machine.
class ViewBar : public QToolBar {
    Q_OBJECT

public:
    /// Its actions go into `menu` too.
    explicit ViewBar(QMenu* menu, QWidget* parent = nullptr);

    SceneOptions options() const;
    void setOptions(const SceneOptions& options);
    /// Offers only what applies to one of these machines.
    void suit(const std::vector<const Machine*>& machines);
    /// The same for how the grids among them are drawn.
    void suitProjection(const Projection& projection);

signals:
    void optionsChanged();
    void presetWanted(toroscope::CameraPreset preset);

private:
    void addCameras(QMenu* menu);
    void fitSlice();

    std::vector<int> m_dims;
    QSlider* m_explode;
    QComboBox* m_sliceAxis;
    QSlider* m_sliceLayer;
    QComboBox* m_links;
    QAction* m_legend;
    QAction* m_isolate;
    QAction* m_ringOrder;
    QAction* m_freeSpace;
    QAction* m_layerSlot;
    QAction* m_flatCamera = nullptr;
    QList<QAction*> m_switchedOnly;
    QList<QAction*> m_cameraControls;
    QList<QAction*> m_explodeControls;
    bool m_gridsOnly = false;
};

} // namespace toroscope
