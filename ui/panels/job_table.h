#pragma once

#include "core/analysis/series/job_listing.h"
#include "ui/views/charts/time_view.h"
#include "ui/widgets/qt_classes.h"

class QTableView;

namespace toroscope {

class JobTableModel;
class Selection;

/// The jobs of the shown run as of the cursor, to filter, search, sort and select.
class JobTable : public TimeView {
    Q_OBJECT

public:
    explicit JobTable(Selection* selection, QWidget* parent = nullptr);

    /// Puts the keyboard in the find box.
    void focusFind();
    void clearFind();

    QSize sizeHint() const override { return {280, 300}; }

signals:
    void jobActivated(toroscope::JobId job);
    void contextMenuWanted(toroscope::JobId job, QPoint global);

protected:
    void refresh(bool newRun) override;
    bool finishRefresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void setUpTable();
    void suitLook();
    void connectTable();
    /// Hides the columns that would be cut, unless the user wants them all.
    void fitColumns();
    series::JobQuery query() const;
    void changeFilter();
    void changeQuery();
    void showCounts();
    void showJobs(std::vector<JobId> jobs);
    /// The jobs in view, from the top.
    std::vector<JobId> visibleJobs() const;
    void keepInView(const std::vector<JobId>& jobs, int oldTop);
    void followSelection();
    void markSelectedRow(bool reveal);
    void selectFound();

    Selection* m_selection;
    QComboBox* m_filter;
    QLineEdit* m_find;
    QToolButton* m_allColumns;
    QTableView* m_table;
    QLabel* m_emptyNote;
    JobTableModel* m_model;
    std::optional<series::JobListing> m_listing;
    std::optional<JobId> m_job;
    bool m_queryChanged = false;
    bool m_filterChanged = false; ///< brings the selected job into view, as a new order does not
    bool m_hasLongNames = false;
    bool m_movingRows = false; ///< changes of the current row are not the user's
};

} // namespace toroscope
