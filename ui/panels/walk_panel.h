#pragma once

#include "core/analysis/explain/job_walk.h"
#include "core/analysis/explain/weighing.h"
#include "ui/panels/topic_panel.h"

#include <stop_token>

class QComboBox;
class QLabel;
class QPushButton;
class QSlider;
class QTextBrowser;

namespace toroscope {

/// The inside of one start or release on a grid, a line of pseudo-code at a time.
class WalkPanel : public TopicPanel {
    Q_OBJECT

public:
    explicit WalkPanel(Workspace* workspace, QWidget* parent = nullptr);

protected:
    Topic topicIn(const Snapshot& shown) const override;
    void presentNothing() override;
    void ask(Background& finder, const History& history, const Topic& topic) override;

private:
    struct Finding {
        std::string summary;
        std::shared_ptr<const JobWalk> walk;
        std::shared_ptr<const Weighing> weighing; ///< null for a release
    };

    static Finding find(const History& history, const Topic& topic, const std::stop_token& stop);
    QLayout* makeTravelRow();
    QWidget* makeWalkPage();
    void present(Finding finding);
    void stride(int direction);
    void askOpinion();
    void tell();

    Background* m_opinionFinder;
    QWidget* m_walkPage = nullptr;
    QSlider* m_position = nullptr;
    QPushButton* m_back = nullptr;
    QPushButton* m_on = nullptr;
    QComboBox* m_stride = nullptr;
    QTextBrowser* m_text = nullptr;
    QComboBox* m_opinionFrom;
    QLabel* m_opinionText;
    Finding m_finding;
    std::optional<Placement> m_opinion;
};

} // namespace toroscope
