#pragma once

#include "ui/views/scene/scene_options.h"
#include "ui/views/scene/stage_view.h"

#include <memory>

namespace toroscope {

struct PodFocus;
struct PodScene;
struct PodViewing;

/// An optical pod: its cubes in their racks, one slice as its torus, one cube, or the inside of one
/// switch. Selecting a torus or a switch leads to its picture, and selecting nothing leads back.
class PodView : public StageView {
    Q_OBJECT

public:
    explicit PodView(Selection* selection, QWidget* parent = nullptr);
    ~PodView() override;

    const SceneOptions& options() const;
    void setOptions(const SceneOptions& options) override;

    std::optional<PartId> partAt(QPointF point) const override;
    QPoint screenPositionOf(PartId part) const override;
    /// The picture's own words: its heading, labels, notes and legend.
    QStringList words() const;

signals:
    /// The user went nearer or farther, by selecting or by a double-click.
    void levelChanged(toroscope::Level level);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void subjectChanged() override;
    QString hoverDetail(PartId part) const override;
    void bringIntoSight(PartId unit) override;
    void approach(std::optional<PartId> part) override;
    void orbit(QPointF step) override;
    void forgetScene() override;
    Shot shot() const override;
    void buildStillScene() override {}
    Framing framing() const override;
    CameraPose closeUpOf(PartId unit) const override;
    void paintLabels(QPainter& painter) const override;
    void paintHovered(QPainter& painter, PartId part) const override;

    void followSelection();
    void followSwaps();
    /// Sets the cubes on their way, if the picture is to be another.
    void refocus();
    PodFocus wantedFocus() const;
    void goToLevel(Level level);
    PodViewing viewing() const;
    const PodScene& scene() const;

    std::unique_ptr<PodViewing> m_viewing;
    Glide& m_swapGlide = addGlide();
    int m_cube = 0; ///< the one to open
    int m_ocs = 0;  ///< likewise

    // What the picture showed last, to tell what has changed.
    SnapshotPtr m_before;
    int m_cubeCount = 0;
    std::optional<JobId> m_job;
    std::optional<PartId> m_part;
    Level m_lead = Level::Jobs; ///< where the selection leads
    bool m_yields = false;      ///< to what only the racks can show
    Level m_levelAtPress = Level::Jobs;

    mutable std::unique_ptr<PodScene> m_scene; ///< null when out of date
};

} // namespace toroscope
