#pragma once

#include "core/explain/job_walk.h"
#include "core/explain/weighing.h"

#include <QWidget>

#include <stop_token>

class QComboBox;
class QLabel;
class QPushButton;
class QSlider;
class QTextBrowser;

namespace toroscope {

class Background;
class Workspace;

/// The inside of one start or release on a grid, a line of pseudo-code at a time.
class WalkPanel : public QWidget {
    Q_OBJECT

public:
    explicit WalkPanel(Workspace* workspace, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Topic {
        RunSetupPtr setup;
        std::size_t step = 0; ///< the index of the one to walk; for a waiting job, the steps so far
        std::optional<JobId> waiting;
        bool operator==(const Topic&) const = default;
    };
    struct Finding {
        std::string summary;
        std::shared_ptr<const JobWalk> walk;
        std::shared_ptr<const Weighing> weighing; ///< null for a release
    };

    static Finding find(const History& history, const Topic& topic, const std::stop_token& stop);
    QLayout* makeTravelRow();
    QWidget* makeWalkPage();
    Topic topicNow() const;
    void refresh();
    void present(Finding finding);
    void stride(int direction);
    void askOpinion();
    void tell();

    Workspace* m_workspace;
    Background* m_finder;
    Background* m_opinionFinder;
    QLabel* m_summary;
    QWidget* m_walkPage = nullptr;
    QSlider* m_position = nullptr;
    QPushButton* m_back = nullptr;
    QPushButton* m_on = nullptr;
    QComboBox* m_stride = nullptr;
    QTextBrowser* m_text = nullptr;
    QComboBox* m_opinionFrom;
    QLabel* m_opinionText;
    Topic m_topic;
    Finding m_finding;
    std::optional<Placement> m_opinion;
};

} // namespace toroscope
