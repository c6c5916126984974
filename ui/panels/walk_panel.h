#pragma once

#include "core/analysis/explain/job_walk.h"
#include "core/analysis/explain/weighing.h"
#include "ui/panels/topic_panel.h"
#include "ui/views/grid/paging_step.h"
#include "ui/views/picture/glide.h"
#include "ui/widgets/qt_classes.h"

#include <stop_token>

namespace toroscope {

/// The inside of one start or release, a line of pseudo-code at a time.
class WalkPanel : public TopicPanel {
    Q_OBJECT

public:
    explicit WalkPanel(Workspace* workspace, QWidget* parent = nullptr);

    /// Of the start or release on show; 0 if there is none.
    int stepCount() const;
    /// The step on show, counted from 0.
    std::optional<int> step() const;
    QString sentence() const;
    /// Null if there is none.
    const JobWalk* walk() const { return m_finding.walk.get(); }
    /// The nearest that there is.
    void showStep(int step);
    /// Begins at that step when it next comes to a start or release of this run at that time.
    /// If the panel is out of sight, as in a lesson, the machine's picture shows the steps alone.
    void openAt(Time time, int step);
    void closeOpened();
    /// Goes through the steps up to the one that it was opened at. False if there are none.
    bool replay();
    void finishReplay();
    /// While set, it opens nothing that the run passes. It then comes back to the step it was at.
    void setAside(bool aside);

signals:
    /// Empty unless a step of the paging allocator is on show.
    void pagingStepChanged(const std::optional<toroscope::PagingStep>& step);

protected:
    bool isWatched() const override { return isVisible() || m_showsAlone; }
    void showEvent(QShowEvent* event) override;
    Topic topicIn(const Snapshot& shown) const override;
    void presentNothing() override;
    void ask(Background& finder, const History& history, const Topic& topic) override;

private:
    struct Finding {
        std::string summary;
        std::shared_ptr<const JobWalk> walk;
        std::shared_ptr<const Weighing> weighing; ///< null for a release
        PlacementPtr placed;                      ///< null unless it is about a start
    };

    struct Bookmark {
        RunSetupPtr setup;
        Time time;
        int step;
        bool replays = false;
    };

    static Finding find(const History& history, const Topic& topic, const std::stop_token& stop);
    QLayout* makeTravelRow();
    QWidget* makeWalkPage();
    void present(Finding finding);
    void takeUpBookmark();
    void stride(int direction);
    void offerOpinions();
    void askOpinion();
    /// Where the job could be put by hand, if anywhere.
    std::optional<Placement> otherPlace() const;
    void overrule();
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
    QPushButton* m_overrule = nullptr;
    Finding m_finding;
    std::optional<Placement> m_opinion;
    std::optional<Bookmark> m_bookmark;
    Glide m_replay{QEasingCurve::Linear};
    bool m_aside = false;
    bool m_showsAlone = false;
};

} // namespace toroscope
