#pragma once

#include "core/analysis/explain/breakpoints.h"
#include "core/scenario/saved_view.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class Workspace;

/// Adds, removes and switches breakpoints, and continues to the next hit either way.
class BreakpointsPanel : public QWidget {
    Q_OBJECT

public:
    explicit BreakpointsPanel(Workspace* workspace, QWidget* parent = nullptr);

    std::vector<SavedView::Stop> stops() const;
    /// In place of those that it has. Needs a run.
    void setStops(const std::vector<SavedView::Stop>& stops);

private:
    void makeForm();
    Breakpoint::Kind kind() const;
    void showFields();
    void add();
    void addRow(const SavedView::Stop& stop);
    void removeCurrent();
    void publish();

    Workspace* m_workspace;
    QFormLayout* m_form;
    QComboBox* m_kind;
    QLineEdit* m_job;
    QComboBox* m_reason;
    QSpinBox* m_level;
    QLineEdit* m_time;
    QListWidget* m_list;
    std::array<QPushButton*, 2> m_continue{};
    QPushButton* m_remove;
    std::vector<Breakpoint> m_breakpoints; ///< a row of the list each
};

} // namespace toroscope
