#pragma once

#include "ui/views/grid/projection.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class SliceMap;

/// A card over the slice projection: the map of the slices, and a slider for each hidden axis.
class SlicePanel : public QWidget {
    Q_OBJECT

public:
    explicit SlicePanel(QWidget* parent);

    SliceMap& map() const { return *m_map; }
    void setSlices(const Grid& grid, const Projection& projection);
    void setCurrent(PartId node);

signals:
    /// A node of the slice.
    void sliceWanted(toroscope::PartId node);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Row {
        QLabel* label;
        QSlider* slider;
    };

    Grid m_grid{{1}, 0};
    PartId m_current = 0;
    SliceMap* m_map;
    std::array<Row, kMaxGridAxes> m_rows{}; ///< by axis
};

} // namespace toroscope
