#pragma once

#include "core/machine/machine.h"
#include "ui/widgets/qt_classes.h"

#include <QDialog>

namespace toroscope {

class Background;
class LineEditor;
class LinkRanker;
class Machine;
class SizeTable;
struct LineDesign;
struct Scenario;

/// Lets the user cable a line within the port limit, and says what it could host.
class LineDesigner : public QDialog {
    Q_OBJECT

public:
    /// `machine` is the scenario's.
    LineDesigner(const Machine& machine, const Scenario& scenario, QWidget* parent = nullptr);

signals:
    /// Run was pressed, which closes the dialog. The text is a value for `line-links`.
    void designed(const QString& lineLinks);

private:
    QLayout* presetRow(const LineDesign& current);
    void say(const QString& text, bool refusal);
    void followEdit(const QString& what);
    void summarise();

    LineEditor* m_editor;
    QLabel* m_message;
    LinkRanker* m_ranker;
    SizeTable* m_summary = nullptr;
    QPushButton* m_run = nullptr;
    Background* m_background;
};

} // namespace toroscope
