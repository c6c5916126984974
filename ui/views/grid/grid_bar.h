#pragma once

#include "ui/views/grid/projection.h"
#include "ui/widgets/qt_classes.h"

#include <QToolBar>

namespace toroscope {

/// The controls for projecting a grid.
class GridBar : public QToolBar {
    Q_OBJECT

public:
    /// Its actions go into `menu` too.
    explicit GridBar(QMenu* menu, QWidget* parent = nullptr);

    const GridOptions& options() const { return m_options; }
    /// For the sides that it was last suited to.
    void setOptions(const GridOptions& options);
    /// For a bar with room to spare.
    QAction* linkLoadSwitch() const { return m_linkLoad; }
    /// Offers what applies to a grid of these sides, or with none, nothing. Link load needs jobs
    /// that communicate.
    void suit(const Dims& sides, bool communicates);

signals:
    void optionsChanged();

private:
    /// A drop-down list of axes, with a word before it.
    struct AxisChoice {
        QLabel* label;
        QAction* labelSlot;
        QComboBox* box;
        QAction* boxSlot;
    };

    void addKinds(QMenu* menu);
    AxisChoice addAxisChoice(const QString& name, const QString& tip);
    void offer(const AxisChoice& choice, const QString& label, std::optional<int> axis);
    QString labelOfSlot(int slot) const;
    void chooseKind(Projection::Kind kind);
    void refresh();

    GridOptions m_options;
    bool m_active = false;
    QMenu* m_kindMenu;
    QComboBox* m_kind;
    QAction* m_kindSlot = nullptr;
    std::vector<AxisChoice> m_slots;
    std::vector<AxisChoice> m_plane;
    QAction* m_flat;
    QAction* m_spin;
    QAction* m_perspective;
    QAction* m_linkLoad;
};

} // namespace toroscope
