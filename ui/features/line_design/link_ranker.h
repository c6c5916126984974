#pragma once

#include "core/scenario/scenario.h"
#include "ui/features/line_design/line_design.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class RankingTable;
class RepeatsBar;

/// Tries each link that a line has ports for on the scenario's jobs, and ranks them by the gain.
class LinkRanker : public QWidget {
    Q_OBJECT

public:
    explicit LinkRanker(Scenario scenario, QWidget* parent = nullptr);

    /// Forgets the ranking, which was for another line.
    void setDesign(const LineDesign& design);

signals:
    void chosen(const toroscope::LineDesign& design, const QString& link);

private:
    void rank();
    void present();

    Scenario m_scenario;
    LineDesign m_design;
    std::vector<LineDesign> m_candidates; ///< each has one link more
    std::vector<std::string> m_names;
    QPushButton* m_rank;
    QLabel* m_words;
    RepeatsBar* m_bar;
    RankingTable* m_table;
};

/// Makes the scenario's machine one of such lines.
void cableWith(Scenario& scenario, const QString& lineLinks);

} // namespace toroscope
