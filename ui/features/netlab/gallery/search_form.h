#pragma once

#include "core/lab/topology/circulant_search.h"
#include "ui/model/background.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

/// Searches for the best circulant of a size and degree.
class CirculantSearchForm : public QWidget {
    Q_OBJECT

public:
    CirculantSearchForm();

signals:
    /// The best that there is, or that was found before the search was stopped.
    void found(const std::string& spec);

private:
    void start();
    void finish();
    void showSearching(bool searching);

    QSpinBox* m_nodes;
    QSpinBox* m_degree;
    QComboBox* m_among;
    QComboBox* m_effort;
    QPushButton* m_button;
    QProgressBar* m_progress;
    QLabel* m_verdict;
    topology::SearchRequest m_request{};
    std::optional<topology::SearchResult> m_best;
    Background m_background{this};
};

} // namespace toroscope
