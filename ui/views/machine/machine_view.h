#pragma once

#include "ui/views/machine/viewing.h"
#include "ui/views/scene/stage_view.h"

#include <memory>

namespace toroscope {

struct Picker;
struct Scene;

/// A switched or flat machine in 3D, at any level, or a small grid unfolded.
class MachineView : public StageView {
    Q_OBJECT

public:
    explicit MachineView(Selection* selection, QWidget* parent = nullptr);
    ~MachineView() override;

    const SceneOptions& options() const { return m_viewing.options; }
    void setOptions(const SceneOptions& options) override;

    CameraPose poseFor(CameraPreset preset) const override;
    std::optional<PartId> partAt(QPointF point) const override;
    QPoint screenPositionOf(PartId part) const override;
    /// The picture's own words: its heading, labels, callouts and legend.
    QStringList words() const;

signals:
    /// The user went nearer or farther by a double-click.
    void levelChanged(toroscope::Level level);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void subjectChanged() override;
    LineId lineFor(PartId part) const override;
    void approach(std::optional<PartId> part) override;
    void orbit(QPointF step) override;
    void forgetScene() override;
    Shot shot() const override;
    void buildStillScene() override;
    Framing framing() const override;
    Vec3 zoomAnchor(QPointF point) const override;
    CameraPose closeUpOf(PartId unit) const override;
    void paintLabels(QPainter& painter) const override;
    void paintHovered(QPainter& painter, PartId part) const override;

    /// Moves one of the viewing's shares to `goal`, at once if nobody would see it.
    void glideTo(Glide& glide, double& share, double goal, int milliseconds);
    void followJobs();
    void followFailure();
    void followUnit();
    void followTrial();
    void selectLargestJob();
    void goToLevel(Level level);
    Viewing viewing() const;
    Picker picker() const;
    const Scene& scene() const;

    Viewing m_viewing;
    Glide& m_levelGlide = addGlide(QEasingCurve::Linear);
    Glide& m_jobsGlide = addGlide(QEasingCurve::Linear);
    Glide& m_freeGlide = addGlide();
    Glide& m_trialGlide = addGlide();
    Glide& m_cutGlide = addGlide();
    Glide& m_rewiringGlide = addGlide(QEasingCurve::Linear);

    // What the picture showed last, to tell what has changed.
    SnapshotPtr m_before;
    std::optional<PartId> m_failedPart;
    PlacementPtr m_rewiredFrom;
    bool m_tried = false;
    bool m_triesApart = false;

    mutable std::unique_ptr<Scene> m_scene; ///< null when out of date
};

} // namespace toroscope
