#pragma once

#include "ui/scene/camera_pose.h"
#include "ui/scene/scene_options.h"

#include <QToolBar>

class QComboBox;
class QMenu;
class QSlider;

namespace toroscope {

class Machine;

/// The controls for seeing inside the machine.
class ViewBar : public QToolBar {
    Q_OBJECT

public:
    /// Its actions go into `menu` too.
    explicit ViewBar(QMenu* menu, QWidget* parent = nullptr);

    SceneOptions options() const;
    /// Offers only what applies to this machine.
    void suit(const Machine& machine);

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
    QAction* m_isolate;
    QAction* m_ringOrder;
    QAction* m_freeSpace;
    QAction* m_layerSlot;
    QList<QAction*> m_switchedOnly;
};

} // namespace toroscope
