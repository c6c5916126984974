#pragma once

#include "ui/picture/glide.h"
#include "ui/picture/part_view.h"
#include "ui/scene/camera_pose.h"
#include "ui/scene/scene_options.h"

#include <QImage>
#include <QTimer>

#include <memory>

namespace toroscope {

class Exposure;
struct Framing;
struct Picker;
struct Scene;

/// The machine in 3D. Drag to orbit; drag with Shift or another button to pan; scroll to zoom;
/// double-click a unit to fly to it, and nothing to fly back. Arrow keys, + and - do the same.
class MachineView : public PartView {
    Q_OBJECT

public:
    explicit MachineView(Selection* selection, QWidget* parent = nullptr);
    ~MachineView() override;

    const SceneOptions& options() const { return m_options; }
    void setOptions(const SceneOptions& options);

    const CameraPose& cameraPose() const { return m_pose; }
    /// At once, and without `cameraMoved`, so that linked views do not echo.
    void setCameraPose(const CameraPose& pose);
    /// Glides there, framing the whole machine.
    void showPreset(CameraPreset preset);
    void resetCamera() { showPreset(CameraPreset::Isometric); }
    void flyTo(PartId unit);

    std::optional<PartId> partAt(QPointF point) const override;
    QPoint screenPositionOf(PartId part) const override;
    /// Whether the camera or the units are still gliding.
    bool isGliding() const { return m_cameraGlide.isRunning() || m_ringGlide.isRunning(); }
    /// Ends any glide and finishes the picture, so that a grab of the window shows it at its best.
    void settle();
    /// The settled picture, without hover text.
    QImage grabImage();

    QSize sizeHint() const override { return {760, 400}; }
    QSize minimumSizeHint() const override { return {200, 140}; }

signals:
    void cameraMoved();
    /// A new state is on screen. Not sent again as that picture is smoothed.
    void frameDrawn();

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void subjectChanged() override { invalidate(); }
    void dragged(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, QPointF step) override;
    LineId lineFor(PartId part) const override;

    void moveCamera(const CameraPose& pose);
    void glideCamera(const CameraPose& goal);
    void zoomAt(QPointF point, double factor);
    Framing framing() const;
    Picker picker() const;

    void invalidate();
    bool canDraw() const;
    QSize pixelSize() const;
    const Scene& scene() const;
    void rebuildScene(bool moving) const;
    void beginPicture();
    void refinePicture();
    void developPicture();
    void paintPicture(QPainter& painter) const;

    SceneOptions m_options;
    CameraPose m_pose;
    double m_ringBlend = 0;
    Glide m_cameraGlide;
    Glide m_ringGlide;

    mutable std::unique_ptr<Scene> m_scene; ///< null when out of date
    std::unique_ptr<Exposure> m_exposure;
    QImage m_picture;
    bool m_pictureStale = true;
    bool m_frameUnannounced = false;
    QTimer m_refineTimer;
};

} // namespace toroscope
