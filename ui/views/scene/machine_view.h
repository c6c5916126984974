#pragma once

#include "ui/views/scene/scene_options.h"
#include "ui/views/scene/stage_view.h"

namespace toroscope {

struct Picker;
struct Scene;

/// A switched or flat machine in 3D.
class MachineView : public StageView {
    Q_OBJECT

public:
    explicit MachineView(Selection* selection, QWidget* parent = nullptr);
    ~MachineView() override;

    const SceneOptions& options() const { return m_options; }
    void setOptions(const SceneOptions& options);

    CameraPose poseFor(CameraPreset preset) const override;
    std::optional<PartId> partAt(QPointF point) const override;
    QPoint screenPositionOf(PartId part) const override;

private:
    void subjectChanged() override { invalidate(); }
    LineId lineFor(PartId part) const override;
    void forgetScene() override;
    Shot shot() const override;
    void buildStillScene() override { rebuildScene(false); }
    Framing framing() const override;
    Vec3 zoomAnchor(QPointF point) const override;
    CameraPose closeUpOf(PartId unit) const override;
    void paintLabels(QPainter& painter) const override;
    void paintHovered(QPainter& painter, PartId part) const override;

    Picker picker() const;
    const Scene& scene() const;
    void rebuildScene(bool moving) const;

    SceneOptions m_options;
    double m_ringBlend = 0;
    mutable std::unique_ptr<Scene> m_scene; ///< null when out of date
};

} // namespace toroscope
