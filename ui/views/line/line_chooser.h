#pragma once

#include "core/machine/machine.h"
#include "core/machine/switched/lines.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <array>

namespace toroscope {

/// A narrow column, or a row, of controls that names a line: its axis, and its place on the other
/// two.
class LineChooser : public QWidget {
    Q_OBJECT

public:
    explicit LineChooser(QWidget* parent);

    void setInARow(bool inARow);
    void present(const Dims& dims, LineId line);

signals:
    void axisChosen(int axis);
    void lineChosen(toroscope::LineId line);

private:
    LineId m_line;
    Dims m_dims;
    QLabel* m_title;
    std::array<QToolButton*, kAxes> m_axes{};
    std::array<QSpinBox*, 2> m_positions{};
};

} // namespace toroscope
