#pragma once

#include "ui/features/line_design/line_design.h"
#include "ui/widgets/qt_classes.h"

#include <QDialog>

namespace toroscope {

class Background;
class LineDiagram;
class SizeTable;

/// For each network's line, the fewest failures that leave no mesh or torus of each size.
class LineWeaknessDialog : public QDialog {
    Q_OBJECT

public:
    explicit LineWeaknessDialog(const Machine& machine, QWidget* parent = nullptr);

private:
    struct Row {
        LinePreset line;
        Topology topology;
        std::vector<LinkMask> cuts; ///< by the table's column; empty until worked out
    };

    void studyRow(int row);
    void showRow(int row);
    void showExample();

    std::vector<Row> m_rows;
    SizeTable* m_table = nullptr;
    LineDiagram* m_diagram;
    QLabel* m_caption;
    Background* m_background;
};

} // namespace toroscope
