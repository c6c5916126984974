#pragma once

#include "core/analysis/explain/decision.h"
#include "ui/panels/topic_panel.h"
#include "ui/widgets/qt_classes.h"

#include <stop_token>

namespace toroscope {

class CandidateModel;

/// The inside of one decision: the start that has just happened, or else the allocator's answer
/// about the selected waiting job.
class DecisionPanel : public TopicPanel {
    Q_OBJECT

public:
    explicit DecisionPanel(Workspace* workspace, QWidget* parent = nullptr);

protected:
    Topic topicIn(const Snapshot& shown) const override;
    void presentNothing() override;
    void ask(Background& finder, const History& history, const Topic& topic) override;

private:
    struct Finding {
        std::shared_ptr<const Weighing> weighing;
        std::vector<CandidateGroup> groups;
        std::vector<WalkStop> walk;
        std::string summary;
        PlacementPtr placed; ///< null for a waiting job
        PlacementPtr reserved;
        std::string reservedFor;              ///< the job's name
        std::optional<std::uint32_t> opening; ///< the candidate to show first, if not the best
        const char* placedBy = "Put here by hand. "; ///< if not where the allocator chose
    };

    static Finding find(const History& history, const Topic& topic, const std::stop_token& stop);
    QWidget* makeCandidatePage();
    void offerOpinions();
    void present(Finding finding);
    void walk(int steps);
    void reveal(std::uint32_t candidate);
    void tell();
    void overrule();

    CandidateModel* m_model;
    QWidget* m_candidatePage;
    QLabel* m_walkText;
    QPushButton* m_walkBack;
    QPushButton* m_walkOn;
    QLabel* m_story;
    QTreeView* m_table;
    QPushButton* m_overrule;
    QComboBox* m_opinionFrom;
    QLabel* m_opinion;
    Finding m_finding;
    std::optional<std::uint32_t> m_told;
    int m_walkStop = -1;
};

} // namespace toroscope
