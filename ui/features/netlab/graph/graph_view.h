#pragma once

#include "ui/features/netlab/graph/graph_drawing.h"
#include "ui/views/scene/camera.h"
#include "ui/views/scene/live_picture.h"

#include <QWidget>

namespace toroscope {

class GraphScene;

/// Shows a GraphDrawing through VTK, with less detail where it is crowded. Drag to turn it; drag
/// with Shift or another button to pan; scroll to zoom; double-click nothing to see it whole.
/// Arrow keys, + and - do the same. A right click offers to copy or save it.
class GraphView : public QWidget {
    Q_OBJECT

public:
    /// From here, no node of a cube of up to five a side hides another.
    static constexpr CameraPose kFirstPose{.azimuth = 22, .elevation = 11};

    explicit GraphView(const QString& name, QWidget* parent = nullptr);
    ~GraphView() override;

    const GraphDrawing& drawing() const { return m_drawing; }
    /// The camera stays where it is.
    void setDrawing(GraphDrawing drawing);
    void resetCamera() { moveCamera(kFirstPose); }
    const CameraPose& cameraPose() const { return m_pose; }
    /// Shows a hovered link as about to fail.
    void setBreakTool(bool on);

    std::optional<GraphPart> partAt(QPointF point) const;
    /// Where to click for a part; (-1, -1) if it is hidden.
    QPoint screenPositionOf(GraphPart part) const;
    /// What is said over the picture of the detail left out; empty if none is.
    QString detailNote() const;
    /// Finishes the picture, so that a grab of the window shows it at its best.
    void settle();

    QSize sizeHint() const override { return {480, 360}; }
    QSize minimumSizeHint() const override { return {120, 110}; }

signals:
    /// Empty for a click on nothing.
    void clicked(std::optional<toroscope::GraphPart> part);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    bool canDraw() const;
    Framing framing() const;
    const GraphScene& scene() const;
    /// Where the keys can point: the nodes in sight, and the links unless they crowd.
    QList<QPoint> pointerStops() const;
    void invalidate();
    void moveCamera(const CameraPose& pose);
    void drag(QPointF step, bool pans);
    void zoomAt(QPointF point, double factor);
    void offerPicture(QPoint place);
    void paintLabels(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;
    void paintHover(QPainter& painter) const;

    GraphDrawing m_drawing;
    Vec3 m_halfExtent{1, 1, 1};
    CameraPose m_pose = kFirstPose;
    mutable std::unique_ptr<GraphScene> m_scene;
    LivePicture m_picture;
    bool m_moving = false; ///< the scene was last lost to the camera
    bool m_breakTool = false;
    std::optional<QPointF> m_press; ///< where a held button last was
    bool m_dragging = false;
    std::optional<QPointF> m_pointer;
};

} // namespace toroscope
