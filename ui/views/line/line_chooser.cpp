#include "ui/views/line/line_chooser.h"

#include "core/machine/names.h"
#include "ui/model/look_change.h"
#include "ui/model/number_box.h"
#include "ui/model/palette.h"
#include "ui/views/picture/subject.h"
#include "ui/widgets/layouts.h"

#include <QLabel>
#include <QToolButton>

namespace toroscope {

LineChooser::LineChooser(QWidget* parent) : QWidget(parent), m_title(new QLabel(this)) {
    setCursor(Qt::ArrowCursor);
    followLook(this, [this] {
        setStyleSheet(
            QString("* { font-size: 12px; }"
                    "QLabel { color: %1; font-weight: 600; }"
                    "QToolButton { color: %1; background: %2; border: 1px solid %3;"
                    "              border-radius: 3px; min-width: 18px; min-height: 16px; }"
                    "QToolButton:hover, QToolButton:focus { border-color: %1; }"
                    "QToolButton:disabled { color: %3; }"
                    "QToolButton:checked { color: %2; background: %4; border-color: %4; }")
                .arg(colours().ink.name(), colours().paper.name(), colours().rule.name(),
                     colours().mutedInk.name()));
    });
    auto* row = rowLayout({}, {.spacing = 2});
    auto* column =
        columnLayout({m_title, row}, {.owner = this, .margins = kNoMargins, .spacing = 4});
    for (int axis = 0; axis < kAxes; ++axis) {
        auto* button = m_axes[axis] = new QToolButton(this);
        button->setText(QString(axisName(axis)));
        const QString tip = "Show a line along " + button->text();
        described(button, "lineAxis" + button->text().toUpper(), tip, tip);
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(button, &QToolButton::clicked, this, [this, axis] { emit axisChosen(axis); });
        row->addWidget(button);
    }
    for (QSpinBox*& box : m_positions) {
        box = new WholeBox(this);
        box->setObjectName(&box == m_positions.data() ? "lineFirst" : "lineSecond");
        box->setToolTip("Move to a parallel line");
        box->setWrapping(true);
        connect(box, &QSpinBox::valueChanged, this, [this] {
            emit lineChosen(lineAt(m_line.axis, m_positions[0]->value(), m_positions[1]->value()));
        });
        column->addWidget(box);
    }
}

void LineChooser::setInARow(bool inARow) {
    static_cast<QBoxLayout*>(layout())->setDirection(inARow ? QBoxLayout::LeftToRight
                                                            : QBoxLayout::TopToBottom);
}

void LineChooser::present(const Dims& dims, LineId line) {
    // Rewriting a box at every frame would wipe out what the user is typing.
    if (dims == m_dims && line == m_line) return;
    m_dims = dims;
    m_line = line;
    m_title->setText("Line " + QString::fromStdString(lineName(line)));
    m_axes[line.axis]->setChecked(true);
    for (int axis = 0; axis < kAxes; ++axis)
        m_axes[axis]->setEnabled(dims[axis] > 1 || axis == line.axis);
    const auto [first, second] = otherAxes(line.axis);
    for (int index = 0; index < 2; ++index) {
        const int axis = index == 0 ? first : second;
        QSpinBox* box = m_positions[index];
        const QSignalBlocker quiet(box);
        box->setAccessibleName(QString("Position of the line along ") + axisName(axis));
        box->setPrefix(QString(axisName(axis)) + " = ");
        box->setRange(0, dims[axis] - 1);
        box->setValue(positionsAcross(line)[index]);
        box->setEnabled(dims[axis] > 1);
    }
}

} // namespace toroscope
