#pragma once

#include "ui/views/scene/scene_options.h"
#include "ui/views/scene/stage_view.h"

#include <memory>

namespace toroscope {

struct ClusterLayout;
struct ClusterLooks;
struct ClusterScene;

/// A cluster of named nodes: racks, a tree of switches, rings or tori. All but tori are seen face
/// on, so a drag pans them.
class ClusterView : public StageView {
public:
    explicit ClusterView(Selection* selection, QWidget* parent = nullptr);
    ~ClusterView() override;

    void setOptions(const SceneOptions& options) override;
    std::optional<PartId> partAt(QPointF point) const override;
    QPoint screenPositionOf(PartId part) const override;
    /// What is drawn now. There must be a snapshot.
    const ClusterScene& scene() const;

private:
    void subjectChanged() override;
    void flightsAdvanced(bool placesChanged) override;
    void forgetScene() override;
    Shot shot() const override;
    void buildStillScene() override {} // no frame is rough
    Framing framing() const override;
    CameraPose closeUpOf(PartId unit) const override;
    void orbit(QPointF step) override;
    void bringIntoSight(PartId unit) override;
    QString hoverDetail(PartId part) const override;
    void paintLabels(QPainter& painter) const override;
    void paintHovered(QPainter& painter, PartId part) const override;

    void forgetLooks();
    QRectF legendBounds() const;
    QRectF room() const;
    const ClusterLayout& clusterLayout() const;
    CameraPose centredOn(PartId unit) const;

    SceneOptions m_options;
    // Each is made when it is needed, and the scene refers to the others.
    mutable MachinePtr m_laidOut;
    mutable double m_laidOutLettering = 1;
    mutable std::unique_ptr<ClusterLayout> m_layout;
    mutable std::unique_ptr<ClusterLooks> m_looks;
    mutable std::unique_ptr<ClusterScene> m_scene;
};

} // namespace toroscope
